#include "peers.h"

#include "../device/kernels/vector.cu"

constexpr long long ABOUT_A_MILLISECOND = 2000000; // clock cycles

// As cheap as saxpy, but in integers that wrap: a launch that is lost, repeated or misplaced changes the result for
// good.
template <unsigned FACTOR, long long WAIT> __global__ void mix(int n, unsigned a, const unsigned *x, unsigned *y) {
    if constexpr (WAIT > 0) {
        const long long start = clock64();
        while (clock64() - start < WAIT) {
        }
    }
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = FACTOR * y[i] + a * x[i];
}

static constexpr void (*mix_kernels[])(int, unsigned, const unsigned *, unsigned *) = {mix<3, 0>, mix<5, 0>,
                                                                                       mix<3, ABOUT_A_MILLISECOND>};

cudaError_t chevron_saxpy(cudaStream_t stream, int n, float a, const float *x, float *y) {
    saxpy<<<BLOCKS, BLOCK, 0, stream>>>(n, a, x, y);
    return cudaGetLastError();
}

cudaError_t chevron_mix(mix_kernel kernel, cudaStream_t stream, int n, unsigned a, const unsigned *x, unsigned *y) {
    mix_kernels[kernel]<<<BLOCKS, BLOCK, 0, stream>>>(n, a, x, y);
    return cudaGetLastError();
}

void *saxpy_symbol() {
    return reinterpret_cast<void *>(saxpy);
}

void *mix_symbol(mix_kernel kernel) {
    return reinterpret_cast<void *>(mix_kernels[kernel]);
}

__global__ void squash(int n, float a, float *x) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] = tanhf(x[i] + a);
}

cudaError_t chevron_squash(cudaStream_t stream, int n, float a, float *x) {
    squash<<<(n + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>(n, a, x);
    return cudaGetLastError();
}

__global__ void busy(int cycles, unsigned *count) {
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
    if (blockIdx.x + threadIdx.x == 0)
        ++*count;
}
