// What a warp's lanes do together: shuffles, votes, matches and reductions.
#ifndef CUK_CPU_WARP_HPP
#define CUK_CPU_WARP_HPP

#include "threads.hpp"

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

namespace cuk__cpu {

// The types that lanes exchange. Any other converts as it would for CUDA's overloads.
int exchanged(int);
unsigned exchanged(unsigned);
long exchanged(long);
unsigned long exchanged(unsigned long);
long long exchanged(long long);
unsigned long long exchanged(unsigned long long);
float exchanged(float);
double exchanged(double);
__half exchanged(__half);
__half2 exchanged(__half2);
__nv_bfloat16 exchanged(__nv_bfloat16);
__nv_bfloat162 exchanged(__nv_bfloat162);

template <class T> T &&declared();
template <class T> using lane_value = decltype(cuk__cpu::exchanged(declared<T>()));

template <class T> inline void meet(cuk__cpu_wait_kind kind, unsigned mask, const T &value, site at) {
    uint64_t bits = 0;
    memcpy(&bits, static_cast<const void *>(&value), sizeof value);
    give(bits);
    wait(kind, mask, at);
}

// These three hold from a wait until the next.
CUK__UNWATCHED inline unsigned own_rank() {
    return CUK__THIS_THREAD->place.rank;
}
CUK__UNWATCHED inline unsigned lanes_met(unsigned mask) {
    return this_block->present[own_rank() / CUK__CPU_WARP] & mask;
}
CUK__UNWATCHED inline uint64_t bits_from(unsigned rank) {
    return this_block->taken[rank];
}

inline unsigned own_lane() {
    return own_rank() % CUK__CPU_WARP;
}
inline unsigned rank_of_lane(unsigned lane) {
    return (own_rank() & ~31U) | lane;
}

template <class T> inline T value_from(unsigned rank) {
    const uint64_t bits = bits_from(rank);
    T value;
    memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

// The threads that a shuffle of some width keeps together with this one, by their ranks in the block.
struct segment {
    unsigned rank, first, last;
    explicit segment(int width) : rank(own_rank()), first(rank & ~within(width)), last(rank | within(width)) {}
    static unsigned within(int width) { return 31 & ~(CUK__CPU_WARP - width); }
    unsigned source_or_self(unsigned source) const { return __builtin_expect(source <= last, 1) ? source : rank; }
};

inline unsigned ballot(unsigned mask, bool vote, site at) {
    meet(CUK__CPU_VOTE, mask, vote ? ~uint64_t{0} : 0, at);
    return static_cast<unsigned>(bits_from(own_rank()));
}

template <class T> inline unsigned lanes_matching(unsigned mask, T value, site at) {
    meet(CUK__CPU_MATCH, mask, value, at);
    unsigned same = 0;
    for (unsigned lane = 0; lane < CUK__CPU_WARP; lane++)
        same |= unsigned{bits_from(rank_of_lane(lane)) == bits_from(own_rank())} << lane;
    return lanes_met(mask & same);
}

template <class T, class Combine> inline T reduce_lanes(unsigned mask, T value, site at, Combine combine) {
    meet(CUK__CPU_REDUCE, mask, value, at);
    const unsigned others = lanes_met(mask & ~(1U << own_lane()));
    for (unsigned lane = 0; lane < CUK__CPU_WARP; lane++)
        if (others >> lane & 1)
            value = combine(value, value_from<T>(rank_of_lane(lane)));
    return value;
}

} // namespace cuk__cpu

inline void __syncwarp(unsigned mask = ~0U, CUK__SITE) {
    cuk__cpu::wait(CUK__CPU_SYNCWARP, mask, at);
}

inline unsigned __activemask(CUK__SITE) {
    cuk__cpu::wait(CUK__CPU_ACTIVE, 0, at);
    return cuk__cpu::lanes_met(~0U);
}

template <class T, class V = cuk__cpu::lane_value<T>>
inline V __shfl_sync(unsigned mask, T value, int source, int width = warpSize, CUK__SITE) {
    cuk__cpu::meet<V>(CUK__CPU_SHUFFLE, mask, value, at);
    const cuk__cpu::segment own(width);
    return cuk__cpu::value_from<V>(own.first | (source & (own.last - own.first)));
}

template <class T, class V = cuk__cpu::lane_value<T>>
inline V __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize, CUK__SITE) {
    cuk__cpu::meet<V>(CUK__CPU_SHUFFLE, mask, value, at);
    const cuk__cpu::segment own(width);
    return cuk__cpu::value_from<V>(own.rank >= own.first + delta % 32 ? own.rank - delta % 32 : own.rank);
}

