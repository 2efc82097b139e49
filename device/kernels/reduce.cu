#include <cstddef>

constexpr unsigned MAX_THREADS = 1024;
// A thread has this many independent loads in flight, which is what keeps the memory busy.
constexpr unsigned TERMS_PER_THREAD = 8;

// The sum of `value` over the block, in thread 0. It assumes nothing of the block's size or the warp's.
template <typename T> static __device__ T block_sum(T value) {
    __shared__ T partial[MAX_THREADS];
    partial[threadIdx.x] = value;
    for (unsigned count = blockDim.x; count > 1;) {
        const unsigned kept = (count + 1) / 2;
        __syncthreads();
        if (threadIdx.x + kept < count) {
            value += partial[threadIdx.x + kept];
            partial[threadIdx.x] = value;
        }
        count = kept;
    }
    return value;
}

// Adds term(0) + ... + term(n - 1) to *out. The blocks take tiles of terms in turn, so any grid covers them all.
template <typename T, typename Term> static __device__ void accumulate(size_t n, Term term, T *out) {
    const size_t tile = size_t{blockDim.x} * TERMS_PER_THREAD;
    size_t start = blockIdx.x * tile;
    if (start >= n)
        return;

    T total = 0;
    for (; start + tile <= n; start += gridDim.x * tile) {
#pragma unroll
        for (size_t k = 0; k < TERMS_PER_THREAD; k++)
            total += term(start + k * blockDim.x + threadIdx.x);
    }
    // The last tile may be short.
    for (size_t i = start + threadIdx.x; i < n; i += blockDim.x)
        total += term(i);

    total = block_sum(total);
    if (threadIdx.x == 0)
        atomicAdd(out, total);
}

template <typename T> __global__ void sum(const T *in, size_t n, T *out) {
    const auto element = [=](size_t i) { return in[i]; };
    accumulate(n, element, out);
}

template <typename T> __global__ void dot(const T *x, const T *y, size_t n, T *out) {
    const auto product = [=](size_t i) { return x[i] * y[i]; };
    accumulate(n, product, out);
}
