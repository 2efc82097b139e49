// The arithmetic of the two 16-bit floating-point formats, on their bits.
#ifndef CUK_CPU_NARROW_HPP
#define CUK_CPU_NARROW_HPP

#include "values.hpp"

namespace cuk__cpu::num {

template <int ExponentBits> struct narrow : format<ExponentBits, 15 - ExponentBits> {
    using base = format<ExponentBits, 15 - ExponentBits>;

    static float decode(unsigned short bits) {
        if constexpr (ExponentBits == 8) {
            return bit_cast<float>(uint32_t(bits) << 16);
        } else {
            const uint32_t magnitude = bits & base::nan, sign_bit = uint32_t(bits & base::sign) << 16;
            if (magnitude >= base::infinity)
                return bit_cast<float>(magnitude == base::infinity ? sign_bit | 0x7f800000 : 0x7fffffff);
            // Subnormals go by way of an integer: arithmetic on a subnormal float is slow.
            const uint32_t subnormal = bit_cast<uint32_t>(float(int(magnitude)) * 0x1p-24F);
            const uint32_t normal = (magnitude << 13) + (uint32_t(127 - base::bias) << 23);
            return bit_cast<float>(sign_bit | (magnitude < 0x400 ? subnormal : normal));
        }
    }
};

// a * b + c rounded to odd, for arguments so short that the product is exact.
inline double fused_to_odd(double a, double b, double c) {
    const extended sum = plus({a * b, 0}, {c, 0});
    if (sum.low == 0 || !isfinite(sum.high))
        return sum.high;
    const bool overshot = (sum.low < 0) != (sum.high < 0);
    return bit_cast<double>((bit_cast<uint64_t>(sum.high) - overshot) | 1);
}

} // namespace cuk__cpu::num

#endif
