// The functions that CUDA rounds only approximately. Each row allows the error that the CUDA C++ Programming Guide's
// "Mathematical Functions" gives, unless a comment says otherwise.
#include <cuComplex.h>

#include "sheet.cuh"

// Brings a finite x below the limit.
template <class Real> __device__ Real below(float limit, Real x) {
    return isfinite(x) ? fmod(x, Real(limit)) : x;
}

// MATH(2, 1, exp, mid) is a row of expf within 2 ulps, or of exp within 1.
#define MATH_OR_WITHIN(float_ulps, double_ulps, absolute, name, ...) \
    if constexpr (sizeof(Real) == sizeof(float))                     \
        NEAR_OR_WITHIN(float_ulps, absolute, name##f(__VA_ARGS__));  \
    else                                                             \
        NEAR_OR_WITHIN(double_ulps, absolute, name(__VA_ARGS__))
#define MATH(float_ulps, double_ulps, ...) MATH_OR_WITHIN(float_ulps, double_ulps, 0, __VA_ARGS__)

// The name without an f also takes and gives a float.
#define OVERLOADED(float_ulps, double_ulps, name, ...)        \
    static_assert(sizeof(name(__VA_ARGS__)) == sizeof(Real)); \
    MATH(float_ulps, double_ulps, name, __VA_ARGS__)

template <class Real> __global__ OUT_OF_LINE void library(sheet to) {
    writer out(to);
    INPUT(any, real<Real>(0));
    INPUT(other, real<Real>(1));
    INPUT(third, real<Real>(2));
    INPUT(mid, real<Real>(0, -3, 4));
    INPUT(large, real<Real>(0, -2, sizeof(Real) == sizeof(float) ? 6 : 9));
    INPUT(unit, real<Real>(0, -4, -1));
    INPUT(positive, dice::wants_edge() ? any : fabs(any));
    INPUT(tail, dice::wants_edge() ? any : fabs(real<Real>(0, sizeof(Real) == sizeof(float) ? -127 : -1023, -1)));

    OVERLOADED(2, 1, rsqrt, positive);
    OVERLOADED(1, 1, cbrt, any);
    OVERLOADED(1, 1, rcbrt, any);
    OVERLOADED(3, 2, hypot, any, other);
    MATH(2, 1, rhypot, any, other);
    MATH(3, 2, norm3d, any, other, third);
    MATH(2, 1, rnorm3d, any, other, third);
    MATH(3, 2, norm4d, any, other, third, mid);
    MATH(2, 1, rnorm4d, any, other, third, mid);
    const Real five[] = {any, other, third, mid, unit};
    MATH(4, 4, norm, 5, five); // CUDA gives these two no bound
    MATH(4, 4, rnorm, 5, five);

    OVERLOADED(2, 1, exp, large);
    OVERLOADED(2, 1, exp2, large);
    OVERLOADED(2, 1, exp10, large);
    OVERLOADED(1, 1, expm1, mid);
    OVERLOADED(1, 1, log, positive);
    OVERLOADED(1, 1, log2, positive);
    OVERLOADED(2, 1, log10, positive);
    OVERLOADED(1, 1, log1p, positive);
    OVERLOADED(4, 2, pow, positive, real<Real>(1, -3, 4));
    OVERLOADED(4, 2, pow, mid, Real(integer<int>(1) % 20));

    OVERLOADED(2, 2, sin, any);
    OVERLOADED(2, 2, cos, any);
    OVERLOADED(4, 2, tan, any);
    OVERLOADED(1, 2, sinpi, any);
    OVERLOADED(1, 2, cospi, any);
    Real sine = 0, cosine = 0;
    sincos(mid, &sine, &cosine);
    NEAR(2, sine);
    NEAR(2, cosine);
    Real sine_pi = 0, cosine_pi = 0;
    sincospi(mid, &sine_pi, &cosine_pi);
    NEAR(sizeof(Real) == sizeof(float) ? 1 : 2, sine_pi);
    NEAR(sizeof(Real) == sizeof(float) ? 1 : 2, cosine_pi);
    OVERLOADED(2, 2, asin, unit);
    OVERLOADED(2, 2, acos, unit);
    OVERLOADED(2, 2, atan, any);
    OVERLOADED(3, 2, atan2, any, other);
    OVERLOADED(3, 2, sinh, large);
    OVERLOADED(2, 1, cosh, large);
    OVERLOADED(2, 1, tanh, mid);
    OVERLOADED(3, 3, asinh, any);
    OVERLOADED(4, 3, acosh, positive);
    OVERLOADED(3, 2, atanh, unit);

    OVERLOADED(2, 2, erf, mid);
    OVERLOADED(4, 5, erfc, mid);
    OVERLOADED(4, 4, erfcx, large);
    OVERLOADED(2, 5, erfinv, unit);
    OVERLOADED(4, 6, erfcinv, 1 + unit);
    OVERLOADED(4, 6, erfcinv, tail);
    OVERLOADED(5, 5, normcdf, mid);
    OVERLOADED(5, 8, normcdfinv, fabs(unit));
    OVERLOADED(5, 8, normcdfinv, tail);
    OVERLOADED(6, 4, lgamma, positive);
    OVERLOADED(6, 4, lgamma, unit);
    OVERLOADED(5, 10, tgamma, large);
    OVERLOADED(6, 6, cyl_bessel_i0, large);
    OVERLOADED(6, 6, cyl_bessel_i1, large);

    const double bessel = sizeof(Real) == sizeof(float) ? 2.2e-6 : 5e-12;
    MATH_OR_WITHIN(9, 7, bessel, j0, large);
    MATH_OR_WITHIN(9, 7, bessel, j1, large);
    MATH_OR_WITHIN(9, 7, bessel, jn, 3, fabs(large) < 1e-30 ? 1 : large); // a GPU gives NaN around 0
    MATH_OR_WITHIN(9, 7, bessel, y0, positive);
    MATH_OR_WITHIN(9, 7, bessel, y1, positive);
    MATH_OR_WITHIN(10, 10, bessel, yn, 3, fabs(large));
    static_assert(sizeof(j0(any)) + sizeof(j1(any)) + sizeof(jn(3, any)) == 3 * sizeof(Real));
    static_assert(sizeof(y0(any)) + sizeof(y1(any)) + sizeof(yn(3, any)) == 3 * sizeof(Real));
}

__global__ OUT_OF_LINE void fast_math(sheet to) {
    writer out(to);
    INPUT(any, real<float>(0));
    INPUT(other, real<float>(1));
    INPUT(positive, dice::wants_edge() ? any : fabsf(any));
    INPUT(small, below(8, real<float>(0, -3, 2)));
    INPUT(angle, below(3.14F, small));

    NEAR(2, __fdividef(any, other));
    NEAR(11, __expf(small));
    NEAR(25, __exp10f(small));
    NEAR_OR_WITHIN(3, 3.6e-7, __logf(positive));
    NEAR_OR_WITHIN(2, 0x1p-22, __log2f(positive));
    NEAR_OR_WITHIN(3, 0x1p-24, __log10f(positive));
    NEAR_OR_WITHIN(0, 3.6e-7, __sinf(angle));
    NEAR_OR_WITHIN(0, 4.2e-7, __cosf(angle));
    float sine = 0, cosine = 0;
    __sincosf(angle, &sine, &cosine);
    NEAR_OR_WITHIN(0, 3.6e-7, sine);
    NEAR_OR_WITHIN(0, 4.2e-7, cosine);
    NEAR(0x1p13, __tanhf(small));
    // CUDA defines these two as a quotient of the sine and cosine above, and as exp2f(y * __log2f(x)).
    NEAR_OR_WITHIN(0, 2e-6, __tanf(below(1, small)));
    NEAR(128, __powf(small, below(2, other)));
}

// CUDA gives no bounds here. A product may or may not be fused with its sum, so the error goes with the operands' size.
#define COMPLEX(f, T, Complex, epsilon)                                                           \
    {                                                                                             \
        INPUT(a##f, real<T>(0, -2, 1));                                                           \
        INPUT(b##f, real<T>(1, -2, 1));                                                           \
        const Complex w = make_##Complex(a##f, b##f);                                             \
        const Complex u = make_##Complex(below(4, a##f), below(4, b##f)), v = {T(1.25), T(-0.7)}; \
        const Complex z = fabs(w.x) + fabs(w.y) > 1e-30 ? w : v; /* neither NaN nor tiny */       \
        EXACT(cuCreal##f(cuCadd##f(w, v)));                                                       \
        EXACT(cuCimag##f(cuCsub##f(w, v)));                                                       \
        EXACT(cuCimag##f(cuConj##f(w)));                                                          \
        NEAR(3, cuCabs##f(z));                                                                    \
        NEAR_OR_WITHIN(0, 16 * (epsilon), cuCmul##f(u, v).x);                                     \
        NEAR_OR_WITHIN(0, 16 * (epsilon), cuCmul##f(u, v).y);                                     \
        NEAR_OR_WITHIN(0, 16 * (epsilon), cuCfma##f(u, v, u).x);                                  \
        NEAR_OR_WITHIN(0, 16 * (epsilon), cuCfma##f(u, v, u).y);                                  \
        NEAR_OR_WITHIN(0, 16 * (epsilon), cuCdiv##f(u, v).x);                                     \
        NEAR_OR_WITHIN(0, 16 * (epsilon), cuCdiv##f(u, v).y);                                     \
        NEAR(4, cuCdiv##f(z, z).x);                                                               \
    }

__global__ OUT_OF_LINE void complex_numbers(sheet to) {
    writer out(to);
    COMPLEX(f, float, cuFloatComplex, 0x1p-23)
    COMPLEX(, double, cuDoubleComplex, 0x1p-52)
    EXACT(cuComplexFloatToDouble(make_cuComplex(1, real<float>(0))).y);
    EXACT(cuComplexDoubleToFloat(make_cuDoubleComplex(1, real<double>(0))).y);
}
