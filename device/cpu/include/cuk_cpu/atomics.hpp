// Atomics and fences. Every scope is the whole process, and every operation is sequentially consistent: stronger than
// CUDA's relaxed order, at no cost on x86-64, and it lets ThreadSanitizer follow code that pairs an atomic with a
// fence.
#ifndef CUK_CPU_ATOMICS_HPP
#define CUK_CPU_ATOMICS_HPP

#include <type_traits>

#include "../vector_types.h"
#include "bits.hpp"
#include "shared.hpp"

namespace cuk__cpu {

struct alignas(16) word128 {
    long long low, high;
};

template <size_t Bytes> struct word_of;
template <> struct word_of<1> { using type = char; };
template <> struct word_of<2> { using type = short; };
template <> struct word_of<4> { using type = int; };
template <> struct word_of<8> { using type = long long; };
template <> struct word_of<16> { using type = word128; };

// swap_if(at, seen, value) stores value if *at holds seen; otherwise it returns false with what *at held in seen.
#ifdef CUK__MSVC

template <class Word> inline Word peek(const Word *at) {
    const Word word = *static_cast<const volatile Word *>(at);
    _ReadWriteBarrier();
    return word;
}

template <class T> inline T fetch_add(T *at, T value) {
    if constexpr (sizeof(T) == 4)
        return T(_InterlockedExchangeAdd(reinterpret_cast<long *>(at), long(value)));
    else
        return T(_InterlockedExchangeAdd64(reinterpret_cast<long long *>(at), static_cast<long long>(value)));
}

template <class Word> inline bool swap_if(Word *at, Word &seen, Word value) {
    const Word expected = seen;
    if constexpr (sizeof(Word) == 1)
        seen = _InterlockedCompareExchange8(at, value, expected);
    else if constexpr (sizeof(Word) == 2)
        seen = _InterlockedCompareExchange16(at, value, expected);
    else if constexpr (sizeof(Word) == 4)
        seen = _InterlockedCompareExchange(reinterpret_cast<long *>(at), value, expected);
    else
        seen = _InterlockedCompareExchange64(at, value, expected);
    return seen == expected;
}

inline bool swap_if(word128 *at, word128 &seen, word128 value) {
    return _InterlockedCompareExchange128(&at->low, value.high, value.low, &seen.low) != 0;
}

#else

template <class Word> inline Word peek(const Word *at) {
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);
}

template <class T> inline T fetch_add(T *at, T value) {
    return __atomic_fetch_add(at, value, __ATOMIC_SEQ_CST);
}

template <class Word> inline bool swap_if(Word *at, Word &seen, Word value) {
    return __atomic_compare_exchange_n(at, &seen, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

// The __atomic form would need libatomic, and on x86-64 the __sync form a compiler flag.
template <int = 0> inline bool swap_if(word128 *at, word128 &seen, word128 value) {
#ifdef __x86_64__
    bool swapped;
    __asm__ volatile("lock cmpxchg16b %1"
                     : "=@ccz"(swapped), "+m"(*at), "+a"(seen.low), "+d"(seen.high)
                     : "b"(value.low), "c"(value.high)
                     : "memory");
    return swapped;
#else
    __extension__ using wide = unsigned __int128;
    const wide expected = bit_cast<wide>(seen);
    const wide held = __sync_val_compare_and_swap(reinterpret_cast<wide *>(at), expected, bit_cast<wide>(value));
    seen = bit_cast<word128>(held);
    return held == expected;
#endif
}

#endif

// swap_if for any type, compared by its bits.
template <class T> inline bool swap_value_if(T *at, T &seen, T value) {
    using Word = typename word_of<sizeof(T)>::type;
    Word word = bit_cast<Word>(seen);
    if (swap_if(reinterpret_cast<Word *>(at), word, bit_cast<Word>(value)))
        return true;
    seen = bit_cast<T>(word);
    return false;
}

template <class T> inline T atomic_cas(T *at, T compare, T value) {
    swap_value_if(at, compare, value);
    return compare;
}

// No instruction only loads 16 bytes.
template <class T> inline T atomic_load(const T *at) {
    if constexpr (sizeof(T) == 16)
        return atomic_cas(const_cast<T *>(at), bit_cast<T>(word128{}), bit_cast<T>(word128{}));
    else
        return bit_cast<T>(peek(reinterpret_cast<const typename word_of<sizeof(T)>::type *>(at)));
}

// Replaces *at by change(*at), and returns what it held.
template <class T, class Change> inline T atomic_update(T *at, Change change) {
    T seen = atomic_load(at);
    while (!swap_value_if(at, seen, T(change(seen)))) {
    }
    return seen;
}

// CUK__UPDATE(or, old | value) defines atomic_or(at, value).
#define CUK__UPDATE(name, result)                                                     \
    template <class T> inline T atomic_##name(T *at, T value) {                       \
        return atomic_update(at, [value]([[maybe_unused]] T old) { return result; }); \
    }

CUK__UPDATE(exchange, value)
CUK__UPDATE(min, least(old, value))
CUK__UPDATE(max, greatest(old, value))
CUK__UPDATE(and, (old & value))
CUK__UPDATE(or, old | value)
CUK__UPDATE(xor, old ^ value)
CUK__UPDATE(increment, old >= value ? 0 : old + 1)
CUK__UPDATE(decrement, old == 0 || old > value ? value : old - 1)
#undef CUK__UPDATE

// A GPU's atomic sum in device memory treats a subnormal float as zero. In shared memory it does not.
inline float flushed(float x) {
    return fabsf(x) < 0x1p-126F ? copysignf(0, x) : x;
}

inline float sum_at(const float *at, float old, float value) {
    const float in_shared = old + value, in_device = flushed(flushed(old) + flushed(value));
    return in_shared != in_device && this_block && __isShared(at) ? in_shared : in_device;
}
inline double sum_at(const double *, double old, double value) {
    return old + value;
}

template <class T> inline T atomic_add(T *at, T value) {
    if constexpr (std::is_floating_point_v<T>)
        return atomic_update(at, [at, value](T old) { return sum_at(at, old, value); });
    else
        return fetch_add(at, value);
}

template <class T> inline T atomic_sub(T *at, T value) {
    if constexpr (std::is_floating_point_v<T>)
        return atomic_add(at, 0 - value); // as on a GPU, -0 less 0 is +0
    else
        return atomic_add(at, T(0 - uint64_t(value)));
}

// As on a GPU, each element is atomic and the vector is not.
template <class T> inline T atomic_add_each(T *at, T value) {
    T old;
    old.x = atomic_add(&at->x, value.x);
    old.y = atomic_add(&at->y, value.y);
    if constexpr (sizeof(T) == sizeof(float4)) {
        old.z = atomic_add(&at->z, value.z);
        old.w = atomic_add(&at->w, value.w);
    }
    return old;
}

template <class T> using any128 = std::enable_if_t<sizeof(T) == 16, T>;

inline void fence() {
#ifdef CUK__MSVC
    long word = 0;
    _InterlockedExchange(&word, 1);
#else
    __sync_synchronize();
#endif
}

} // namespace cuk__cpu

