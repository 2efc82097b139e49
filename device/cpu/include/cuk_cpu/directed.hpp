// Arithmetic with a stated direction of rounding, such as __fadd_rd. It is never fused with its neighbours.
#ifndef CUK_CPU_DIRECTED_HPP
#define CUK_CPU_DIRECTED_HPP

#include <fenv.h>

#include "bits.hpp"

#ifdef _MSC_VER
#define CUK__OUT_OF_LINE __declspec(noinline)
#else
#define CUK__OUT_OF_LINE __attribute__((noinline))
#endif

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

enum class operation { add, multiply, divide, root, fused };

// Compilers move arithmetic freely past fesetround. The volatile values hold this operation between the two calls,
// and being out of line keeps the caller's out.
template <class Real> CUK__OUT_OF_LINE Real directed(int mode, operation what, Real x, Real y = 0, Real z = 0) {
    const volatile Real a = x, b = y, c = z;
    const int before = fegetround();
    fesetround(mode);
    const volatile Real result = what == operation::add        ? a + b
                                 : what == operation::multiply ? a * b
                                 : what == operation::divide   ? a / b
                                 : what == operation::root     ? sqrt(a)
                                                               : fma(a, b, c);
    fesetround(before);
    return result;
}

} // namespace cuk__cpu::num

// clang-format off
#define CUK__BY(mode, what, ...) return cuk__cpu::num::directed(mode, cuk__cpu::num::operation::what, __VA_ARGS__)

#define CUK__DIRECTED(p, fused_name, T, suffix, mode)                                        \
    CUK__YIELDING T p##add##suffix(T x, T y) { CUK__BY(mode, add, x, y); }                   \
    CUK__YIELDING T p##sub##suffix(T x, T y) { CUK__BY(mode, add, x, -y); }                  \
    CUK__YIELDING T p##mul##suffix(T x, T y) { CUK__BY(mode, multiply, x, y); }              \
    CUK__YIELDING T p##div##suffix(T x, T y) { CUK__BY(mode, divide, x, y); }                \
    CUK__YIELDING T p##rcp##suffix(T x) { CUK__BY(mode, divide, T(1), x); }                  \
    CUK__YIELDING T p##sqrt##suffix(T x) { CUK__BY(mode, root, x); }                         \
    CUK__YIELDING T fused_name##suffix(T x, T y, T z) { CUK__BY(mode, fused, x, y, z); }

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
#undef CUK__OUT_OF_LINE

#endif
