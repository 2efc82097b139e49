// Device code from the toolkit's own headers, which the CPU back end takes as well.
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <curand_kernel.h>

__global__ void use_libraries(unsigned *out) {
    curandStatePhilox4_32_10_t generator;
    curand_init(0, 0, 0, &generator);
    out[0] = curand(&generator);
    out[1] = __nv_fp8_e4m3(17.3F).__x;

    __shared__ unsigned staged;
    __pipeline_memcpy_async(&staged, out + 2, sizeof staged, 2);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    out[2] = staged;
}
