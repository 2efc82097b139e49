// make_float4 and its kin.
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

// clang-format off
#define CUK__MAKE4(name, T) \
    static inline name make_##name(T x, T y, T z, T w) { name v = {x, y, z, w}; return v; }

// CUK__MAKERS(int, int) defines make_int1 to make_int4.
#define CUK__MAKERS(stem, T)                                                                 \
    static inline stem##1 make_##stem##1(T x) { stem##1 v = {x}; return v; }                 \
    static inline stem##2 make_##stem##2(T x, T y) { stem##2 v = {x, y}; return v; }         \
    static inline stem##3 make_##stem##3(T x, T y, T z) { stem##3 v = {x, y, z}; return v; } \
    CUK__MAKE4(stem##4, T)

#define CUK__WIDE_MAKERS(stem, T) CUK__MAKERS(stem, T) CUK__MAKE4(stem##4_16a, T) CUK__MAKE4(stem##4_32a, T)
// clang-format on

CUK__FAMILIES(CUK__MAKERS, CUK__WIDE_MAKERS)

#undef CUK__WIDE_MAKERS
#undef CUK__MAKERS
#undef CUK__MAKE4

#endif
