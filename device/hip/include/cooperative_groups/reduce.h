// reduce over a tile, which HIP 5.2 lacks.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

#define CUK__OPERATION(name, result)                               \
    template <class T> struct name {                               \
        __device__ T operator()(T a, T b) const { return result; } \
    };
CUK__OPERATION(plus, a + b)
CUK__OPERATION(less, b < a ? b : a)
CUK__OPERATION(greater, a < b ? b : a)
CUK__OPERATION(bit_and, (a & b))
CUK__OPERATION(bit_or, a | b)
CUK__OPERATION(bit_xor, a ^ b)
#undef CUK__OPERATION

template <unsigned Size, class Parent, class T, class Operation>
__device__ T reduce(const thread_block_tile<Size, Parent> &, T value, Operation operation) {
    static_assert(Size <= warpSize, "a tile is at most a warp");
    for (int bit = Size / 2; bit > 0; bit /= 2)
        value = operation(value, __shfl_xor_sync(~0U, value, bit, Size));
    return value;
}

} // namespace cooperative_groups
