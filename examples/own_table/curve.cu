#include "range.h"

__constant__ float coefficients[3];

__global__ void evaluate(range xs, float *ys) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < xs.count) {
        const float x = xs.first + xs.step * i;
        ys[i] = (coefficients[2] * x + coefficients[1]) * x + coefficients[0];
    }
}

template <typename T> __global__ void clamp(int n, T low, T high, T *values) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = min(max(values[i], low), high);
}
