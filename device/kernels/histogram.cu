#include <cstddef>

constexpr unsigned BINS = 256;
constexpr size_t CHUNK = 16384;

// A block counts a chunk in shared memory, where atomics are cheap, and then adds its counts to the global ones.
__global__ void histogram(const unsigned char *bytes, size_t n, unsigned long long *counts) {
    __shared__ unsigned chunk_counts[BINS];
    for (size_t start = blockIdx.x * CHUNK; start < n; start += gridDim.x * CHUNK) {
        for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
            chunk_counts[bin] = 0;
        __syncthreads();

        const size_t end = n - start < CHUNK ? n : start + CHUNK;
        for (size_t i = start + threadIdx.x; i < end; i += blockDim.x)
            atomicAdd(&chunk_counts[bytes[i]], 1U);
        __syncthreads();

        // The thread that reads a bin is the one that clears it next, so no barrier is needed in between.
        for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
            atomicAdd(&counts[bin], static_cast<unsigned long long>(chunk_counts[bin]));
    }
}
