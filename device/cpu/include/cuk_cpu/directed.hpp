// Arithmetic with a stated direction of rounding, such as __fadd_rd. It is never fused with its neighbours.
#ifndef CUK_CPU_DIRECTED_HPP
#define CUK_CPU_DIRECTED_HPP

#include <fenv.h>

#include "bits.hpp"

namespace cuk__cpu::num {

// Hides where x came from, so that the compiler cannot fuse a product with the sum that uses it.
template <class Real> inline Real unfused(Real x) {
#if defined(__GNUC__) && defined(__x86_64__)
    __asm__("" : "+x"(x));
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(x));
#else
    const volatile Real stored = x;
    x = stored;
#endif
    return x;
}

// Compilers move arithmetic freely past fesetround. The volatile values hold this operation between the two calls,
// and being out of line keeps the caller's out.
template <class Real, class Operation>
CUK__OUT_OF_LINE Real directed(int mode, Operation operation, Real x, Real y = 0, Real z = 0) {
    const volatile Real a = x, b = y, c = z;
    const int before = fegetround();
    fesetround(mode);
    const volatile Real result = operation(a, b, c);
    fesetround(before);
    return result;
}

} // namespace cuk__cpu::num

// clang-format off
#define CUK__BY(mode, result, ...) \
    return cuk__cpu::num::directed(mode, [](auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto c) { return result; }, __VA_ARGS__)

#define CUK__DIRECTED(p, fused_name, T, suffix, mode)                                        \
    CUK__YIELDING T p##add##suffix(T x, T y) { CUK__BY(mode, a + b, x, y); }                 \
    CUK__YIELDING T p##sub##suffix(T x, T y) { return p##add##suffix(x, -y); }               \
    CUK__YIELDING T p##mul##suffix(T x, T y) { CUK__BY(mode, a * b, x, y); }                 \
    CUK__YIELDING T p##div##suffix(T x, T y) { CUK__BY(mode, a / b, x, y); }                 \
    CUK__YIELDING T p##rcp##suffix(T x) { return p##div##suffix(T(1), x); }                  \
    CUK__YIELDING T p##sqrt##suffix(T x) { CUK__BY(mode, sqrt(a), x); }                      \
    CUK__YIELDING T fused_name##suffix(T x, T y, T z) { CUK__BY(mode, fma(a, b, c), x, y, z); }

// CUK__ARITHMETIC(__f, __fmaf, float) defines __fadd_rn to __fsqrt_rd, and __fmaf_rn to __fmaf_rd.
#define CUK__ARITHMETIC(p, fused_name, T)                                                                     \
    CUK__YIELDING T p##add_rn(T x, T y) { return cuk__cpu::num::unfused(x) + cuk__cpu::num::unfused(y); }     \
    CUK__YIELDING T p##sub_rn(T x, T y) { return cuk__cpu::num::unfused(x) - cuk__cpu::num::unfused(y); }     \
    CUK__YIELDING T p##mul_rn(T x, T y) { return cuk__cpu::num::unfused(x * y); }                             \
    CUK__YIELDING T p##div_rn(T x, T y) { return x / y; }                                                     \
    CUK__YIELDING T p##rcp_rn(T x) { return 1 / x; }                                                          \
    CUK__YIELDING T p##sqrt_rn(T x) { return sqrt(x); }                                                       \
    CUK__YIELDING T fused_name##_rn(T x, T y, T z) { return fma(x, y, z); }                                   \
    CUK__DIRECTED(p, fused_name, T, _rz, FE_TOWARDZERO)                                                       \
    CUK__DIRECTED(p, fused_name, T, _ru, FE_UPWARD)                                                           \
    CUK__DIRECTED(p, fused_name, T, _rd, FE_DOWNWARD)

CUK__ARITHMETIC(__f, __fmaf, float)
CUK__ARITHMETIC(__d, __fma, double)

CUK__YIELDING float __fmaf_ieee_rn(float x, float y, float z) { return __fmaf_rn(x, y, z); }
CUK__YIELDING float __fmaf_ieee_rz(float x, float y, float z) { return __fmaf_rz(x, y, z); }
CUK__YIELDING float __fmaf_ieee_ru(float x, float y, float z) { return __fmaf_ru(x, y, z); }
CUK__YIELDING float __fmaf_ieee_rd(float x, float y, float z) { return __fmaf_rd(x, y, z); }
CUK__YIELDING float __frsqrt_rn(float x) { return float(1 / sqrt(double(x))); }
// clang-format on

#undef CUK__ARITHMETIC
#undef CUK__DIRECTED
#undef CUK__BY

#endif
