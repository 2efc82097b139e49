// The kernels that every back end runs.
#include <stdint.h>

#include <cooperative_groups.h>

#include "ends.h"

__constant__ unsigned weights[4] = {1, 2, 3, 4};
__device__ unsigned tally = 7;
__device__ const unsigned primes[3] = {2, 3, 5};

__global__ void nothing() {}

__global__ void store(unsigned *target, unsigned value) {
    *target = value;
}

// The number spells out which launches ran, and in what order.
__global__ void append_digit(unsigned *number, unsigned digit) {
    *number = *number * 10 + digit;
}

__global__ void poke(unsigned *target, int index, unsigned value) {
    target[index] = value;
}

__global__ void store_wide(uint64_t *out, uint64_t value, size_t size) {
    out[0] = value;
    out[1] = size;
}

__global__ void look_at(const double *, const void *) {}

__global__ void report_shape(unsigned *shape) {
    if ((blockIdx.x | blockIdx.y | blockIdx.z | threadIdx.x | threadIdx.y | threadIdx.z) != 0)
        return;
    const unsigned sizes[] = {gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y, blockDim.z};
    for (int i = 0; i < 6; i++)
        shape[i] = sizes[i];
}

__global__ void visit(size_t width, size_t height, size_t depth, unsigned *visits) {
    size_t x = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    size_t y = size_t{blockIdx.y} * blockDim.y + threadIdx.y;
    size_t z = size_t{blockIdx.z} * blockDim.z + threadIdx.z;
    if (x < width && y < height && z < depth)
        atomicAdd(&visits[(z * height + y) * width + x], 1U);
}

// No two of these commute, so any wrong order shows in the result. So does a wrong shape.
static __device__ void mix_words(unsigned n, unsigned key, const unsigned *in, unsigned *out) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        out[i] = (out[i] ^ out[i] >> 15) * 2654435761U + (in[i] ^ key) + gridDim.x * 4099 + blockDim.x;
}

__global__ void mix(unsigned n, unsigned key, const unsigned *in, unsigned *out) {
    mix_words(n, key, in, out);
}

__global__ void mix_untyped(unsigned n, unsigned key, const void *in, void *out) {
    mix_words(n, key, static_cast<const unsigned *>(in), static_cast<unsigned *>(out));
}

__global__ void mix_vectors(unsigned n, unsigned key, const uint2 *in, uint2 *out) {
    mix_words(n, key, reinterpret_cast<const unsigned *>(in), reinterpret_cast<unsigned *>(out));
}

__global__ void mix_ends(unsigned n, unsigned key, struct ends ends) {
    mix_words(n, key, ends.in, ends.out);
}

__global__ void mix_ends_at(unsigned n, unsigned key, const struct ends *ends) {
    mix_words(n, key, ends->in, ends->out);
}

__global__ void mix_indirect(unsigned n, unsigned key, unsigned *const *pointers) {
    mix_words(n, key, pointers[0], pointers[1]);
}

__global__ void mix_dependent(unsigned n, unsigned key, const unsigned *in, unsigned *out) {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
    cudaTriggerProgrammaticLaunchCompletion();
#endif
    mix_words(n, key, in, out);
}

__global__ void copy_restricted(const unsigned *__restrict__ in, unsigned *__restrict__ out) {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
#endif
    *out = *in;
}

__global__ void witness(uint64_t address, const unsigned *, unsigned *seen) {
    *seen = *reinterpret_cast<const unsigned *>(address);
}

// Fills `words` of dynamic shared memory with 1, 2, 3 and on, and sums them through 1 KiB of static shared memory.
__global__ void sum_shared(unsigned words, unsigned *sum) {
    extern __shared__ unsigned dynamic[];
    __shared__ unsigned partial[256];
    for (unsigned i = threadIdx.x; i < words; i += blockDim.x)
        dynamic[i] = i + 1;
    __syncthreads();
    partial[threadIdx.x] = 0;
    for (unsigned i = threadIdx.x; i < words; i += blockDim.x)
        partial[threadIdx.x] += dynamic[words - 1 - i];
    __syncthreads();
    if (threadIdx.x == 0) {
        *sum = 0;
        for (unsigned i = 0; i < blockDim.x; i++)
            *sum += partial[i];
    }
}

// Each block reads what the next one wrote, which only a cooperative launch makes safe.
__global__ void rotate_blocks(unsigned *scratch, unsigned *out) {
    if (threadIdx.x == 0)
        scratch[blockIdx.x] = out[blockIdx.x] + blockIdx.x;
    cooperative_groups::this_grid().sync();
    if (threadIdx.x == 0)
        out[blockIdx.x] = scratch[(blockIdx.x + 1) % gridDim.x];
}

__global__ void weigh(unsigned *out) {
    *out = weights[0] + 10 * weights[1] + 100 * weights[2] + 1000 * weights[3];
    tally += primes[threadIdx.x];
}

__global__ void insist(int answer, float, const unsigned *) {
    if (answer != 42)
        __trap();
}
