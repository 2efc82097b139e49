// Scans over a tile, which HIP 5.2 lacks.
#pragma once

#include <cooperative_groups/reduce.h>

namespace cooperative_groups {

template <unsigned Size, class Parent, class T, class Operation = plus<T>>
__device__ T inclusive_scan(const thread_block_tile<Size, Parent> &, T value, Operation operation = {}) {
    static_assert(Size <= warpSize, "a tile is at most a warp");
    for (unsigned distance = 1; distance < Size; distance *= 2) {
        const T earlier = __shfl_up_sync(~0U, value, distance, Size);
        if (__lane_id() % Size >= distance)
            value = operation(earlier, value);
    }
    return value;
}

template <unsigned Size, class Parent, class T, class Operation = plus<T>>
__device__ T exclusive_scan(const thread_block_tile<Size, Parent> &tile, T value, Operation operation = {}) {
    const T earlier = __shfl_up_sync(~0U, inclusive_scan(tile, value, operation), 1, Size);
    return __lane_id() % Size == 0 ? T{} : earlier;
}

} // namespace cooperative_groups
