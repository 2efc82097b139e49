// The arithmetic of the two 16-bit floating-point formats, on their bits.
#ifndef CUK_CPU_NARROW_HPP
#define CUK_CPU_NARROW_HPP

#include <type_traits>

#include <cpu/prelude.hpp>
#include <cudakernels/detail/macros.h>

// From the scalar type CUK__H, such as __half: __half2, __half_raw and __half2_raw.
#define CUK__H2 CUK__PASTE(CUK__H, 2)
#define CUK__RAW CUK__PASTE(CUK__H, _raw)
#define CUK__RAW2 CUK__PASTE(CUK__H2, _raw)

namespace cuk__cpu::num {

template <int ExponentBits> struct narrow {
    static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
    static constexpr uint32_t sign = 0x8000, nan = sign - 1, infinity = sign - (sign >> ExponentBits);

    // With selections in place of branches, so that a loop of them vectorises.
    template <class Real> static unsigned short nearest(Real x) {
        using Bits = std::conditional_t<sizeof x == 4, uint32_t, uint64_t>;
        constexpr int width = 8 * sizeof x, fraction = width == 32 ? 23 : 52, wide_bias = width == 32 ? 127 : 1023;
        constexpr int excess = fraction - (15 - ExponentBits);
        constexpr Bits rebias = Bits(wide_bias - bias) << fraction, least_normal = rebias + (Bits(1) << fraction);
        const Bits bits = bit_cast<Bits>(x), size = bits << 1 >> 1;
        const Bits below_half = (Bits(1) << (excess - 1)) - 1, odd = size >> excess & 1;
        Bits rounded = least<Bits>((size - rebias + below_half + odd) >> excess, infinity);
        if constexpr (rebias != 0) {
            // This sum's last place is the smallest subnormal, so the addition does the rounding.
            constexpr Bits anchor = least_normal + (Bits(excess) << fraction);
            const Bits subnormal = bit_cast<Bits>(bit_cast<Real>(size) + bit_cast<Real>(anchor)) - anchor;
            const Bits is_subnormal = 0 - Bits(size < least_normal);
            rounded = (subnormal & is_subnormal) | (rounded & ~is_subnormal);
        }
        // NOLINTNEXTLINE(misc-redundant-expression): NaN
        return uint16_t(x != x ? nan : rounded | (bits >> (width - 16) & sign));
    }

    static float decode(unsigned short bits) {
        if constexpr (ExponentBits == 8) {
            return bit_cast<float>(uint32_t(bits) << 16);
        } else {
            const uint32_t magnitude = bits & nan, sign_bit = uint32_t(bits & sign) << 16;
            // Subnormals go by way of an integer: arithmetic on a subnormal float is slow.
            const uint32_t subnormal = bit_cast<uint32_t>(float(int(magnitude)) * 0x1p-24F);
            const uint32_t normal = (magnitude << 13) + (uint32_t(127 - bias) << 23);
            const uint32_t is_subnormal = 0 - uint32_t(magnitude < 0x400);
            const uint32_t special = magnitude > infinity ? 0x7fffffff : magnitude == infinity ? 0x7f800000 : 0;
            return bit_cast<float>(sign_bit | special | (subnormal & is_subnormal) | (normal & ~is_subnormal));
        }
    }
};

// a * b + c rounded to odd, for arguments so short that the product is exact.
inline double fused_to_odd(double a, double b, double c) {
    const extended sum = plus({a * b, 0}, {c, 0});
    return rerounded<uint64_t>(sum.high, sum.low, rounding::odd);
}

} // namespace cuk__cpu::num

// clang-format off
#define CUK__ASSIGNS(T, op, assign, name)                                           \
    CUK__YIELDING T operator op(const T &a, const T &b) { return name(a, b); }      \
    CUK__YIELDING T &operator assign(T &a, const T &b) { return a = name(a, b); }
#define CUK__STEP(T, op, name, one)                                                 \
    CUK__YIELDING T &operator op(T &a) { return a = name(a, one); }                 \
    CUK__YIELDING T operator op(T &a, int) { const T before = a; op a; return before; }
#define CUK__RELATION(T, op, name) CUK__YIELDING bool operator op(const T &a, const T &b) { return name(a, b); }

// n is empty for the scalar and 2 for the pair; relations start with __h or __hb.
#define CUK__ALL_OPERATORS(T, n, relation, one)                   \
    CUK__ASSIGNS(T, +, +=, __hadd##n)                             \
    CUK__ASSIGNS(T, -, -=, __hsub##n)                             \
    CUK__ASSIGNS(T, *, *=, __hmul##n)                             \
    CUK__ASSIGNS(T, /, /=, __h##n##div)                           \
    CUK__STEP(T, ++, __hadd##n, one)                              \
    CUK__STEP(T, --, __hsub##n, one)                              \
    CUK__RELATION(T, ==, relation##eq##n)                         \
    CUK__RELATION(T, !=, relation##neu##n)                        \
    CUK__RELATION(T, <, relation##lt##n)                          \
    CUK__RELATION(T, <=, relation##le##n)                         \
    CUK__RELATION(T, >, relation##gt##n)                          \
    CUK__RELATION(T, >=, relation##ge##n)                         \
    CUK__YIELDING T operator+(const T &a) { return a; }           \
    CUK__YIELDING T operator-(const T &a) { return __hneg##n(a); }
// clang-format on

#endif
