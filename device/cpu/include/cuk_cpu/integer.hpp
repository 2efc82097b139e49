// Integer and bit intrinsics, and casts of bits.
#ifndef CUK_CPU_INTEGER_HPP
#define CUK_CPU_INTEGER_HPP

#include "../vector_types.h"
#include "bits.hpp"

// clang-format off
CUK__YIELDING int __float_as_int(float x) { return cuk__cpu::bit_cast<int>(x); }
CUK__YIELDING unsigned __float_as_uint(float x) { return cuk__cpu::bit_cast<unsigned>(x); }
CUK__YIELDING float __int_as_float(int x) { return cuk__cpu::bit_cast<float>(x); }
CUK__YIELDING float __uint_as_float(unsigned x) { return cuk__cpu::bit_cast<float>(x); }
CUK__YIELDING long long __double_as_longlong(double x) { return cuk__cpu::bit_cast<long long>(x); }
CUK__YIELDING double __longlong_as_double(long long x) { return cuk__cpu::bit_cast<double>(x); }
CUK__YIELDING int __double2hiint(double x) { return int(cuk__cpu::bit_cast<uint64_t>(x) >> 32); }
CUK__YIELDING int __double2loint(double x) { return int(cuk__cpu::bit_cast<uint64_t>(x)); }
// clang-format on

namespace cuk__cpu::num {

constexpr uint64_t joined(unsigned high, unsigned low) {
    return uint64_t(high) << 32 | low;
}

// Exchanges the bits under the mask with those `distance` above them.
constexpr uint64_t swapped(uint64_t x, uint64_t mask, int distance) {
    return (x & mask) << distance | (x >> distance & mask);
}

// The 32 bits of x as an array of Lane, lowest first.
template <class Lane> constexpr int lane_of(unsigned x, int index) {
    return Lane(x >> (8 * sizeof(Lane) * index));
}

// The sum of c and the products of all the lanes of a with those of b from `first` on.
template <class A, class B> constexpr unsigned dot(unsigned a, unsigned b, int first, unsigned c) {
    for (int i = 0; i < int(4 / sizeof(A)); i++)
        c += unsigned(lane_of<A>(a, i) * lane_of<B>(b, first + i));
    return c;
}

} // namespace cuk__cpu::num

CUK__YIELDING double __hiloint2double(int high, int low) {
    return cuk__cpu::bit_cast<double>(cuk__cpu::num::joined(unsigned(high), unsigned(low)));
}

CUK__YIELDING int __clzll(long long x) {
#ifdef CUK__MSVC
    unsigned long top;
    return _BitScanReverse64(&top, uint64_t(x)) ? 63 - int(top) : 64;
#else
    return x ? __builtin_clzll(uint64_t(x)) : 64;
#endif
}

