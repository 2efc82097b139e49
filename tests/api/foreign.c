#include "api.h"

#include <string.h>

#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#endif

void foreign_copy(void *to, const void *from, size_t bytes, cuk_stream stream) {
    if (on_cpu()) {
        memcpy(to, from, bytes);
        return;
    }
#ifdef WITH_CUDA
    assert_int_equal(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), cudaSuccess);
#else
    /* These tests have no HIP headers. */
    assert_ok(cuk_memcpy_async(to, from, bytes, stream));
#endif
}
