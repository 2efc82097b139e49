#include <cstddef>

constexpr unsigned BINS = 256;
constexpr size_t CHUNK = 16384;
constexpr unsigned BYTES_PER_THREAD = 16;

static __device__ void count_chunk(const unsigned char *bytes, unsigned n, unsigned *counts) {
    const unsigned tile = blockDim.x * BYTES_PER_THREAD;
    unsigned start = 0;
    for (; start + tile <= n; start += tile) {
        // All the loads come first, so that they are in flight together.
        unsigned char values[BYTES_PER_THREAD];
#pragma unroll
        for (unsigned k = 0; k < BYTES_PER_THREAD; k++)
            values[k] = bytes[start + k * blockDim.x + threadIdx.x];
#pragma unroll
        for (const unsigned char value : values)
            atomicAdd(&counts[value], 1U);
    }
    for (unsigned i = start + threadIdx.x; i < n; i += blockDim.x)
        atomicAdd(&counts[bytes[i]], 1U);
}

// A block counts a chunk in shared memory, where atomics are cheap, and then adds its counts to the global ones.
__global__ void histogram(const unsigned char *bytes, size_t n, unsigned long long *counts) {
    __shared__ unsigned chunk_counts[BINS];
    for (size_t start = blockIdx.x * CHUNK; start < n; start += gridDim.x * CHUNK) {
        for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
            chunk_counts[bin] = 0;
        __syncthreads();

        count_chunk(bytes + start, n - start < CHUNK ? n - start : CHUNK, chunk_counts);
        __syncthreads();

        // The thread that reads a bin is the one that clears it next, so no barrier is needed in between.
        for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
            atomicAdd(&counts[bin], static_cast<unsigned long long>(chunk_counts[bin]));
    }
}
