// Conversions between integers and floating-point formats, in each direction of rounding.
#ifndef CUK_CPU_CONVERT_HPP
#define CUK_CPU_CONVERT_HPP

#include "bits.hpp"

namespace cuk__cpu::num {

// The first four are CUDA's suffixes. A value rounded to `odd` can be rounded again, to at least two bits fewer,
// as if it were exact.
enum class rounding { rn, rz, ru, rd, odd };

// Turns the value that is nearest to an exact one into the one that `mode` gives, which is at most a step away.
// `error` is the exact value less the nearest. Only its sign counts, and NaN, as from two infinities, counts as 0.
template <class Bits, class Value> inline Value rerounded(Value nearest, double error, rounding mode) {
    const uint64_t bits = bit_cast<Bits>(nearest), negative = bits >> (8 * sizeof(Bits) - 1), inexact = fabs(error) > 0;
    const uint64_t towards_zero = bits - ((negative ^ bit_cast<uint64_t>(error) >> 63) & inexact);
    if (mode == rounding::odd)
        return bit_cast<Value>(Bits(towards_zero | inexact));
    const bool goes_outwards = inexact && mode == (negative ? rounding::rd : rounding::ru);
    return mode == rounding::rn ? nearest : bit_cast<Value>(Bits(towards_zero + goes_outwards));
}

inline float to_float(double x, rounding mode) {
    return rerounded<uint32_t>(float(x), x - double(float(x)), mode);
}

template <class Integer> inline double to_double(Integer x, rounding mode) {
    const Integer low = x & 0x7ff; // a double holds the other bits exactly
    return sizeof x < 8 ? double(x) : rerounded<uint64_t>(double(x), double(x - low) - double(x) + double(low), mode);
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
