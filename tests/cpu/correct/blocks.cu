// Indices, barriers and shared memory.
#include <cuda.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <limits>
#include <memory>

__device__ __forceinline__ unsigned global_rank() {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ __noinline__ unsigned packed_indices() {
    const dim3 block = blockIdx;
    return threadIdx.x | threadIdx.y << 4 | threadIdx.z << 8 | block.x << 12 | block.y << 16 | block.z << 20;
}

__global__ void write_indices(unsigned *out) {
    out[global_rank()] += packed_indices();
}

__global__ void __launch_bounds__(1024) write_indices_after_barrier(unsigned *out) {
    const unsigned rank = global_rank();
    __syncthreads();
    out[rank] += packed_indices();
}

// Counts the threads whose index is within 4 of 2^31, by their place in the block.
__global__ void count_around_overflow(unsigned *counts) {
    const unsigned offset = blockIdx.x * blockDim.x + threadIdx.x - 0x7ffffffcU;
    if (offset < 8)
        counts[offset] += threadIdx.x + 1;
}

__global__ void rotate(int steps, unsigned *out) {
    __shared__ unsigned ring[1024];
    unsigned value = global_rank();
    for (int step = 0; step < steps; step++) {
        ring[threadIdx.x] = value;
        __syncthreads();
        value = ring[(threadIdx.x + 1) % blockDim.x];
        __syncthreads();
    }
    out[global_rank()] = value;
}

// The threads from `first` to `last` swap ends; the others return before the barriers.
__global__ void leave_early(unsigned first, unsigned last, unsigned *runs, unsigned *out) {
    static __shared__ unsigned values[256];
    runs[global_rank()]++;
    if (threadIdx.x < first || threadIdx.x > last)
        return;
    values[threadIdx.x] = global_rank();
    __syncthreads();
    const unsigned opposite = values[first + last - threadIdx.x];
    __syncthreads();
    out[global_rank()] = opposite;
}

__global__ void barrier_in_one_block(unsigned block, unsigned *runs) {
    if (blockIdx.x == block)
        __syncthreads();
    runs[global_rank()]++;
}

__global__ void count_at_barriers(unsigned stay, unsigned *out) {
    if (threadIdx.x >= stay)
        return;
    out += 5 * threadIdx.x;
    out[0] = __syncthreads_count(threadIdx.x % 3 == 0 ? 256 : 0);
    out[1] = __syncthreads_and(7) != 0;
    out[2] = __syncthreads_and(threadIdx.x != stay - 1) != 0;
    out[3] = __syncthreads_or(0) != 0;
    out[4] = __syncthreads_or(threadIdx.x == stay - 1) != 0;
}

// More values live across the barrier than a processor has registers.
__global__ void keep_registers(const double *__restrict__ in, double *__restrict__ out) {
    double reals[40];
    long long integers[40];
#pragma unroll
    for (int i = 0; i < 40; i++) {
        reals[i] = in[i] * threadIdx.x;
        integers[i] = static_cast<long long>(in[i]) + threadIdx.x;
    }
    __syncthreads();
    double sum = 0;
#pragma unroll
    for (int i = 0; i < 40; i++)
        sum += reals[i] * static_cast<double>(integers[i]);
    out[threadIdx.x] = sum;
}

__global__ void use_deep_stack(unsigned step, unsigned *out) {
    constexpr unsigned words = 16 * 1024;
    unsigned local[words];
    for (unsigned i = 0; i < words; i += step)
        local[i] = threadIdx.x;
    __syncthreads();
    for (unsigned i = 0; i < words; i += step)
        out[threadIdx.x] += local[i];
}

template <class T> struct dynamic_shared {
    __device__ operator T *() const {
        extern __shared__ __align__(16) unsigned char bytes[];
        return reinterpret_cast<T *>(bytes);
    }
};

template <class T> __global__ void reverse_in_place(T *values) {
    T *staged = dynamic_shared<T>();
    staged[threadIdx.x] = values[global_rank()];
    __syncthreads();
    values[global_rank()] = staged[blockDim.x - 1 - threadIdx.x];
}

extern __shared__ unsigned words_at_file_scope[];

// Two names are one memory, which is apart from the static kind.
__global__ void alias_dynamic_shared(unsigned words, unsigned *out) {
    extern __shared__ uint4 quads[];
    __shared__ unsigned total;
    if (threadIdx.x == 0)
        total = 0;
    for (unsigned i = threadIdx.x; i < words; i += blockDim.x)
        words_at_file_scope[i] = i + blockIdx.x;
    __syncthreads();
    for (unsigned i = threadIdx.x; i < words / 4; i += blockDim.x)
        atomicAdd(&total, quads[i].x + quads[i].y + quads[i].z + quads[i].w);
    __syncthreads();
    if (threadIdx.x == 0)
        out[blockIdx.x] = total;
}

struct alignas(512) page {
    char first;
};

template <class T> __global__ void align_shared(size_t *offsets) {
    __shared__ alignas(256) char by_number[1];
    __shared__ alignas(T) char by_type[1];
    __shared__ __align__(128) char by_qualifier[1];
    offsets[0] = reinterpret_cast<size_t>(by_number) % 256;
    offsets[1] = reinterpret_cast<size_t>(by_type) % 512;
    offsets[2] = reinterpret_cast<size_t>(by_qualifier) % 128;
    offsets[3] = alignof(T);
}

__host__ __device__ constexpr int twice(int x) {
    return 2 * x;
}

__global__ void use_headers(const __grid_constant__ int n, float *out) {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
    cudaTriggerProgrammaticLaunchCompletion();
#endif
    assert(n > 0);
    __builtin_assume(n > 0);
    const long long start = clock64();
    __nanosleep(1);
    auto *heap = static_cast<int *>(malloc(sizeof(int)));
    *heap = twice(n) + warpSize;
    out[0] = static_cast<float>(*heap);
    free(heap);
    out[1] = clock64() >= start;
    printf("printed by thread %u: %d\n", threadIdx.x, n);
}
