/* CUDA's vector, half and complex types for C, with CUDA's sizes and alignments. Where a row says float4, launch_x
   takes a cuk_float4. If CUDA's vector_types.h is included before the table's header, it takes CUDA's types instead. */
#ifndef CUDAKERNELS_TYPES_H
#define CUDAKERNELS_TYPES_H

#include <cudakernels/detail/linkage.h>

#ifdef _MSC_VER
#define CUK__ALIGNED(bytes) __declspec(align(bytes))
#else
#define CUK__ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

/* CUK__VECTORS(float, float, 8, 16) defines cuk_float1 to cuk_float4, the second aligned to 8, the fourth to 16. */
/* clang-format off */
#define CUK__VECTORS(name, type, align2, align4)                                          \
    typedef struct cuk_##name##1 { type x; } cuk_##name##1;                               \
    typedef struct CUK__ALIGNED(align2) cuk_##name##2 { type x, y; } cuk_##name##2;       \
    typedef struct cuk_##name##3 { type x, y, z; } cuk_##name##3;                         \
    typedef struct CUK__ALIGNED(align4) cuk_##name##4 { type x, y, z, w; } cuk_##name##4
#define CUK__WIDE_VECTORS(name, type, align2) \
    CUK__VECTORS(name, type, align2, 16);     \
    typedef struct CUK__ALIGNED(32) cuk_##name##4_32a { type x, y, z, w; } cuk_##name##4_32a
/* clang-format on */

CUK__VECTORS(char, signed char, 2, 4);
CUK__VECTORS(uchar, unsigned char, 2, 4);
CUK__VECTORS(short, short, 4, 8);
CUK__VECTORS(ushort, unsigned short, 4, 8);
CUK__VECTORS(int, int, 8, 16);
CUK__VECTORS(uint, unsigned, 8, 16);
CUK__VECTORS(float, float, 8, 16);
CUK__WIDE_VECTORS(double, double, 16);
CUK__WIDE_VECTORS(longlong, long long, 16);
CUK__WIDE_VECTORS(ulonglong, unsigned long long, 16);
#ifdef _WIN32
CUK__WIDE_VECTORS(long, long, 8);
CUK__WIDE_VECTORS(ulong, unsigned long, 8);
#else
CUK__WIDE_VECTORS(long, long, 16);
CUK__WIDE_VECTORS(ulong, unsigned long, 16);
#endif

/* C has no 16-bit floating-point type, so these hold the raw bits. */
typedef struct cuk_half {
    uint16_t bits;
} cuk_half;

typedef struct CUK__ALIGNED(4) cuk_half2 {
    cuk_half x, y;
} cuk_half2;

typedef struct cuk_bfloat16 {
    uint16_t bits;
} cuk_bfloat16;

typedef struct CUK__ALIGNED(4) cuk_bfloat162 {
    cuk_bfloat16 x, y;
} cuk_bfloat162;

#undef CUK__WIDE_VECTORS
#undef CUK__VECTORS
#undef CUK__ALIGNED

#endif
