// CUDA's bfloat16 for a host compiler.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

#define CUK__H __nv_bfloat16
#define CUK__FORMAT cuk__cpu::num::narrow<8>
#define CUK__NAME(before, after) before##bfloat16##after

#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CUK__IMPLICIT
#endif

#include "cuk_cpu/narrow_types.inc"

#include "cuk_cpu/narrow_math.inc"

#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
CUK__ALL_OPERATORS(__nv_bfloat16, , __h, __float2bfloat16(1))
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
CUK__ALL_OPERATORS(__nv_bfloat162, 2, __hb, __float2bfloat162_rn(1))
#endif

inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) {
    return {x, x};
}

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#endif
