// The __nv_atomic functions, which take a memory order and a scope. The strongest of each serves for all.
#ifndef CUK_CPU_ORDERED_ATOMICS_HPP
#define CUK_CPU_ORDERED_ATOMICS_HPP

#include "atomics.hpp"

// clang-format off
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };

// CUK__ORDERED(or) defines __nv_atomic_fetch_or and __nv_atomic_or.
#define CUK__ORDERED(name)                                                                            \
    template <class T> inline T __nv_atomic_fetch_##name(T *at, cuk__cpu::as<T> value, int, int = 0) { \
        return cuk__cpu::atomic_##name(at, value);                                                    \
    }                                                                                                 \
    template <class T> inline void __nv_atomic_##name(T *at, cuk__cpu::as<T> value, int, int = 0) {   \
        cuk__cpu::atomic_##name(at, value);                                                           \
    }
// clang-format on

CUK__ORDERED(add)
CUK__ORDERED(sub)
CUK__ORDERED(and)
CUK__ORDERED(or)
CUK__ORDERED(xor)
CUK__ORDERED(min)
CUK__ORDERED(max)
#undef CUK__ORDERED

template <class T> inline T __nv_atomic_load_n(const T *at, int, int = 0) {
    return cuk__cpu::atomic_load(at);
}

template <class T> inline void __nv_atomic_load(const T *at, T *result, int, int = 0) {
    *result = cuk__cpu::atomic_load(at);
}

template <class T> inline void __nv_atomic_store_n(T *at, cuk__cpu::as<T> value, int, int = 0) {
    cuk__cpu::atomic_exchange(at, value);
}

template <class T> inline void __nv_atomic_store(T *at, const T *value, int, int = 0) {
    cuk__cpu::atomic_exchange(at, *value);
}

template <class T> inline T __nv_atomic_exchange_n(T *at, cuk__cpu::as<T> value, int, int = 0) {
    return cuk__cpu::atomic_exchange(at, value);
}

template <class T> inline void __nv_atomic_exchange(T *at, const T *value, T *result, int, int = 0) {
    *result = cuk__cpu::atomic_exchange(at, *value);
}

template <class T>
inline bool __nv_atomic_compare_exchange_n(T *at, T *expected, cuk__cpu::as<T> value, bool, int, int, int = 0) {
    return cuk__cpu::swap_value_if(at, *expected, value);
}

template <class T>
inline bool __nv_atomic_compare_exchange(T *at, T *expected, const T *value, bool, int, int, int = 0) {
    return cuk__cpu::swap_value_if(at, *expected, *value);
}

inline void __nv_atomic_thread_fence(int, int = 0) {
    cuk__cpu::fence();
}

#endif
