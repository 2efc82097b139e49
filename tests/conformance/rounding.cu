// Conversions, and the floating-point operations that have one right answer.
#include "sheet.cuh"

__global__ OUT_OF_LINE void conversions(sheet to) {
    writer out(to);
    INPUT(x, real<float>(0));
    INPUT(d, real<double>(0));
    INPUT(a, integer<unsigned>(0));
    INPUT(b, integer<unsigned>(1));
    INPUT(p, integer<unsigned long long>(0));
    const int i = int(a);
    const long long m = int64_t(p);

#define INTEGER(stem, value)           \
    EACH_ROUNDING(__float2##stem, x);  \
    EACH_ROUNDING(__double2##stem, d); \
    EACH_ROUNDING(__##stem##2float, value)
    INTEGER(int, i);
    INTEGER(uint, a);
    INTEGER(ll, m);
    INTEGER(ull, p);
    EACH_ROUNDING(__double2float, d);
    EACH_ROUNDING(__ll2double, m);
    EACH_ROUNDING(__ull2double, p);
    EXACT(__int2double_rn(i));
    EXACT(__uint2double_rn(a));
    EXACT(float(d));
    EXACT(float(p));
    EXACT(double(p));

    EXACT(__float_as_int(x));
    EXACT(__float_as_uint(x));
    EXACT(__int_as_float(i));
    EXACT(__uint_as_float(a));
    EXACT(__double_as_longlong(d));
    EXACT(__longlong_as_double(m));
    EXACT(__double2hiint(d));
    EXACT(__double2loint(d));
    EXACT(__hiloint2double(i, int(b)));
}

// What C leaves open is left out: the exponent of an infinity or a NaN, a quotient's high bits, an integer that
// overflows.
#define EXACT_LIBRARY(f, T)                               \
    EXACT(x + y);                                         \
    EXACT(x - y);                                         \
    EXACT((x * y));                                       \
    EXACT(x / y);                                         \
    EXACT(sqrt##f(x));                                    \
    EXACT(fma##f(x, y, z));                               \
    EXACT(fma##f(x, y, -product));                        \
    EXACT(fdivide##f(x, y));                              \
    EXACT(fabs##f(x));                                    \
    EXACT(abs(x));                                        \
    EXACT(copysign##f(x, y));                             \
    EXACT(nextafter##f(x, y));                            \
    EXACT(fdim##f(x, y));                                 \
    EXACT(fmin##f(x, y));                                 \
    EXACT(fmax##f(x, y));                                 \
    EXACT(min(x, y));                                     \
    EXACT(max(x, y));                                     \
    EXACT(ceil##f(x));                                    \
    EXACT(floor##f(x));                                   \
    EXACT(trunc##f(x));                                   \
    EXACT(round##f(x));                                   \
    EXACT(rint##f(x));                                    \
    EXACT(nearbyint##f(x));                               \
    EXACT(fabs(x) < 1e18 ? llrint##f(x) : 0);             \
    EXACT(fabs(x) < 1e18 ? llround##f(x) : 0);            \
    EXACT(fabs(x) < 1e9 ? int(lrint##f(x)) : 0);          \
    EXACT(fabs(x) < 1e9 ? int(lround##f(x)) : 0);         \
    EXACT(fmod##f(x, y));                                 \
    EXACT(remainder##f(x, y));                            \
    EXACT(ldexp##f(x, n));                                \
    EXACT(scalbn##f(x, n));                               \
    EXACT(scalbln##f(x, long(n)));                        \
    EXACT(logb##f(x));                                    \
    EXACT(isfinite(x) && x != 0 ? ilogb##f(x) : 0);       \
    EXACT(nan##f(""));                                    \
    EXACT(bool(isfinite(x)));                             \
    EXACT(bool(isnan(x)));                                \
    EXACT(bool(isinf(x)));                                \
    EXACT(bool(signbit(x)));                              \
    int quotient = 0, exponent = 0;                       \
    T whole = 0;                                          \
    EXACT(remquo##f(x, y, &quotient));                    \
    EXACT(isfinite(x) && fabs(y) > 0 ? quotient % 8 : 0); \
    EXACT(frexp##f(x, &exponent));                        \
    EXACT(isfinite(x) ? exponent : 0);                    \
    EXACT(modf##f(x, &whole));                            \
    EXACT(whole)

// The last two rows would change if the compiler fused the product with the sum.
#define DIRECTED(prefix, fused)           \
    EACH_ROUNDING(prefix##add, x, y);     \
    EACH_ROUNDING(prefix##sub, x, y);     \
    EACH_ROUNDING(prefix##mul, x, y);     \
    EACH_ROUNDING(prefix##div, x, y);     \
    EACH_ROUNDING(prefix##rcp, x);        \
    EACH_ROUNDING(prefix##sqrt, x);       \
    EACH_ROUNDING(fused, x, y, z);        \
    EACH_ROUNDING(fused, x, y, -product); \
    EXACT(prefix##mul_rn(x, z) + y);      \
    EXACT(prefix##add_rn(y *z, x))

__global__ OUT_OF_LINE void exact_float(sheet to) {
    writer out(to);
    INPUT(x, real<float>(0));
    INPUT(y, real<float>(1));
    INPUT(z, real<float>(2));
    INPUT(n, integer<int>(1) % 300);
    INPUT(product, __fmul_rn(x, y));
    EXACT_LIBRARY(f, float);
    DIRECTED(__f, __fmaf);
    EACH_ROUNDING(__fmaf_ieee, x, y, z);
    EXACT(__frsqrt_rn(x));
    EXACT(__saturatef(x));
    EXACT(fmin(x, y));
    EXACT(fmax(x, y));
    EXACT(min(double(x), y));
    EXACT(max(x, double(y)));
}

__global__ OUT_OF_LINE void exact_double(sheet to) {
    writer out(to);
    INPUT(x, real<double>(0));
    INPUT(y, real<double>(1));
    INPUT(z, real<double>(2));
    INPUT(n, integer<int>(1) % 2200);
    INPUT(product, __dmul_rn(x, y));
    EXACT_LIBRARY(, double);
    DIRECTED(__d, __fma);
}
