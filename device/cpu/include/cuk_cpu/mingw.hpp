// MinGW's math library is too rough for kernels: its fma is not fused, its sine of a large angle is noise, its pow,
// erfc, lgamma and acosh are far off in places, and its tgammaf can hang. In a kernel's source, and nowhere else in the
// program, these names lead to the C runtime that is part of Windows 10 and later. Its fdim and modf, which mishandle
// infinities and zeros, are written out.
#ifndef CUK_CPU_MINGW_HPP
#define CUK_CPU_MINGW_HPP

#include <math.h>

// Under names of their own, because <windows.h> would bring a source thousands of macros.
extern "C" void *cuk__load_library(const char *name) __asm__("LoadLibraryA");
extern "C" void *cuk__find_function(void *library, const char *name) __asm__("GetProcAddress");

namespace cuk__cpu::ucrt {
inline void *const library = cuk__load_library("ucrtbase.dll");
}

// clang-format off
// Starts the definition that stands in for `name`. The label also catches the built-in, which is what <cmath> calls.
#define CUK__REPLACE(Result, name, parameters)                     \
    extern "C" Result name parameters __asm__("cuk__ucrt_" #name); \
    extern "C" [[gnu::used]] inline Result cuk__ucrt_##name parameters

#define CUK__FIND(T, name, parameters)                                                                     \
    namespace cuk__cpu::ucrt {                                                                             \
    inline const auto name = reinterpret_cast<T(*) parameters>(cuk__find_function(library, #name));        \
    }

#define CUK__REDIRECT(T, name, parameters, arguments)                                                      \
    CUK__FIND(T, name, parameters)                                                                         \
    CUK__REPLACE(T, name, parameters) { return cuk__cpu::ucrt::name arguments; }

// g++ merges the sine and cosine of one angle into a sincos.
#define CUK__REDIRECTS(f, T)                                                                               \
    CUK__FIND(T, fma##f, (T x, T y, T z))                                                                  \
    CUK__REPLACE(T, fma##f, (T x, T y, T z)) { /* Wine's loses the sign of a product that underflows */    \
        return z == 0 && x != 0 && y != 0 ? x * y : cuk__cpu::ucrt::fma##f(x, y, z);                       \
    }                                                                                                      \
    CUK__REPLACE(T, fdim##f, (T x, T y)) { return x <= y ? 0 : x - y; }                                    \
    CUK__REPLACE(T, modf##f, (T x, T *whole)) {                                                            \
        *whole = trunc##f(x);                                                                              \
        return copysign##f(x == *whole ? 0 : x - *whole, x);                                               \
    }                                                                                                      \
    CUK__REDIRECT(T, pow##f, (T x, T y), (x, y))                                                           \
    CUK__REDIRECT(T, sin##f, (T x), (x))                                                                   \
    CUK__REDIRECT(T, cos##f, (T x), (x))                                                                   \
    CUK__REDIRECT(T, tan##f, (T x), (x))                                                                   \
    CUK__REDIRECT(T, erfc##f, (T x), (x))                                                                  \
    CUK__REDIRECT(T, tgamma##f, (T x), (x))                                                                \
    CUK__REDIRECT(T, lgamma##f, (T x), (x))                                                                \
    CUK__REDIRECT(T, acosh##f, (T x), (x))                                                                 \
    CUK__REPLACE(void, sincos##f, (T x, T *sine, T *cosine)) {                                             \
        *sine = cuk__cpu::ucrt::sin##f(x);                                                                 \
        *cosine = cuk__cpu::ucrt::cos##f(x);                                                               \
    }
// clang-format on

CUK__REDIRECTS(f, float)
CUK__REDIRECTS(, double)

#undef CUK__REDIRECTS
#undef CUK__REDIRECT
#undef CUK__FIND
#undef CUK__REPLACE

#endif
