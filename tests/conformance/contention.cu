// Every thread of a large grid works on the same few words.
#include <cuda_fp16.h>

#include "contention.h"

struct alignas(16) counters {
    unsigned long long up, down;
};

// Adds 1 with compare-and-swap, as programs do for an operation that CUDA lacks.
template <class T> __device__ void add_by_swapping(T *at) {
    for (T seen = 0, held; (held = atomicCAS(at, seen, T(seen + 1))) != seen;)
        seen = held;
}

__global__ void race(totals *all, unsigned *tickets) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&tickets[atomicAdd(&all->added, 1U)], 1U);
    atomicSub(&all->subtracted, 3);
    atomicAdd_system(&all->added_wide, 0x100000001ULL);
    atomicAdd(&all->added_float, 1.0F);
    atomicAdd(&all->added_double, 0.5);
    atomicAdd(reinterpret_cast<float2 *>(all->added_pair), make_float2(1, -2));
    atomicInc(&all->incremented, 999);
    atomicDec(&all->decremented, 999);
    atomicMax(&all->greatest, int(id));
    atomicMin(&all->least, -static_cast<long long>(id));
    atomicXor(&all->toggled, id * id);
    __nv_atomic_add(&all->added_in_order, 1U, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    // Whatever is put in comes out once, or is there at the end.
    atomicAdd(&all->exchanged_out, 1ULL * atomicExch(&all->exchanged, id));

    // No other block touches this block's bit.
    const unsigned bit = 1U << blockIdx.x;
    if (threadIdx.x == 0)
        for (int i = 0; i < 2000; i++)
            if (atomicOr(&all->flags, bit) & bit || !(atomicAnd(&all->flags, ~bit) & bit))
                atomicAdd(&all->lost_flags, 1U);

    if (threadIdx.x >= SWAPPERS)
        return;
    atomicAdd(reinterpret_cast<__half *>(&all->added_half), __float2half(1));
    add_by_swapping(&all->swapped_short);
    add_by_swapping(&all->swapped);
    counters *const both = reinterpret_cast<counters *>(all->swapped_wide);
    for (counters seen = {0, 0};;) {
        const counters held = atomicCAS(both, seen, counters{seen.up + 1, seen.down - 1});
        if (held.up == seen.up && held.down == seen.down)
            break;
        seen = held;
    }
}

// Each block publishes a plain value behind a fence, and the last to finish reads them all.
__global__ void gather_behind_fence(unsigned *parts, unsigned *finished, unsigned *sum) {
    parts[blockIdx.x] = blockIdx.x + 1;
    __threadfence_block();
    __threadfence();
    if (atomicInc(finished, gridDim.x) != gridDim.x - 1)
        return;
    __threadfence_system();
    for (unsigned i = 0; i < gridDim.x; i++)
        *sum += __ldcg(&parts[i]);
}

__global__ void count_under_lock(int *lock, volatile unsigned *count, int rounds) {
    for (int i = 0; i < rounds; i++) {
        while (atomicCAS(lock, 0, 1) != 0) {
        }
        __threadfence();
        *count = *count + 1;
        __threadfence();
        atomicExch(lock, 0);
    }
}
