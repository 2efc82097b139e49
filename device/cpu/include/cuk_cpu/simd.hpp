// The intrinsics that treat 32 bits as two or four lanes, and the three-way minima and maxima.
#ifndef CUK_CPU_SIMD_HPP
#define CUK_CPU_SIMD_HPP

#include "integer.hpp"

namespace cuk__cpu::num {

template <class Lane> constexpr int saturated(int x) {
    constexpr int count = 1 << 8 * sizeof(Lane), lowest = Lane(-1) < 0 ? -count / 2 : 0;
    return clamped(x, lowest, lowest + count - 1);
}

constexpr int distance(int a, int b) {
    return a < b ? b - a : a - b;
}

template <class Lane> constexpr unsigned into_lane(int value, int index) {
    return (unsigned(value) & ((1U << 8 * sizeof(Lane)) - 1)) << (8 * sizeof(Lane) * index);
}

template <class Lane> constexpr unsigned summed_distance(unsigned x, unsigned y) {
    int sum = 0;
    for (int i = 0; i < int(4 / sizeof(Lane)); i++)
        sum += distance(lane_of<Lane>(x, i), lane_of<Lane>(y, i));
    return unsigned(sum);
}

} // namespace cuk__cpu::num

// Each lane of the result is an expression of a and b, the lanes of the arguments widened to int.
#define CUK__LANES(name, T, result)                                     \
    CUK__YIELDING unsigned name(unsigned x, unsigned y) {               \
        using namespace cuk__cpu::num;                                  \
        using Lane = T;                                                 \
        unsigned lanes = 0;                                             \
        for (int i = 0; i < int(4 / sizeof(Lane)); i++) {               \
            const int a = lane_of<Lane>(x, i), b = lane_of<Lane>(y, i); \
            lanes |= into_lane<Lane>(result, i);                        \
        }                                                               \
        return lanes;                                                   \
    }

// clang-format off
#define CUK__SIGNED(stem, result) CUK__LANES(stem##2, int16_t, result) CUK__LANES(stem##4, int8_t, result)
#define CUK__UNSIGNED(stem, result) CUK__LANES(stem##2, uint16_t, result) CUK__LANES(stem##4, uint8_t, result)
#define CUK__EITHER(stem, result) CUK__SIGNED(stem##s, result) CUK__UNSIGNED(stem##u, result)
#define CUK__COMPARE(signs, stem, test) signs(__vset##stem, (test) ? 1 : 0) signs(__vcmp##stem, (test) ? -1 : 0)

CUK__UNSIGNED(__vadd, a + b)
CUK__UNSIGNED(__vsub, a - b)
CUK__SIGNED(__vaddss, saturated<Lane>(a + b))
CUK__SIGNED(__vsubss, saturated<Lane>(a - b))
CUK__UNSIGNED(__vaddus, saturated<Lane>(a + b))
CUK__UNSIGNED(__vsubus, saturated<Lane>(a - b))
CUK__UNSIGNED(__vhaddu, (a + b) >> 1)
CUK__EITHER(__vavg, (a + b + (a + b >= 0 ? 1 : 0)) >> 1)
CUK__EITHER(__vabsdiff, cuk__cpu::num::distance(a, b))
CUK__EITHER(__vmax, cuk__cpu::greatest(a, b))
CUK__EITHER(__vmin, cuk__cpu::least(a, b))
CUK__COMPARE(CUK__UNSIGNED, eq, a == b)
CUK__COMPARE(CUK__UNSIGNED, ne, a != b)
CUK__COMPARE(CUK__EITHER, lt, a < b)
CUK__COMPARE(CUK__EITHER, le, a <= b)
CUK__COMPARE(CUK__EITHER, gt, a > b)
CUK__COMPARE(CUK__EITHER, ge, a >= b)

