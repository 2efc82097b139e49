#include <cstddef>

__global__ void ramp(size_t n, double first, float step, double *out) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = first + double{step} * i;
}
