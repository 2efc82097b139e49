// The base of all cooperative groups, and those that lie within one warp.
#ifndef CUK_CPU_GROUP_LANES_HPP
#define CUK_CPU_GROUP_LANES_HPP

#include "integer.hpp"
#include "warp.hpp"

#include <type_traits>

namespace cuk__cpu {

CUK__UNWATCHED inline bool is_cooperative() {
    return this_block->cooperative;
}

// A shuffle of a value of any size.
template <class T> T from_lane(unsigned mask, T value, unsigned lane, site at) {
    static_assert(sizeof(T) <= 32, "a group shuffles at most 32 bytes");
    unsigned long long words[(sizeof(T) + 7) / 8] = {};
    memcpy(words, static_cast<const void *>(&value), sizeof value);
    for (unsigned long long &word : words)
        word = __shfl_sync(mask, word, static_cast<int>(lane), warpSize, at);
    memcpy(static_cast<void *>(&value), words, sizeof value);
    return value;
}

} // namespace cuk__cpu

namespace cooperative_groups {

// Any group is the wait that synchronises it.
class thread_group {
  public:
    thread_group(cuk__cpu_wait_kind kind, unsigned mask, unsigned long long threads, unsigned long long rank)
        : kind_(kind), mask_(mask), size_(threads), rank_(rank) {}
    void sync(CUK__SITE) const { cuk__cpu::wait(kind_, mask_, at); }
    unsigned long long num_threads() const { return size_; }
    unsigned long long size() const { return size_; }
    unsigned long long thread_rank() const { return rank_; }

    // Arriving ahead of the wait only hides latency, so here the wait does all.
    struct arrival_token {};
    arrival_token barrier_arrive() const { return {}; }
    void barrier_wait(arrival_token &&, CUK__SITE) const { sync(at); }

    unsigned cuk__lanes() const { return kind_ == CUK__CPU_SYNCWARP ? mask_ : ~0U; }

  private:
    cuk__cpu_wait_kind kind_;
    unsigned mask_;
    unsigned long long size_, rank_;
};

// One of the groups into which a parent is cut.
class cuk__part : public thread_group {
  public:
    cuk__part(const thread_group &group, unsigned parts, unsigned part)
        : thread_group(group), parts_(parts), part_(part) {}
    // One of equal tiles.
    cuk__part(cuk__cpu_wait_kind kind, unsigned mask, unsigned threads, const thread_group &parent)
        : cuk__part({kind, mask, threads, cuk__cpu::thread_rank() % threads},
                    static_cast<unsigned>((parent.size() - 1) / threads + 1),
                    static_cast<unsigned>(parent.thread_rank() / threads)) {}
    unsigned num_threads() const { return static_cast<unsigned>(thread_group::size()); }
    unsigned size() const { return num_threads(); }
    unsigned thread_rank() const { return static_cast<unsigned>(thread_group::thread_rank()); }
    unsigned meta_group_size() const { return parts_; }
    unsigned meta_group_rank() const { return part_; }

  private:
    unsigned parts_, part_;
};

// The collectives of some lanes, in terms of their ranks. `Self` maps those to lanes.
template <class Self> class cuk__lane_group : public cuk__part {
  public:
    using cuk__part::cuk__part;

    template <class T> T shfl(T value, unsigned source, CUK__SITE) const {
        return cuk__cpu::from_lane(cuk__lanes(), value, self().cuk__lane_of(source % size()), at);
    }
    template <class T> T shfl_up(T value, unsigned delta, CUK__SITE) const {
        return shfl(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank(), at);
    }
    template <class T> T shfl_down(T value, unsigned delta, CUK__SITE) const {
        return shfl(value, delta < size() - thread_rank() ? thread_rank() + delta : thread_rank(), at);
    }

    int any(int predicate, CUK__SITE) const { return __any_sync(cuk__lanes(), predicate, at); }
    int all(int predicate, CUK__SITE) const { return __all_sync(cuk__lanes(), predicate, at); }
    unsigned ballot(int predicate, CUK__SITE) const {
        return self().cuk__ranks_of(__ballot_sync(cuk__lanes(), predicate, at));
    }
    template <class T> unsigned match_any(T value, CUK__SITE) const {
        return self().cuk__ranks_of(__match_any_sync(cuk__lanes(), value, at));
    }
    template <class T> unsigned match_all(T value, int &all_equal, CUK__SITE) const {
        return self().cuk__ranks_of(__match_all_sync(cuk__lanes(), value, &all_equal, at));
    }

  private:
    const Self &self() const { return static_cast<const Self &>(*this); }
};

class coalesced_group : public cuk__lane_group<coalesced_group> {
  public:
    coalesced_group(unsigned lanes, unsigned parts, unsigned part)
        : cuk__lane_group(thread_group(CUK__CPU_SYNCWARP, lanes, __popc(lanes),
                                       __popc(lanes & ((1U << cuk__cpu::thread_rank() % warpSize) - 1))),
                          parts, part) {}