#define CUK__DERIVED(n, Signed, Unsigned)                                                                       \
    CUK__YIELDING unsigned __vneg##n(unsigned x) { return __vsub##n(0, x); }                                    \
    CUK__YIELDING unsigned __vnegss##n(unsigned x) { return __vsubss##n(0, x); }                                \
    CUK__YIELDING unsigned __vabs##n(unsigned x) { return __vabsdiffs##n(x, 0); }                               \
    CUK__YIELDING unsigned __vabsss##n(unsigned x) { return __vmaxs##n(x, __vnegss##n(x)); }                    \
    CUK__YIELDING unsigned __vsads##n(unsigned x, unsigned y) { return cuk__cpu::num::summed_distance<Signed>(x, y); } \
    CUK__YIELDING unsigned __vsadu##n(unsigned x, unsigned y) { return cuk__cpu::num::summed_distance<Unsigned>(x, y); }

CUK__DERIVED(2, int16_t, uint16_t)
CUK__DERIVED(4, int8_t, uint8_t)

#define CUK__WRAPPING_ADD(a, b) (unsigned(a) + unsigned(b))
#define CUK__EXTREME(which, form, T, pick, add)                                                          \
    CUK__YIELDING T __vi##which##3_##form(T a, T b, T c) { return pick(pick(a, b), c); }                 \
    CUK__YIELDING T __viadd##which##_##form(T a, T b, T c) { return pick(T(add(a, b)), c); }
#define CUK__RELU(which, form, T, pick, larger)                                                                     \
    CUK__YIELDING T __vi##which##_##form##_relu(T a, T b) { return larger(pick(a, b), 0); }                         \
    CUK__YIELDING T __vi##which##3_##form##_relu(T a, T b, T c) { return larger(__vi##which##3_##form(a, b, c), 0); } \
    CUK__YIELDING T __viadd##which##_##form##_relu(T a, T b, T c) { return larger(__viadd##which##_##form(a, b, c), 0); }

// The forms that also tell whether the first argument won.
#define CUK__WINNER(name, T, pick) \
    CUK__YIELDING T name(T a, T b, bool *first) { *first = pick(a, b) == a; return pick(a, b); }
#define CUK__WINNERS(name, pick)                                                      \
    CUK__YIELDING unsigned name(unsigned a, unsigned b, bool *first_high, bool *first_low) { \
        const unsigned winners = pick(a, b);                                          \
        *first_high = (winners ^ a) >> 16 == 0;                                       \
        *first_low = (winners ^ a) << 16 == 0;                                        \
        return winners;                                                               \
    }

#define CUK__EXTREMES(which, pick)                                     \
    CUK__EXTREME(which, s32, int, pick, CUK__WRAPPING_ADD)             \
    CUK__EXTREME(which, u32, unsigned, pick, CUK__WRAPPING_ADD)        \
    CUK__EXTREME(which, s16x2, unsigned, __v##which##s2, __vadd2)      \
    CUK__EXTREME(which, u16x2, unsigned, __v##which##u2, __vadd2)      \
    CUK__RELU(which, s32, int, pick, cuk__cpu::greatest)               \
    CUK__RELU(which, s16x2, unsigned, __v##which##s2, __vmaxs2)        \
    CUK__WINNER(__vib##which##_s32, int, pick)                         \
    CUK__WINNER(__vib##which##_u32, unsigned, pick)                    \
    CUK__WINNERS(__vib##which##_s16x2, __v##which##s2)                 \
    CUK__WINNERS(__vib##which##_u16x2, __v##which##u2)

CUK__EXTREMES(max, cuk__cpu::greatest)
CUK__EXTREMES(min, cuk__cpu::least)
// clang-format on

#undef CUK__EXTREMES
#undef CUK__WINNERS
#undef CUK__WINNER
#undef CUK__RELU
#undef CUK__EXTREME
#undef CUK__WRAPPING_ADD
#undef CUK__DERIVED
#undef CUK__COMPARE
#undef CUK__EITHER
#undef CUK__UNSIGNED
#undef CUK__SIGNED
#undef CUK__LANES

#endif
