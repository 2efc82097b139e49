// Shuffles, votes, matches and reductions.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr unsigned all_lanes = 0xffffffff;

template <class T> __global__ void shuffle(int how, int argument, int width, T *values) {
    T &value = values[threadIdx.x];
    if (how == 0)
        value = __shfl_sync(all_lanes, value, argument, width);
    else if (how == 1)
        value = __shfl_up_sync(all_lanes, value, argument, width);
    else if (how == 2)
        value = __shfl_down_sync(all_lanes, value, argument, width);
    else
        value = __shfl_xor_sync(all_lanes, value, argument, width);
}

template <class T> __device__ bool swaps(T own, T neighbours) {
    const T got = static_cast<T>(__shfl_xor_sync(all_lanes, own, 1));
    bool same = true;
    for (size_t i = 0; i < sizeof(T); i++)
        same &= reinterpret_cast<const char *>(&got)[i] == reinterpret_cast<const char *>(&neighbours)[i];
    return same;
}

__global__ void shuffle_every_type(unsigned *wrong) {
    const int own = threadIdx.x, other = own ^ 1;
    const float x = own, y = other;
    const bool right[] = {
        swaps<signed char>(-own, -other),
        swaps<unsigned>(~own, ~other),
        swaps<long>(-own, -other),
        swaps<unsigned long long>(1ULL << (own + 32), 1ULL << (other + 32)),
        swaps<float>(-x, -y),
        swaps(__float2half(x), __float2half(y)),
        swaps(__floats2half2_rn(x, -x), __floats2half2_rn(y, -y)),
        swaps(__float2bfloat16(x), __float2bfloat16(y)),
    };
    for (unsigned i = 0; i < sizeof right; i++)
        wrong[own] |= unsigned{!right[i]} << i;
}

__global__ void vote_and_reduce(unsigned mask, const int *in, unsigned *out) {
    if (!(mask >> threadIdx.x % 32 & 1))
        return;
    const int value = in[threadIdx.x];
    int all_equal;
    out += 16 * threadIdx.x;
    out[0] = __ballot_sync(mask, value & 2);
    out[1] = __any_sync(mask, value & 2) != 0;
    out[2] = __all_sync(mask, value & 2) != 0;
    out[3] = __uni_sync(mask, value & 2) != 0;
    out[4] = __match_any_sync(mask, value);
    out[5] = __match_any_sync(mask, value * 0x100000000LL);
    out[6] = __match_all_sync(mask, value, &all_equal);
    out[7] = all_equal != 0;
#if __CUDA_ARCH__ >= 800
    out[8] = __reduce_add_sync(mask, value);
    out[9] = __reduce_min_sync(mask, value);
    out[10] = __reduce_max_sync(mask, value);
    out[11] = __reduce_min_sync(mask, static_cast<unsigned>(value));
    out[12] = __reduce_max_sync(mask, static_cast<unsigned>(value));
    out[13] = __reduce_and_sync(mask, static_cast<unsigned>(value));
    out[14] = __reduce_or_sync(mask, static_cast<unsigned>(value));
    out[15] = __reduce_xor_sync(mask, static_cast<unsigned>(value));
#endif
}

// The halves of a warp go separate ways, for different lengths, and meet again from different lines.
__global__ void diverge(unsigned *out) {
    __shared__ unsigned sums[64];
    unsigned sum = threadIdx.x;
    if (threadIdx.x % 2) {
        for (int distance = 2; distance < 32; distance *= 2)
            sum += __shfl_xor_sync(0xaaaaaaaa, sum, distance);
        sums[threadIdx.x] = sum;
        __syncwarp();
    } else {
        sums[threadIdx.x] = __shfl_sync(0x55555555, sum, 4);
        __syncwarp();
    }
    out[threadIdx.x] = sums[threadIdx.x ^ 1];
}

// A mask may name lanes that have returned, or that the block does not have.
__global__ void ballot_after_returns(unsigned stay, unsigned *out) {
    if (threadIdx.x >= stay)
        return;
    out[2 * threadIdx.x] = __ballot_sync(all_lanes, 1);
    out[2 * threadIdx.x + 1] = __activemask();
}
