// The warp functions that sources get on AMD GPUs, run on a model of a 64-thread wave, beside this back end's own.
#include <string.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#define REDUCTIONS(value)
#else
#define REDUCTIONS(value)                                                                        \
    __reduce_add_sync(~0U, value), __reduce_min_sync(~0U, value), __reduce_max_sync(~0U, value), \
        __reduce_and_sync(~0U, value | 9U), __reduce_or_sync(~0U, value & 4099U), __reduce_xor_sync(~0U, value),
#endif

// A function that writes what each warp function gives this thread.
#define DEFINE_ANSWERS(name)                                                                       \
    static __device__ void name(unsigned value, unsigned long long *out) {                         \
        int same = 0;                                                                              \
        const unsigned long long answers[] = {__shfl_sync(~0U, value, 5),                          \
                                              __shfl_sync(~0U, value, 37),                         \
                                              __shfl_sync(~0U, value, 11, 8),                      \
                                              __shfl_up_sync(~0U, value, 3),                       \
                                              __shfl_down_sync(~0U, value, 16),                    \
                                              __shfl_down_sync(~0U, value, 1, 4),                  \
                                              __shfl_xor_sync(~0U, value * 0x100000003ULL, 9),     \
                                              __ballot_sync(~0U, value % 3 == 0),                  \
                                              unsigned(__any_sync(~0U, threadIdx.x == 40)),        \
                                              unsigned(__all_sync(~0U, threadIdx.x != 40)),        \
                                              __match_any_sync(~0U, value % 5),                    \
                                              __match_all_sync(~0U, int(threadIdx.x > 50), &same), \
                                              unsigned(same),                                      \
                                              REDUCTIONS(value)};                                  \
        for (unsigned i = 0; i < sizeof answers / sizeof *answers; i++)                            \
            out[i * blockDim.x + threadIdx.x] = answers[i];                                        \
    }

DEFINE_ANSWERS(warp_answers)

// HIP's own functions, for a block that is one wave.
namespace cuk__hip {

static __device__ unsigned __lane_id() {
    return threadIdx.x;
}

// A lane outside this thread's group of `width` gives the thread its own word.
static __device__ int from_lane(int word, unsigned lane, int width) {
    __shared__ int words[64];
    __syncthreads();
    words[threadIdx.x] = word;
    __syncthreads();
    return lane / width == threadIdx.x / width ? words[lane] : word;
}

static __device__ int __shfl(int word, int lane, int width) {
    return from_lane(word, threadIdx.x / width * width + lane, width);
}

static __device__ int __shfl_up(int word, unsigned delta, int width) {
    return from_lane(word, threadIdx.x - delta, width);
}

static __device__ int __shfl_down(int word, unsigned delta, int width) {
    return from_lane(word, threadIdx.x + delta, width);
}

static __device__ int __shfl_xor(int word, int bits, int width) {
    return from_lane(word, threadIdx.x ^ bits, width);
}

static __device__ unsigned long long __ballot(int predicate) {
    unsigned long long votes = 0;
    for (unsigned lane = 0; lane < 64; lane++)
        votes |= static_cast<unsigned long long>(from_lane(predicate, lane, 64) != 0) << lane;
    return votes;
}

} // namespace cuk__hip

#define __builtin_amdgcn_fence(order, scope)
#define __builtin_amdgcn_wave_barrier()
#include <hip/include/cuk_hip/warp.hpp>

DEFINE_ANSWERS(wave_answers)

__global__ void warps_and_waves(unsigned long long *from_warps, unsigned long long *from_waves) {
    const unsigned value = (threadIdx.x + 1) * 2654435761U;
    warp_answers(value, from_warps);
    wave_answers(value, from_waves);
}