// clang-format off
#define CUK__ATOMIC(name, how, T) CUK__YIELDING T name(T *at, T value) { return cuk__cpu::atomic_##how(at, value); }
#define CUK__ATOMIC_CAS(name, T) \
    CUK__YIELDING T name(T *at, T compare, T value) { return cuk__cpu::atomic_cas(at, compare, value); }
#define CUK__ATOMIC_32(name, how) CUK__ATOMIC(name, how, int) CUK__ATOMIC(name, how, unsigned)
#define CUK__ATOMIC_64(name, how) CUK__ATOMIC(name, how, long long) CUK__ATOMIC(name, how, unsigned long long)

// CUK__ATOMICS(_block) defines atomicAdd_block and the rest.
#define CUK__ATOMICS(scope)                                                                             \
    CUK__ATOMIC_32(atomicAdd##scope, add)                                                               \
    CUK__ATOMIC(atomicAdd##scope, add, unsigned long long)                                              \
    CUK__ATOMIC(atomicAdd##scope, add, float)                                                           \
    CUK__ATOMIC(atomicAdd##scope, add, double)                                                          \
    CUK__ATOMIC(atomicAdd##scope, add_each, float2)                                                     \
    CUK__ATOMIC(atomicAdd##scope, add_each, float4)                                                     \
    CUK__ATOMIC_32(atomicSub##scope, sub)                                                          \
    CUK__ATOMIC_32(atomicExch##scope, exchange)                                                         \
    CUK__ATOMIC(atomicExch##scope, exchange, unsigned long long)                                        \
    CUK__ATOMIC(atomicExch##scope, exchange, float)                                                     \
    CUK__ATOMIC_32(atomicMin##scope, min) CUK__ATOMIC_64(atomicMin##scope, min)                         \
    CUK__ATOMIC_32(atomicMax##scope, max) CUK__ATOMIC_64(atomicMax##scope, max)                         \
    CUK__ATOMIC_32(atomicAnd##scope, and) CUK__ATOMIC_64(atomicAnd##scope, and)                         \
    CUK__ATOMIC_32(atomicOr##scope, or) CUK__ATOMIC_64(atomicOr##scope, or)                             \
    CUK__ATOMIC_32(atomicXor##scope, xor) CUK__ATOMIC_64(atomicXor##scope, xor)                         \
    CUK__ATOMIC(atomicInc##scope, increment, unsigned)                                                  \
    CUK__ATOMIC(atomicDec##scope, decrement, unsigned)                                                  \
    CUK__ATOMIC_CAS(atomicCAS##scope, unsigned short)                                                   \
    CUK__ATOMIC_CAS(atomicCAS##scope, int)                                                              \
    CUK__ATOMIC_CAS(atomicCAS##scope, unsigned)                                                         \
    CUK__ATOMIC_CAS(atomicCAS##scope, unsigned long long)                                               \
    template <class T> inline cuk__cpu::any128<T> atomicExch##scope(T *at, T value) {                   \
        return cuk__cpu::atomic_exchange(at, value);                                                    \
    }                                                                                                   \
    template <class T> inline cuk__cpu::any128<T> atomicCAS##scope(T *at, T compare, T value) {         \
        return cuk__cpu::atomic_cas(at, compare, value);                                                \
    }                                                                                                   \
    inline void __threadfence##scope() { cuk__cpu::fence(); }
// clang-format on

CUK__ATOMICS()
CUK__ATOMICS(_block)
CUK__ATOMICS(_system)

inline void __threadfence_cluster() {
    cuk__cpu::fence();
}

#undef CUK__ATOMICS
#undef CUK__ATOMIC_64
#undef CUK__ATOMIC_32
#undef CUK__ATOMIC_CAS
#undef CUK__ATOMIC

#endif
