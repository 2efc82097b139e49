/* Loads acquire, stores release, and the rest do both. MSVC's <stdatomic.h> is too recent to rely on. */
#ifndef CUK_ATOMIC_H
#define CUK_ATOMIC_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

/* x64 orders plain loads and stores by itself, so only the compiler must be held back. */
#ifndef _M_X64
#error "with cl.exe, libcudakernels supports x64 only"
#endif

static inline uint64_t cuk__load(const uint64_t *source) {
    uint64_t value = *(const volatile uint64_t *)source;
    _ReadWriteBarrier();
    return value;
}

static inline void cuk__store(uint64_t *target, uint64_t value) {
    _ReadWriteBarrier();
    *(volatile uint64_t *)target = value;
}

static inline uint64_t cuk__fetch_add(uint64_t *target, uint64_t value) {
    return (uint64_t)_InterlockedExchangeAdd64((volatile long long *)target, (long long)value);
}

static inline bool cuk__compare_exchange(uint64_t *target, uint64_t expected, uint64_t value) {
    return _InterlockedCompareExchange64((volatile long long *)target, (long long)value, (long long)expected) ==
           (long long)expected;
}

static inline void *cuk__load_pointer(void *const *source) {
    return (void *)cuk__load((const uint64_t *)source);
}

static inline void cuk__store_pointer(void **target, void *value) {
    cuk__store((uint64_t *)target, (uint64_t)value);
}

#else

static inline uint64_t cuk__load(const uint64_t *source) {
    return __atomic_load_n(source, __ATOMIC_ACQUIRE);
}

static inline void cuk__store(uint64_t *target, uint64_t value) {
    __atomic_store_n(target, value, __ATOMIC_RELEASE);
}

static inline uint64_t cuk__fetch_add(uint64_t *target, uint64_t value) {
    return __atomic_fetch_add(target, value, __ATOMIC_ACQ_REL);
}

static inline bool cuk__compare_exchange(uint64_t *target, uint64_t expected, uint64_t value) {
    return __atomic_compare_exchange_n(target, &expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

static inline void *cuk__load_pointer(void *const *source) {
    return __atomic_load_n(source, __ATOMIC_ACQUIRE);
}

static inline void cuk__store_pointer(void **target, void *value) {
    __atomic_store_n(target, value, __ATOMIC_RELEASE);
}

#endif

/* True for one caller only. `*done` starts as 0. */
static inline bool cuk__first_time(uint64_t *done) {
    return !cuk__load(done) && cuk__compare_exchange(done, 0, 1);
}

#endif