CUK__YIELDING int __popcll(unsigned long long x) {
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    return int(((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

CUK__YIELDING unsigned long long __nv_bswap64(unsigned long long x) {
    using cuk__cpu::num::swapped;
    return swapped(swapped(swapped(x, 0x00ff00ff00ff00ff, 8), 0x0000ffff0000ffff, 16), 0xffffffff, 32);
}

CUK__YIELDING unsigned long long __brevll(unsigned long long x) {
    using cuk__cpu::num::swapped;
    return __nv_bswap64(
        swapped(swapped(swapped(x, 0x5555555555555555, 1), 0x3333333333333333, 2), 0x0f0f0f0f0f0f0f0f, 4));
}

// clang-format off
CUK__YIELDING int __popc(unsigned x) { return __popcll(x); }
CUK__YIELDING unsigned __nv_bswap32(unsigned x) { return unsigned(__nv_bswap64(x) >> 32); }
CUK__YIELDING unsigned short __nv_bswap16(unsigned short x) { return uint16_t(x << 8 | x >> 8); }
CUK__YIELDING unsigned __brev(unsigned x) { return unsigned(__brevll(x) >> 32); }
CUK__YIELDING int __clz(int x) { return __clzll(unsigned(x)) - 32; }
CUK__YIELDING int __ffsll(long long x) { return 64 - __clzll(int64_t(uint64_t(x) & (0 - uint64_t(x)))); }
CUK__YIELDING int __ffs(int x) { return __ffsll(x); }

CUK__YIELDING int __hadd(int x, int y) { return int((int64_t(x) + y) >> 1); }
CUK__YIELDING int __rhadd(int x, int y) { return int((int64_t(x) + y + 1) >> 1); }
CUK__YIELDING unsigned __uhadd(unsigned x, unsigned y) { return unsigned((uint64_t(x) + y) >> 1); }
CUK__YIELDING unsigned __urhadd(unsigned x, unsigned y) { return unsigned((uint64_t(x) + y + 1) >> 1); }
CUK__YIELDING unsigned __usad(unsigned x, unsigned y, unsigned z) { return (x < y ? y - x : x - y) + z; }
CUK__YIELDING unsigned __sad(int x, int y, unsigned z) { return unsigned(x < y ? int64_t(y) - x : int64_t(x) - y) + z; }

CUK__YIELDING int __mul24(int x, int y) { return int(int64_t(int(unsigned(x) << 8) >> 8) * (int(unsigned(y) << 8) >> 8)); }
CUK__YIELDING unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
CUK__YIELDING int __mulhi(int x, int y) { return int(int64_t(x) * y >> 32); }
CUK__YIELDING unsigned __umulhi(unsigned x, unsigned y) { return unsigned(uint64_t(x) * y >> 32); }
// clang-format on

CUK__YIELDING unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
#ifdef CUK__MSVC
    return __umulh(x, y);
#else
    __extension__ using wide = unsigned __int128;
    return uint64_t(wide(x) * y >> 64);
#endif
}

CUK__YIELDING long long __mul64hi(long long x, long long y) {
    const uint64_t a = uint64_t(x), b = uint64_t(y);
    return int64_t(__umul64hi(a, b) - (x < 0 ? b : 0) - (y < 0 ? a : 0));
}

CUK__YIELDING unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    const uint64_t bytes = cuk__cpu::num::joined(y, x);
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

// The position of the offset-th set bit, counting from base upwards, or downwards for a negative offset.
CUK__YIELDING unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0)
        return base < 32 && (mask >> base & 1) ? base : ~0U;
    const int step = offset < 0 ? -1 : 1;
    for (unsigned bit = base; bit < 32; bit += unsigned(step)) {
        if (mask >> bit & 1)
            offset -= step;
        if (offset == 0)
            return bit;
    }
    return ~0U;
}

CUK__YIELDING unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return unsigned(cuk__cpu::num::joined(high, low) << cuk__cpu::least(shift, 32U) >> 32);
}
CUK__YIELDING unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return unsigned(cuk__cpu::num::joined(high, low) >> cuk__cpu::least(shift, 32U));
}
CUK__YIELDING unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_lc(low, high, shift & 31);
}
CUK__YIELDING unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_rc(low, high, shift & 31);
}

// Each dot product takes packed integers or vectors.
#define CUK__DOT(name, T, A, VectorA, B, VectorB, first)                                  \
    CUK__YIELDING T name(T a, T b, T c) {                                                 \
        return T(cuk__cpu::num::dot<A, B>(unsigned(a), unsigned(b), first, unsigned(c))); \
    }                                                                                     \
    CUK__YIELDING T name(VectorA a, VectorB b, T c) {                                     \
        return name(cuk__cpu::bit_cast<T>(a), cuk__cpu::bit_cast<T>(b), c);               \
    }
CUK__DOT(__dp4a, int, int8_t, char4, int8_t, char4, 0)
CUK__DOT(__dp4a, unsigned, uint8_t, uchar4, uint8_t, uchar4, 0)
CUK__DOT(__dp2a_lo, int, int16_t, short2, int8_t, char4, 0)
CUK__DOT(__dp2a_lo, unsigned, uint16_t, ushort2, uint8_t, uchar4, 0)
CUK__DOT(__dp2a_hi, int, int16_t, short2, int8_t, char4, 2)
CUK__DOT(__dp2a_hi, unsigned, uint16_t, ushort2, uint8_t, uchar4, 2)
#undef CUK__DOT

#endif
