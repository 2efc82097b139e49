// min and max, and fmin and fmax as a GPU has them.
#ifndef CUK_CPU_MINMAX_HPP
#define CUK_CPU_MINMAX_HPP

#include "bits.hpp"

namespace cuk__cpu::num {

// A NaN loses, and -0 is below +0. Every step is a selection, so that a loop of them vectorises.
template <class Bits, class Real> inline Real smaller(Real a, Real b) {
    const Bits one_way = bit_cast<Bits>(b < a ? b : a), tie = a == b ? bit_cast<Bits>(b) : 0;
    return bit_cast<Real>(a != a ? bit_cast<Bits>(b) : one_way | tie); // NOLINT(misc-redundant-expression): NaN
}

template <class Bits, class Real> inline Real larger(Real a, Real b) {
    const Bits one_way = bit_cast<Bits>(b > a ? b : a), tie = a == b ? bit_cast<Bits>(b) : ~Bits(0);
    return bit_cast<Real>(a != a ? bit_cast<Bits>(b) : one_way & tie); // NOLINT(misc-redundant-expression): NaN
}

} // namespace cuk__cpu::num

// clang-format off
#define CUK__PICK(name, pick, Result, A, B) CUK__YIELDING Result name(A a, B b) { return pick(static_cast<Result>(a), static_cast<Result>(b)); }

// Of a signed and an unsigned argument, the signed one is converted.
#define CUK__PICK_INTEGERS(name, pick, T)                   \
    CUK__PICK(name, pick, T, T, T)                          \
    CUK__PICK(name, pick, unsigned T, unsigned T, unsigned T) \
    CUK__PICK(name, pick, unsigned T, T, unsigned T)        \
    CUK__PICK(name, pick, unsigned T, unsigned T, T)

#define CUK__PICKS(name, integer, real)                                                 \
    CUK__PICK_INTEGERS(name, integer, int)                                              \
    CUK__PICK_INTEGERS(name, integer, long)                                             \
    CUK__PICK_INTEGERS(name, integer, long long)                                        \
    CUK__PICK(u##name, integer, unsigned, unsigned, unsigned)                           \
    CUK__PICK(ll##name, integer, long long, long long, long long)                         \
    CUK__PICK(ull##name, integer, unsigned long long, unsigned long long, unsigned long long)     \
    CUK__PICK(name, real<uint32_t>, float, float, float)                                \
    CUK__PICK(name, real<uint64_t>, double, double, double)                             \
    CUK__PICK(name, real<uint64_t>, double, float, double)                              \
    CUK__PICK(name, real<uint64_t>, double, double, float)                              \
    CUK__PICK(cuk__f##name##f, real<uint32_t>, float, float, float)                     \
    CUK__PICK(cuk__f##name, real<uint32_t>, float, float, float)                        \
    CUK__PICK(cuk__f##name, real<uint64_t>, double, double, double)                     \
    template <class A, class B> inline auto cuk__f##name(A a, B b) -> decltype(std::f##name(a, b)) { \
        return real<uint64_t>(double(a), double(b));                                    \
    }
// clang-format on

CUK__PICKS(min, cuk__cpu::least, cuk__cpu::num::smaller)
CUK__PICKS(max, cuk__cpu::greatest, cuk__cpu::num::larger)

#undef CUK__PICKS
#undef CUK__PICK_INTEGERS
#undef CUK__PICK

// The C library's are calls, which keep a kernel from vectorising, and return either zero.
// NOLINTNEXTLINE(cert-dcl58-cpp): std::fmax must still name something
namespace std {
using ::cuk__fmax;
using ::cuk__fmaxf;
using ::cuk__fmin;
using ::cuk__fminf;
} // namespace std
#define fmin cuk__fmin
#define fminf cuk__fminf
#define fmax cuk__fmax
#define fmaxf cuk__fmaxf

#endif
