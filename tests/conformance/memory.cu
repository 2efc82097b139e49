// Atomics and cached accesses, one thread to an address. contention.cu has them race.
#include "sheet.cuh"

// A row of what the call leaves at `at`, which held `before`. The returned values are checked together, at the end.
#define ATOMIC(name, before, ...)                                                   \
    {                                                                               \
        auto held = before;                                                         \
        auto *at = &(scratch<decltype(held)>() = held);                             \
        wrong_returns += cell_of(name(at, __VA_ARGS__)).bits != cell_of(held).bits; \
        out.put(#name "(&" #before ", " #__VA_ARGS__ ")", cell_of(*at), ROW_EXACT); \
    }

#define ATOMIC_32(name) ATOMIC(name, i, j) ATOMIC(name, a, b)
#define ATOMIC_64(name) ATOMIC_32(name) ATOMIC(name, m, n) ATOMIC(name, p, q)

// clang-format off
#define SCOPE(scope)                                                                              \
    ATOMIC_32(atomicAdd##scope) ATOMIC(atomicAdd##scope, p, q)                                    \
    ATOMIC(atomicAdd##scope, x, y) ATOMIC(atomicAdd##scope, d, e)                                 \
    ATOMIC_32(atomicSub##scope)                                                                   \
    ATOMIC_32(atomicExch##scope) ATOMIC(atomicExch##scope, p, q) ATOMIC(atomicExch##scope, x, y)  \
    ATOMIC_64(atomicMin##scope) ATOMIC_64(atomicMax##scope)                                       \
    ATOMIC_64(atomicAnd##scope) ATOMIC_64(atomicOr##scope) ATOMIC_64(atomicXor##scope)            \
    ATOMIC(atomicInc##scope, a, b) ATOMIC(atomicDec##scope, a, b)                                 \
    ATOMIC(atomicCAS##scope, i, j, 7) ATOMIC(atomicCAS##scope, a, b, 7U) ATOMIC(atomicCAS##scope, p, q, 7ULL)

#define ORDERED(name, before, value) ATOMIC(__nv_atomic_##name, before, value, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE)
#define ORDERED_INTEGERS(name) ORDERED(name, i, j) ORDERED(name, a, b) ORDERED(name, p, q)
// clang-format on

struct alignas(16) wide {
    unsigned long long low, high;
};

__global__ OUT_OF_LINE void atomics(sheet to) {
    writer out(to);
    INPUT(a, integer<unsigned>(0));
    INPUT(b, integer<unsigned>(1));
    INPUT(p, integer<unsigned long long>(0));
    INPUT(q, integer<unsigned long long>(1));
    INPUT(x, real<float>(0));
    INPUT(y, real<float>(1));
    INPUT(d, real<double>(0));
    INPUT(e, real<double>(1));
    const int i = int(a), j = int(b);
    const long long m = int64_t(p), n = int64_t(q);
    int wrong_returns = 0;

    SCOPE()
    SCOPE(_block)
    SCOPE(_system)
    ATOMIC(atomicCAS, uint16_t(a), uint16_t(b), uint16_t(7))

    ORDERED_INTEGERS(fetch_add)
    ORDERED_INTEGERS(fetch_sub)
    ORDERED_INTEGERS(fetch_and)
    ORDERED_INTEGERS(fetch_or)
    ORDERED_INTEGERS(fetch_xor)
    ORDERED_INTEGERS(fetch_min)
    ORDERED_INTEGERS(fetch_max)
    ORDERED_INTEGERS(exchange_n)
    ORDERED(fetch_min, m, n)
    ORDERED(fetch_add, x, y)
    ORDERED(fetch_sub, x, y)
    ORDERED(fetch_sub, d, e)
    EXACT(wrong_returns);

    EXACT(atomicAdd(&(scratch<float2>() = {x, y}), make_float2(y, 1)).y);
    EXACT(scratch<float2>().x);
    EXACT(atomicAdd(&(scratch<float4>() = {1, 2, y, x}), make_float4(x, y, 3, y)).z);
    EXACT(scratch<float4>().w);
    EXACT(atomicExch(&(scratch<wide>() = {p, q}), wide{q, p}).high);
    EXACT(scratch<wide>().high);
    EXACT(atomicCAS(&(scratch<wide>() = {a % 2, b % 2}), wide{0, 1}, wide{p, q}).high);
    EXACT(scratch<wide>().low ^ scratch<wide>().high);

    unsigned *const word = &scratch<unsigned>();
    unsigned seen = b % 2, given = b;
    __nv_atomic_store_n(word, a % 2, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
    EXACT(__nv_atomic_compare_exchange_n(word, &seen, a, false, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED));
    EXACT(seen);
    EXACT(__nv_atomic_compare_exchange(word, &seen, &given, false, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED));
    __nv_atomic_add(word, a, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
    __nv_atomic_xor(word, b, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_SYSTEM);
    __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
    EXACT(__nv_atomic_load_n(word, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE));
    __nv_atomic_store(word, &seen, __NV_ATOMIC_RELAXED);
    __nv_atomic_exchange(word, &given, &seen, __NV_ATOMIC_RELAXED);
    __nv_atomic_load(word, &given, __NV_ATOMIC_RELAXED);
    EXACT(make_uint2(seen, given));
}

static __device__ const int4 table[] = {{1, -2, 3, -4}, {5, -6, 7, -8}};

__global__ OUT_OF_LINE void cached(sheet to) {
    writer out(to);
    INPUT(a, integer<int>(0));
    INPUT(d, real<double>(0));
#define THROUGH(store, load, T, ...)      \
    store(&scratch<T>(), T{__VA_ARGS__}); \
    out.put(#store " then " #load " of " #T, cell_of(load(&scratch<T>())), ROW_EXACT)
    THROUGH(__stwb, __ldca, int, a);
    THROUGH(__stcg, __ldcg, double, d);
    THROUGH(__stcs, __ldcs, short2, short(a), 3);
    THROUGH(__stwt, __ldcv, uchar4, 1, uint8_t(a), 3, 4);
    THROUGH(__stwb, __ldlu, float, float(d));
    EXACT(__ldg(&table[a & 1]).w);
}
