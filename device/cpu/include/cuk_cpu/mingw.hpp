// MinGW's math library is too rough for kernels: its fma is not fused, its sine of a large angle is noise, and its pow
// and erfc are off by tens to hundreds of ulps. In a kernel's source, and nowhere else in the program, these
// names lead to the C runtime that is part of Windows 10 and later.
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

#define CUK__REDIRECT(T, name, parameters, arguments)                                                      \
    namespace cuk__cpu::ucrt {                                                                             \
    inline const auto name = reinterpret_cast<T(*) parameters>(cuk__find_function(library, #name));        \
    }                                                                                                      \
    CUK__REPLACE(T, name, parameters) { return cuk__cpu::ucrt::name arguments; }

// g++ merges the sine and cosine of one angle into a sincos.
#define CUK__REDIRECTS(f, T)                                                                               \
    CUK__REDIRECT(T, fma##f, (T x, T y, T z), (x, y, z))                                                   \
    CUK__REDIRECT(T, pow##f, (T x, T y), (x, y))                                                           \
    CUK__REDIRECT(T, sin##f, (T x), (x))                                                                   \
    CUK__REDIRECT(T, cos##f, (T x), (x))                                                                   \
    CUK__REDIRECT(T, tan##f, (T x), (x))                                                                   \
    CUK__REDIRECT(T, erfc##f, (T x), (x))                                                                  \
    CUK__REPLACE(void, sincos##f, (T x, T *sine, T *cosine)) {                                             \
        *sine = cuk__cpu::ucrt::sin##f(x);                                                                 \
        *cosine = cuk__cpu::ucrt::cos##f(x);                                                               \
    }
// clang-format on

CUK__REDIRECTS(f, float)
CUK__REDIRECTS(, double)

#undef CUK__REDIRECTS
#undef CUK__REDIRECT
#undef CUK__REPLACE

#endif
