// The arithmetic of one 16-bit format. It follows narrow_types.inc, and undefines its parameters.
// A float has more than twice the bits of either format, so a sum, product or quotient that is rounded to float
// and then to the format is rounded correctly.
// clang-format off

#define CUK__UNARY(name, pair_name, result)          \
    CUK__YIELDING CUK__H name(CUK__H h) {            \
        const double x = double(h.cuk__value());     \
        return CUK__H::cuk__from(result);            \
    }                                                \
    CUK__YIELDING CUK__H2 pair_name(CUK__H2 v) { return {name(v.x), name(v.y)}; }

#define CUK__BINARY(name, pair_name, result)                                 \
    CUK__YIELDING CUK__H name(CUK__H a, CUK__H b) {                          \
        const float x = a.cuk__value(), y = b.cuk__value();                  \
        return CUK__H::cuk__from(result);                                    \
    }                                                                        \
    CUK__YIELDING CUK__H2 pair_name(CUK__H2 a, CUK__H2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }

#define CUK__FUSED(suffix, result)                                                                                   \
    CUK__YIELDING CUK__H __hfma##suffix(CUK__H a, CUK__H b, CUK__H c) {                                              \
        const double x =                                                                                             \
            cuk__cpu::num::fused_to_odd(double(a.cuk__value()), double(b.cuk__value()), double(c.cuk__value()));     \
        return CUK__H::cuk__from(result);                                                                            \
    }                                                                                                                \
    CUK__YIELDING CUK__H2 __hfma2##suffix(CUK__H2 a, CUK__H2 b, CUK__H2 c) {                                         \
        return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                                       \
    }

#define CUK__SATURATED(value) ((value) > 0 ? cuk__cpu::least<decltype(value)>(value, 1) : 0)
#define CUK__BASIC(stem, result)                  \
    CUK__BINARY(stem, stem##2, result)            \
    CUK__BINARY(stem##_rn, stem##2_rn, result)    \
    CUK__BINARY(stem##_sat, stem##2_sat, CUK__SATURATED(result))

CUK__BASIC(__hadd, x + y)
CUK__BASIC(__hsub, x - y)
CUK__BASIC(__hmul, (x * y))
CUK__BINARY(__hdiv, __h2div, x / y)
CUK__BINARY(__hmin, __hmin2, fmin(x, y))
CUK__BINARY(__hmax, __hmax2, fmax(x, y))
CUK__BINARY(__hmin_nan, __hmin2_nan, x != x || y != y ? x + y : fmin(x, y))
CUK__BINARY(__hmax_nan, __hmax2_nan, x != x || y != y ? x + y : fmax(x, y))
CUK__FUSED(, x)
CUK__FUSED(_sat, CUK__SATURATED(x))
CUK__FUSED(_relu, x <= 0 ? 0.0 : x)

CUK__UNARY(__hneg, __hneg2, -x)
CUK__UNARY(__habs, __habs2, fabs(x))
CUK__UNARY(hceil, h2ceil, ceil(x))
CUK__UNARY(hfloor, h2floor, floor(x))
CUK__UNARY(hrint, h2rint, rint(x))
CUK__UNARY(htrunc, h2trunc, trunc(x))
CUK__UNARY(hrcp, h2rcp, 1 / x)
CUK__UNARY(hsqrt, h2sqrt, sqrt(x))
CUK__UNARY(hrsqrt, h2rsqrt, rsqrt(x))
CUK__UNARY(hexp, h2exp, exp(x))
CUK__UNARY(hexp2, h2exp2, exp2(x))
CUK__UNARY(hexp10, h2exp10, exp10(x))
CUK__UNARY(hlog, h2log, log(x))
CUK__UNARY(hlog2, h2log2, log2(x))
CUK__UNARY(hlog10, h2log10, log10(x))
CUK__UNARY(hsin, h2sin, sin(x))
CUK__UNARY(hcos, h2cos, cos(x))
CUK__UNARY(htanh, h2tanh, tanh(x))
CUK__UNARY(htanh_approx, h2tanh_approx, tanh(x))

CUK__YIELDING CUK__H2 __hcmadd(CUK__H2 a, CUK__H2 b, CUK__H2 c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

// CUK__COMPARE(eq, x == y) defines __heq, and for pairs __heq2 (1.0 or 0.0), __heq2_mask and __hbeq2 (both hold).
#define CUK__COMPARE(stem, test)                                                                                  \
    CUK__YIELDING bool __h##stem(CUK__H a, CUK__H b) {                                                            \
        const float x = a.cuk__value(), y = b.cuk__value();                                                       \
        return test;                                                                                              \
    }                                                                                                             \
    CUK__YIELDING CUK__H2 __h##stem##2(CUK__H2 a, CUK__H2 b) {                                                    \
        return {CUK__H::cuk__from(float(__h##stem(a.x, b.x))), CUK__H::cuk__from(float(__h##stem(a.y, b.y)))};    \
    }                                                                                                             \
    CUK__YIELDING unsigned __h##stem##2_mask(CUK__H2 a, CUK__H2 b) {                                              \
        return (__h##stem(a.x, b.x) ? 0xffffU : 0) | (__h##stem(a.y, b.y) ? 0xffff0000U : 0);                     \
    }                                                                                                             \
    CUK__YIELDING bool __hb##stem##2(CUK__H2 a, CUK__H2 b) { return __h##stem(a.x, b.x) && __h##stem(a.y, b.y); }

CUK__COMPARE(eq, x == y)
CUK__COMPARE(ne, x < y || x > y)
CUK__COMPARE(lt, x < y)
CUK__COMPARE(le, x <= y)
CUK__COMPARE(gt, x > y)
CUK__COMPARE(ge, x >= y)
CUK__COMPARE(equ, !(x < y || x > y))
CUK__COMPARE(neu, x != y)
CUK__COMPARE(ltu, !(x >= y))
CUK__COMPARE(leu, !(x > y))
CUK__COMPARE(gtu, !(x <= y))
CUK__COMPARE(geu, !(x < y))

CUK__YIELDING bool __hisnan(CUK__H a) { return __hneu(a, a); }
CUK__YIELDING CUK__H2 __hisnan2(CUK__H2 a) { return __hneu2(a, a); }
CUK__YIELDING int __hisinf(CUK__H a) { return isinf(a.cuk__value()) ? (a.cuk__value() < 0 ? -1 : 1) : 0; }

CUK__YIELDING CUK__H atomicAdd(CUK__H *at, CUK__H value) {
    return cuk__cpu::atomic_update(at, [value](CUK__H old) { return __hadd(old, value); });
}
CUK__YIELDING CUK__H2 atomicAdd(CUK__H2 *at, CUK__H2 value) {
    return cuk__cpu::atomic_update(at, [value](CUK__H2 old) { return __hadd2(old, value); });
}
// clang-format on

#undef CUK__COMPARE
#undef CUK__BASIC
#undef CUK__SATURATED
#undef CUK__FUSED
#undef CUK__BINARY
#undef CUK__UNARY
#undef CUK__IMPLICIT
#undef CUK__NAME
#undef CUK__FORMAT
#undef CUK__H
