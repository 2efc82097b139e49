#include <cstdint>

__global__ void saxpy(int n, float a, const float *x, float *y) {
    // In 64 bits, since the last block may reach past INT_MAX.
    const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}