    unsigned cuk__lane_of(unsigned rank) const {
        unsigned lanes = cuk__lanes();
        while (rank--)
            lanes &= lanes - 1;
        return __ffs(static_cast<int>(lanes)) - 1;
    }
    unsigned cuk__ranks_of(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned rest = cuk__lanes(), rank = 0; rest; rest &= rest - 1, rank++)
            ranks |= unsigned{(lanes & rest & ~(rest - 1)) != 0} << rank;
        return ranks;
    }
};

template <unsigned Size> class cuk__narrow_tile : public cuk__lane_group<cuk__narrow_tile<Size>> {
  public:
    explicit cuk__narrow_tile(const thread_group &parent)
        : cuk__lane_group<cuk__narrow_tile>(CUK__CPU_SYNCWARP, ~0U >> (warpSize - Size) << first_lane(), Size, parent) {
    }

    template <class T> T shfl_xor(T value, unsigned rank_mask, CUK__SITE) const {
        const unsigned source = (first_lane() + this->thread_rank()) ^ (rank_mask % warpSize);
        return cuk__cpu::from_lane(this->cuk__lanes(), value,
                                   source < first_lane() + Size ? source : first_lane() + this->thread_rank(), at);
    }

    static unsigned cuk__lane_of(unsigned rank) { return first_lane() + rank; }
    static unsigned cuk__ranks_of(unsigned lanes) { return lanes >> first_lane(); }

  private:
    static unsigned first_lane() { return cuk__cpu::thread_rank() % warpSize / Size * Size; }
};

inline coalesced_group coalesced_threads(CUK__SITE) {
    return {__activemask(at), 1, 0};
}

inline coalesced_group tiled_partition(const thread_group &parent, unsigned size, CUK__SITE) {
    if (size == 0 || size > warpSize || (size & (size - 1)) != 0)
        cuk__cpu::fail("tiled_partition's size at run time is a power of two, up to 32", at);
    const coalesced_group warp(parent.cuk__lanes(), 1, 0);
    const auto threads = static_cast<unsigned>(parent.size()), rank = static_cast<unsigned>(parent.thread_rank());
    const unsigned first = rank / size * size;
    unsigned lanes = 0;
    for (unsigned member = first; member < first + size && member < threads; member++)
        lanes |= 1U << warp.cuk__lane_of(member % warpSize);
    return {lanes, (threads - 1) / size + 1, rank / size};
}

template <class Self, class Label>
coalesced_group labeled_partition(const cuk__lane_group<Self> &parent, Label label, CUK__SITE) {
    unsigned lanes;
    if constexpr (std::is_pointer_v<Label>)
        lanes = __match_any_sync(parent.cuk__lanes(), reinterpret_cast<uintptr_t>(label), at);
    else
        lanes = __match_any_sync(parent.cuk__lanes(), label, at);
    const unsigned leader = lanes & ~(lanes - 1);
    const unsigned leaders = __ballot_sync(parent.cuk__lanes(), leader == 1U << cuk__cpu::own_lane(), at);
    return coalesced_group(lanes, __popc(leaders), __popc(leaders & (leader - 1)));
}

template <class Self> coalesced_group binary_partition(const cuk__lane_group<Self> &parent, bool side, CUK__SITE) {
    const unsigned lanes = __match_any_sync(parent.cuk__lanes(), side, at);
    return coalesced_group(lanes, lanes == cuk__cpu::lanes_met(parent.cuk__lanes()) ? 1 : 2,
                           side && lanes != cuk__cpu::lanes_met(parent.cuk__lanes()));
}

} // namespace cooperative_groups

#endif