template <class T, class V = cuk__cpu::lane_value<T>>
inline V __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize, CUK__SITE) {
    cuk__cpu::meet<V>(CUK__CPU_SHUFFLE, mask, value, at);
    const cuk__cpu::segment own(width);
    return cuk__cpu::value_from<V>(own.source_or_self(own.rank + delta % 32));
}

// A lane may read from an earlier segment, but not from a later one.
template <class T, class V = cuk__cpu::lane_value<T>>
inline V __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = warpSize, CUK__SITE) {
    cuk__cpu::meet<V>(CUK__CPU_SHUFFLE, mask, value, at);
    const cuk__cpu::segment own(width);
    return cuk__cpu::value_from<V>(own.source_or_self(own.rank ^ (lane_mask & 31)));
}

inline unsigned __ballot_sync(unsigned mask, int predicate, CUK__SITE) {
    return cuk__cpu::ballot(mask, predicate != 0, at);
}
inline int __any_sync(unsigned mask, int predicate, CUK__SITE) {
    return cuk__cpu::ballot(mask, predicate != 0, at) != 0;
}
inline int __all_sync(unsigned mask, int predicate, CUK__SITE) {
    return cuk__cpu::ballot(mask, predicate == 0, at) == 0;
}
inline int __uni_sync(unsigned mask, int predicate, CUK__SITE) {
    const unsigned votes = cuk__cpu::ballot(mask, predicate != 0, at);
    return votes == 0 || votes == cuk__cpu::lanes_met(mask);
}

template <class T, class V = cuk__cpu::lane_value<T>>
inline unsigned __match_any_sync(unsigned mask, T value, CUK__SITE) {
    return cuk__cpu::lanes_matching<V>(mask, value, at);
}

template <class T, class V = cuk__cpu::lane_value<T>>
inline unsigned __match_all_sync(unsigned mask, T value, int *all_equal, CUK__SITE) {
    const unsigned same = cuk__cpu::lanes_matching<V>(mask, value, at);
    *all_equal = same == cuk__cpu::lanes_met(mask);
    return *all_equal ? same : 0;
}

#define CUK__REDUCTION(name, T, combined)                                                  \
    inline T __reduce_##name##_sync(unsigned mask, T value, CUK__SITE) {                   \
        return cuk__cpu::reduce_lanes(mask, value, at, [](T a, T b) { return combined; }); \
    }
CUK__REDUCTION(add, unsigned, a + b)
CUK__REDUCTION(add, int, static_cast<int>(static_cast<unsigned>(a) + static_cast<unsigned>(b)))
CUK__REDUCTION(min, unsigned, cuk__cpu::least(a, b))
CUK__REDUCTION(min, int, cuk__cpu::least(a, b))
CUK__REDUCTION(max, unsigned, cuk__cpu::greatest(a, b))
CUK__REDUCTION(max, int, cuk__cpu::greatest(a, b))
CUK__REDUCTION(and, unsigned, (a & b))
CUK__REDUCTION(or, unsigned, a | b)
CUK__REDUCTION(xor, unsigned, a ^ b)
#undef CUK__REDUCTION

#endif
