// Conversions between integers and floating-point formats, in each direction of rounding.
#ifndef CUK_CPU_CONVERT_HPP
#define CUK_CPU_CONVERT_HPP

#include "integer.hpp"

namespace cuk__cpu::num {

// The first four are CUDA's suffixes. A value rounded to `odd` can be rounded again, to at least two bits fewer,
// as if it were exact.
enum class rounding { rn, rz, ru, rd, odd };

// Drops the lowest `count` bits, at most 63, of a magnitude.
inline uint64_t shortened(uint64_t magnitude, int count, bool negative, rounding mode) {
    const uint64_t kept = magnitude >> count, unit = uint64_t(1) << count, twice_lost = (magnitude & (unit - 1)) * 2;
    if (mode == rounding::rn)
        return kept + (twice_lost + (kept & 1) > unit && count > 0);
    if (mode == rounding::odd)
        return kept | uint64_t(twice_lost != 0);
    return kept + (twice_lost != 0 && mode == (negative ? rounding::rd : rounding::ru));
}

// An IEEE 754 format narrower than double.
template <int ExponentBits, int FractionBits> struct format {
    static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
    static constexpr uint32_t sign = 1U << (ExponentBits + FractionBits);
    static constexpr uint32_t infinity = sign - (1U << FractionBits);
    static constexpr uint32_t nan = sign - 1;

    static uint32_t encode(double x, rounding mode) {
        const uint64_t bits = bit_cast<uint64_t>(x), implicit = uint64_t(1) << 52;
        const bool negative = bits >> 63;
        const uint32_t sign_bit = negative ? sign : 0;
        const int stored = int(bits >> 52 & 0x7ff);
        if (stored == 0x7ff)
            return bits << 12 ? nan : sign_bit | infinity;

        const int exponent = stored - 1023 + bias, normal = greatest(exponent, 1);
        const int excess = least(52 - FractionBits + normal - exponent, 63);
        const uint64_t significand = (bits & (implicit - 1)) | (stored ? implicit : 0);
        // The leading bit, and a carry out of it, add themselves to the exponent.
        const uint64_t magnitude =
            (uint64_t(normal - 1) << FractionBits) + shortened(significand, excess, negative, mode);
        const bool may_overflow = mode == rounding::rn || mode == (negative ? rounding::rd : rounding::ru);
        return sign_bit | uint32_t(least<uint64_t>(magnitude, may_overflow ? infinity : infinity - 1));
    }
};

inline float to_float(double x, rounding mode) {
    return mode == rounding::rn ? float(x) : bit_cast<float>(format<8, 23>::encode(x, mode));
}

template <class Integer> inline double to_double(Integer x, rounding mode) {
    if (sizeof x < 8 || mode == rounding::rn)
        return double(x);
    const bool negative = x < Integer(1) && x != 0;
    const uint64_t magnitude = negative ? 0 - uint64_t(x) : uint64_t(x);
    const int excess = greatest(11 - leading_zeros(magnitude), 0);
    const double rounded = double(shortened(magnitude, excess, negative, mode)) * double(1 << excess);
    return negative ? -rounded : rounded;
}

// Saturates. A GPU turns NaN into the lone top bit where either type has 64 bits, and otherwise into zero.
template <class Integer, class Real> inline Integer to_integer(Real x, rounding mode) {
    constexpr uint64_t top_bit = uint64_t(1) << (8 * sizeof(Integer) - 1);
    constexpr bool is_signed = Integer(-1) < Integer(1);
    constexpr Real low = is_signed ? -Real(top_bit) : 0, past_high = Real(top_bit) * (is_signed ? 1 : 2);
    if (x != x) // NOLINT(misc-redundant-expression): NaN
        return sizeof(Integer) == 8 || sizeof(Real) == 8 ? Integer(top_bit) : Integer(0);
    x = mode == rounding::rn ? rint(x) : mode == rounding::ru ? ceil(x) : mode == rounding::rd ? floor(x) : x;
    if (x >= past_high)
        return Integer(is_signed ? top_bit - 1 : top_bit - 1 + top_bit);
    return Integer(greatest(x, low));
}

} // namespace cuk__cpu::num

// clang-format off
#define CUK__CONVERT(name, mode, To, From, result)   \
    CUK__YIELDING To name##_##mode(From x) {         \
        using namespace cuk__cpu::num;               \
        constexpr rounding how = rounding::mode;     \
        return result;                               \
    }

// CUK__CONVERSIONS(__float2int, int, float, ...) defines __float2int_rn, _rz, _ru and _rd from an expression of x and how.
#define CUK__CONVERSIONS(name, To, From, result) \
    CUK__CONVERT(name, rn, To, From, result) CUK__CONVERT(name, rz, To, From, result) \
    CUK__CONVERT(name, ru, To, From, result) CUK__CONVERT(name, rd, To, From, result)

#define CUK__INTEGER(stem, T)                                      \
    CUK__CONVERSIONS(__float2##stem, T, float, to_integer<T>(x, how))   \
    CUK__CONVERSIONS(__double2##stem, T, double, to_integer<T>(x, how)) \
    CUK__CONVERSIONS(__##stem##2float, float, T, how == rounding::rn ? float(x) : to_float(to_double(x, rounding::odd), how))

CUK__INTEGER(int, int)
CUK__INTEGER(uint, unsigned)
CUK__INTEGER(ll, long long)
CUK__INTEGER(ull, unsigned long long)
#undef CUK__INTEGER

CUK__CONVERSIONS(__double2float, float, double, to_float(x, how))
CUK__CONVERSIONS(__ll2double, double, long long, to_double(x, how))
CUK__CONVERSIONS(__ull2double, double, unsigned long long, to_double(x, how))
CUK__YIELDING double __int2double_rn(int x) { return x; }
CUK__YIELDING double __uint2double_rn(unsigned x) { return x; }
// clang-format on

#endif
