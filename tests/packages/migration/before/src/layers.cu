#include "layers.h"

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

static void check_launch() {
    cudaError_t error = cudaPeekAtLastError();
    if (error != cudaSuccess) {
        fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

__global__ void add_bias_kernel(int n, float bias, float *values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] += bias;
}

extern "C" void add_bias_gpu(int n, float bias, float *values) {
    add_bias_kernel<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(n, bias, values);
    check_launch();
}

static __global__ void activate_kernel(int n, activation shape, float *__restrict__ values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = values[i] < 0 ? shape.slope * values[i] : fminf(values[i], shape.ceiling);
}

extern "C" void activate_gpu(int n, activation shape, float *values) {
    activate_kernel<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(n, shape, values);
    check_launch();
}
