// What the source pass makes of <<<grid, block>>>: see tools/cpu/launches.h.
#pragma once

#include "threads.hpp"

namespace cuk__cpu {

#ifdef CUK__BESIDE_GPU
// The program runs the GPU compiler's copy of the host code, so only a kernel can get here.
[[noreturn]] inline void configure(const char *, dim3, dim3, size_t = 0, cudaStream_t = nullptr, CUK__SITE) {
    fail("a kernel launched a kernel, which only a GPU can do. List its source under GPU_SOURCES", at);
}
inline void require_launched() {}
#else
inline configuration configure(const char *name, dim3 grid, dim3 block, size_t shmem = 0, cudaStream_t stream = {}) {
    return {"<<<>>>", {grid, block, shmem, stream, nullptr, 0}, name};
}
inline void require_launched() {
    if (configuration::latest->start)
        cuk__cudart_refuse("<<<>>>", "what it launches is not a __global__ function", cudaErrorInvalidDeviceFunction);
}
#endif

} // namespace cuk__cpu
