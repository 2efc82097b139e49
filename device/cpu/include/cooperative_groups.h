// CUDA's cooperative groups: the grid, the block, and their parts.
#ifndef CUK_CPU_COOPERATIVE_GROUPS_H
#define CUK_CPU_COOPERATIVE_GROUPS_H

#include "cuk_cpu/group_lanes.hpp"
#include "cuk_cpu/qualifiers.hpp"

namespace cooperative_groups {

class thread_block : public thread_group {
  public:
    thread_block() : thread_group(CUK__CPU_BARRIER, 0, num_threads(), thread_rank()) {}
    static void sync(CUK__SITE) { __syncthreads(at); }
    static unsigned thread_rank() { return cuk__cpu::thread_rank(); }
    static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
    static unsigned size() { return num_threads(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
};

class grid_group : public thread_group {
  public:
    grid_group() : thread_group(CUK__CPU_GRID_BARRIER, 0, num_threads(), thread_rank()) {}
    static bool is_valid() { return cuk__cpu::is_cooperative(); }
    static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long num_threads() { return num_blocks() * thread_block::num_threads(); }
    static unsigned long long size() { return num_threads(); }
    static unsigned long long thread_rank() {
        return block_rank() * thread_block::num_threads() + thread_block::thread_rank();
    }
    static dim3 dim_blocks() { return gridDim; }
    static dim3 group_dim() { return gridDim; }
    static dim3 block_index() { return blockIdx; }
    static dim3 dim_threads() { return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z}; }
    static dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

// Only GPUs older than compute capability 8.0 need it.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

inline thread_block this_thread_block() {
    return {};
}
template <unsigned MaxBlockSize> thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
    return {};
}
inline grid_group this_grid() {
    return {};
}

// A tile of several warps.
template <unsigned Size> class cuk__wide_tile : public cuk__part {
  public:
    explicit cuk__wide_tile(const thread_group &parent) : cuk__part(CUK__CPU_BARRIER, Size / warpSize, Size, parent) {}

    // Each warp's `value` from its lane `lane`, combined in order over the tile's first `warps` warps, at least one.
    template <class T, class Combine>
    T cuk__across_warps(const T &value, unsigned lane, unsigned warps, Combine combine, cuk__cpu::site at) const {
        __shared__ unsigned char slots[CUK__CPU_MAX_THREADS / warpSize][sizeof(T)];
        auto *own_slots = slots + (cuk__cpu::thread_rank() - thread_rank()) / warpSize;
        if (thread_rank() % warpSize == lane)
            memcpy(own_slots[thread_rank() / warpSize], static_cast<const void *>(&value), sizeof value);
        sync(at);
        T result = value, next = value;
        for (unsigned warp = 0; warp < warps || warp == 0; warp++) {
            memcpy(static_cast<void *>(&next), own_slots[warp], sizeof next);
            result = warp == 0 ? next : combine(result, next);
        }
        sync(at);
        return result;
    }

    // Every thread must name the same source.
    template <class T> T shfl(T value, unsigned source, CUK__SITE) const {
        return cuk__across_warps(
            value, source % warpSize, source % Size / warpSize + 1, [](const T &, const T &later) { return later; },
            at);
    }
    int any(int predicate, CUK__SITE) const {
        return cuk__across_warps(
            __any_sync(~0U, predicate, at), 0, Size / warpSize, [](int a, int b) { return a | b; }, at);
    }
    int all(int predicate, CUK__SITE) const { return !any(!predicate, at); }
};

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void>
    : public std::conditional_t<(Size > warpSize), cuk__wide_tile<Size>, cuk__narrow_tile<Size>> {
    static_assert(Size != 0 && Size <= 512 && (Size & (Size - 1)) == 0, "a tile's size is a power of two, up to 512");
    using base = std::conditional_t<(Size > warpSize), cuk__wide_tile<Size>, cuk__narrow_tile<Size>>;

  public:
    explicit thread_block_tile(const thread_group &parent) : base(parent) {}
    static constexpr unsigned num_threads() { return Size; }
    static constexpr unsigned size() { return Size; }
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size, void> {
  public:
    using thread_block_tile<Size, void>::thread_block_tile;
};

template <unsigned Size, class Parent> thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(parent);
}

inline thread_block_tile<1> this_thread() {
    return thread_block_tile<1>(this_thread_block());
}

template <class Group> void sync(const Group &group, CUK__SITE) {
    group.sync(at);
}
template <class Group> void synchronize(const Group &group, CUK__SITE) {
    group.sync(at);
}
template <class Group> auto thread_rank(const Group &group) {
    return group.thread_rank();
}
template <class Group> auto group_size(const Group &group) {
    return group.num_threads();
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments) {
    std::decay_t<decltype(function(static_cast<Arguments &&>(arguments)...))> result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif
