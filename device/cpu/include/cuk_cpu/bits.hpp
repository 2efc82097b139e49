// What the value headers share.
#ifndef CUK_CPU_BITS_HPP
#define CUK_CPU_BITS_HPP

// A source's own definition would come too late, since <math.h> is included ahead of it.
#if defined(_WIN32) && !defined(_USE_MATH_DEFINES)
#define _USE_MATH_DEFINES
#endif

#include <cmath>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__MINGW64__) && !defined(__clang__)
#include "mingw.hpp"
#endif

// Microsoft's compiler itself: clang-cl has the GNU built-ins.
#if defined(_MSC_VER) && !defined(__clang__)
#define CUK__MSVC
#include <intrin.h>
#define __builtin_assume(condition) __assume(condition)
#define __builtin_assume_aligned(pointer, ...) ((void *)(pointer))
#define __builtin_expect(value, expected) (value)
#define __builtin_unreachable() __assume(0)
#endif

#ifdef __GNUC__
#define CUK__OUT_OF_LINE __attribute__((noinline))
#define CUK__RARE __attribute__((noinline, cold))
#else
#define CUK__OUT_OF_LINE __declspec(noinline)
#define CUK__RARE CUK__OUT_OF_LINE
#endif

// Declares a function that gives way to one of the same signature from the C library or from the user's source:
// overload resolution prefers what is not a template, and neither is a redefinition.
#define CUK__YIELDING template <int = 0> inline

namespace cuk__cpu {

template <class To, class From> inline To bit_cast(const From &from) {
    static_assert(sizeof(To) == sizeof(From), "a cast of bits keeps the size");
    To to;
    memcpy(static_cast<void *>(&to), static_cast<const void *>(&from), sizeof to);
    return to;
}

template <class T> struct same { using type = T; };
// A parameter that converts to T and takes no part in deducing it.
template <class T> using as = typename same<T>::type;

template <class T> constexpr T least(T a, T b) {
    return b < a ? b : a;
}
template <class T> constexpr T greatest(T a, T b) {
    return a < b ? b : a;
}
template <class T> constexpr T clamped(T x, as<T> low, as<T> high) {
    return least(greatest(x, low), high);
}

} // namespace cuk__cpu

#endif
