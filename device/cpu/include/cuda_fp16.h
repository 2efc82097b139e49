// CUDA's half precision for a host compiler.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include "cuk_cpu/narrow.hpp"

#define CUK__H __half
#define CUK__FORMAT cuk__cpu::num::narrow<5>
#define CUK__NAME(before, after) before##half##after

#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define CUK__IMPLICIT
#endif

#include "cuk_cpu/narrow_types.inc"

#include "cuk_cpu/narrow_math.inc"

#ifndef __CUDA_NO_HALF_OPERATORS__
CUK__ALL_OPERATORS(__half, , __h, __float2half(1))
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
CUK__ALL_OPERATORS(__half2, 2, __hb, __float2half2_rn(1))
#endif

inline __half2 __half2half2(__half x) {
    return {x, x};
}

using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#endif
