// CUDA's qualifiers and compiler hints.
#ifndef CUK_CPU_QUALIFIERS_HPP
#define CUK_CPU_QUALIFIERS_HPP

#include <stddef.h>

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(registers)
#define __inline_hint__

// A worker runs one block at a time, so what a block shares is what that host thread owns.
#define __shared__ thread_local

// `__shared__ alignas(16) int` is CUDA, but C++ allows only GNU's form of attribute after thread_local.
#ifndef _MSC_VER
namespace cuk__cpu {
template <class... Types> constexpr size_t alignment() {
    struct alignas(Types...) strictest {};
    return alignof(strictest);
}
template <size_t Bytes> constexpr size_t alignment() {
    return Bytes ? Bytes : 1;
}
} // namespace cuk__cpu
#define alignas(...) __attribute__((aligned(::cuk__cpu::alignment<__VA_ARGS__>())))
#endif

// Empty, because the standard library writes __attribute__((__noinline__)).
#define __noinline__

#if defined(_MSC_VER) && !defined(__clang__)
#define __forceinline__ __forceinline
#define __inline__ __inline
#define __restrict__ __restrict
#define __align__(bytes) __declspec(align(bytes))
#define __builtin_assume(condition) __assume(condition)
#define __builtin_assume_aligned(pointer, ...) ((void *)(pointer))
#define __builtin_expect(value, expected) (value)
#define __builtin_unreachable() __assume(0)
#else
// Not always_inline: a kernel is flattened anyway, and g++ refuses that attribute on a recursive function.
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#ifndef __clang__
#define __builtin_assume(condition) ((void)sizeof(!(condition)))
#endif
#endif

#endif
