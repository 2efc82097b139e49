// The functions that C's math library lacks or has too roughly, in double precision. math.hpp gives them their names.
// They are templates only so that a source pays for those it calls.
#ifndef CUK_CPU_SPECIAL_HPP
#define CUK_CPU_SPECIAL_HPP

#include "directed.hpp"

namespace cuk__cpu::num {

// The unevaluated sum high + low, for steps that need more than 53 bits.
struct extended {
    double high, low;
    double rounded() const { return high + low; }
};

constexpr extended pi = {3.141592653589793, 1.2246467991473532e-16};
constexpr extended root_half = {0.7071067811865476, -4.833646656726457e-17};
constexpr double over_root_pi = 0.5641895835477563;

inline extended times(extended a, double b) {
    const double high = unfused(a.high * b);
    return {high, fma(a.high, b, -high) + a.low * b};
}

inline extended over(extended a, double b) {
    const double high = a.high / b;
    return {high, (fma(-high, b, a.high) + a.low) / b};
}

inline extended plus(extended a, extended b) {
    const double high = a.high + b.high, from_b = high - a.high;
    return {high, (a.high - (high - from_b)) + (b.high - from_b) + (a.low + b.low)};
}

CUK__YIELDING double cube_root(double x) {
    const double y = cbrt(x);
    if (y == 0 || !isfinite(y))
        return y;
    const double scale = fabs(y) < 1 ? 0x1p60 : 0x1p-60; // keeps the cube from either end of the range
    const double root = y * scale, target = x * (scale * scale * scale);
    const extended cube = times(times({root, 0}, root), root);
    return y + y * ((target - cube.high - cube.low) / (3 * target));
}

CUK__YIELDING double hyperbolic_tangent(double x) {
    if (fabs(x) < 0.55) { // Lambert's continued fraction, which ends as x / (1 + x * x * q / p)
        double p = 19, q = 1;
        for (int k = 17; k > 1; k -= 2) {
            const double next = k * p + x * x * q;
            q = p;
            p = next;
        }
        return copysign(x - x * (x * x * q / (p + x * x * q)), x);
    }
    if (fabs(x) > 20)
        return copysign(1.0, x);
    const extended sum = plus({exp(2 * fabs(x)), 0}, {1, 0}), part = over({-2, 0}, sum.high);
    return copysign(plus({1, 0}, {part.high, part.low - part.high * sum.low / sum.high}).rounded(), x);
}

CUK__YIELDING double reciprocal_cube_root(double x) {
    const double y = 1 / cbrt(x);
    if (y == 0 || !isfinite(y))
        return y;
    const extended nearly_one = times(times(times({x, 0}, y), y), y);
    return y + y * ((1 - nearly_one.high - nearly_one.low) / 3);
}

// The Euclidean length or its reciprocal, with no overflow on the way. An infinity wins over a NaN.
template <class Real> inline Real length(int count, const Real *v, bool reciprocal) {
    double largest = 0, rough = 0;
    for (int i = 0; i < count; i++) {
        largest = greatest(largest, fabs(double(v[i])));
        rough += double(v[i]) * double(v[i]);
    }
    if (isinf(largest))
        return Real(reciprocal ? 0 : largest);
    if (sizeof(Real) < sizeof(double) || largest == 0)
        return Real(reciprocal ? 1 / sqrt(rough) : sqrt(rough));

    const int exponent = ilogb(largest);
    extended sum = {0, 0};
    for (int i = 0; i < count; i++) {
        const double scaled = scalbn(double(v[i]), -exponent);
        sum = plus(sum, times({scaled, 0}, scaled));
    }
    const double root = sqrt(sum.high), rest = (fma(-root, root, sum.high) + sum.low) / (2 * root);
    if (!reciprocal)
        return Real(scalbn(root + rest, exponent));
    const extended inverse = over({1, 0}, root);
    return Real(scalbn(inverse.high + (inverse.low - inverse.high * rest / root), -exponent));
}

// sin(pi * x + quarters * pi / 2), where a zero is positive.
CUK__YIELDING double turned_sine(double x, int quarters) {
    if (!isfinite(x))
        return x - x;
    const double within_turn = x - 2 * trunc(x / 2), nearest = rint(2 * within_turn);
    const extended angle = times(pi, within_turn - nearest / 2);
    const double s = sin(angle.high), c = cos(angle.high);
    quarters += int(nearest) + 4;
    const double value = quarters & 1 ? c - s * angle.low : s + c * angle.low;
    return quarters & 2 ? 0 - value : value + 0;
}

CUK__YIELDING double sine_of_pi_times(double x) {
    const double value = turned_sine(x, 0);
    return value == 0 ? copysign(0.0, x) : value;
}

CUK__YIELDING double scaled_erfc(double x) {
    if (x > 26) { // erfc is about to underflow, and the asymptotic series is already exact
        double sum = 1;
        for (int k = 15; k > 0; k -= 2)
            sum = 1 - sum * k / (2 * x * x);
        return sum * over_root_pi / x;
    }
    const extended square = times({x, 0}, x);
    const double value = exp(square.high) * erfc(x);
    return isinf(value) ? value : value + value * square.low;
}

// The inverse of erf on [-0.5, 0.5], by Halley's method from the start of its series.
CUK__YIELDING double central_erf_inverse(double y) {
    const double t = y * (0.5 / over_root_pi);
    double x = t * (1 + t * t * (1.0 / 3 + t * t * (7.0 / 30)));
    for (int i = 0; i < 2 && fabs(y) > 1e-9; i++) {
        const double step = (erf(x) - y) * exp(x * x) * (0.5 / over_root_pi);
        x -= step / (1 + x * step);
    }
    return x;
}

// The inverse of erfc on [0, 0.5], by Halley's method on its logarithm, which is nearly a parabola.
CUK__YIELDING double tail_erfc_inverse(double y) {
    const double t = -log(y);
    if (!isfinite(t))
        return t;
    double x = sqrt(t - log(pi.high * t) / 2);
    for (int i = 0; i < 3; i++) {
        const double scaled = scaled_erfc(x), slope = 2 * over_root_pi / scaled;
        const double step = (y > 1e-290 ? log1p((erfc(x) - y) / y) : log(scaled) + fma(-x, x, t)) / slope;
        x += step / (1 + step * (slope / 2 - x));
    }
    return x;
}

CUK__YIELDING double erf_inverse(double y) {
    return fabs(y) <= 0.5 ? central_erf_inverse(y) : copysign(tail_erfc_inverse(1 - fabs(y)), y);
}

CUK__YIELDING double erfc_inverse(double y) {
    return y < 0.5 ? tail_erfc_inverse(y) : erf_inverse(1 - y);
}

CUK__YIELDING double normal_cdf(double x) {
    if (fabs(x) > 40)
        return x > 0 ? 1 : 0;
    const extended z = times(root_half, -x);
    return erfc(z.high) / 2 - z.low * over_root_pi * exp(-z.high * z.high);
}

CUK__YIELDING double normal_cdf_inverse(double p) {
    const double z = erfc_inverse(2 * p);
    return isinf(z) ? -z : 0 - times(root_half, 2 * z).rounded();
}

// The modified Bessel function of order 0 or 1.
CUK__YIELDING double bessel_i(int order, double x) {
    const double size = fabs(x), sign = order ? copysign(1.0, x) : 1;
    if (!(size < 720))
        return sign * size * HUGE_VAL;
    if (size < 25) {
        extended term = {order ? size / 2 : 1, 0}, sum = term;
        for (int k = 1; term.high > sum.high * 1e-18; k++) {
            term = over(times(times(term, size), size), 4.0 * k * (k + order));
            sum = plus(sum, term);
        }
        return sign * sum.rounded();
    }
    double sum = 1;
    for (int k = 24; k > 0; k--)
        sum = 1 + sum * ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * size);
    const double half_growth = exp(size / 2); // exp(size) overflows before the result does
    return sign * (half_growth * sum / sqrt(times(pi, 2 * size).rounded())) * half_growth;
}

} // namespace cuk__cpu::num

#endif
