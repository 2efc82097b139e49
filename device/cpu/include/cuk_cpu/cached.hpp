// Loads and stores with a cache hint. Those that bypass a GPU's first-level cache are how kernels see the writes of
// other blocks, so the compiler may not reuse or drop them.
#ifndef CUK_CPU_CACHED_HPP
#define CUK_CPU_CACHED_HPP

#include "bits.hpp"

namespace cuk__cpu::num {

inline void forget_memory() {
#ifdef CUK__MSVC
    _ReadWriteBarrier();
#else
    __asm__ volatile("" ::: "memory");
#endif
}

} // namespace cuk__cpu::num

// clang-format off
template <class T> inline T __ldg(const T *at) { return *at; }
template <class T> inline T __ldca(const T *at) { return *at; }
template <class T> inline T __ldcs(const T *at) { return *at; }
template <class T> inline T __ldlu(const T *at) { return *at; }
template <class T> inline T __ldcg(const T *at) { cuk__cpu::num::forget_memory(); return *at; }
template <class T> inline T __ldcv(const T *at) { return __ldcg(at); }

template <class T> inline void __stwb(T *at, cuk__cpu::as<T> value) { *at = value; }
template <class T> inline void __stcs(T *at, cuk__cpu::as<T> value) { *at = value; }
template <class T> inline void __stcg(T *at, cuk__cpu::as<T> value) { *at = value; cuk__cpu::num::forget_memory(); }
template <class T> inline void __stwt(T *at, cuk__cpu::as<T> value) { __stcg(at, value); }
// clang-format on

#endif
