// CUDA's qualifiers and compiler hints.
#ifndef CUK_CPU_QUALIFIERS_HPP
#define CUK_CPU_QUALIFIERS_HPP

#include "bits.hpp"

#ifdef CUK__SOURCE_PASS
// The source pass takes these out. They are macros because they are under nvcc, and sources test for them.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __constant__ __constant__
#define __managed__ __managed__
#define __shared__ __shared__
#define __grid_constant__ __grid_constant__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)
#define __maxnreg__(registers) __maxnreg__(registers)
#define __inline_hint__ __inline_hint__
#define __noinline__ __noinline__
#else
// For editors and linters, which read a source with the compiler's options but without the pass.
#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __shared__ thread_local
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(registers)
#define __inline_hint__
#define __noinline__
#define cuk__bounds_of(...) nullptr
#endif

#ifdef CUK__MSVC
#define __forceinline__ __forceinline
#define __inline__ __inline
#define __restrict__ __restrict
#define __align__(bytes) __declspec(align(bytes))
#else
// Not always_inline: a kernel is flattened anyway, and g++ refuses that attribute on a recursive function.
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#ifndef __clang__
#define __builtin_assume(condition) ((void)sizeof(!(condition)))
#endif
#endif

#endif
