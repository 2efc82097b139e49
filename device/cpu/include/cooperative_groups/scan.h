// Scans over a tile or a coalesced group.
#ifndef CUK_CPU_COOPERATIVE_GROUPS_SCAN_H
#define CUK_CPU_COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"
#include "../cuk_cpu/group_operators.hpp"

namespace cooperative_groups {

template <class Self, class T, class Combine = plus<T>>
T inclusive_scan(const cuk__lane_group<Self> &group, T value, Combine combine = {}, CUK__SITE) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T earlier = group.shfl_up(value, distance, at);
        if (distance <= group.thread_rank())
            value = combine(value, earlier);
    }
    return value;
}

template <class Self, class T, class Combine = plus<T>>
T exclusive_scan(const cuk__lane_group<Self> &group, T value, Combine combine = {}, CUK__SITE) {
    const T earlier = group.shfl_up(inclusive_scan(group, value, combine, at), 1, at);
    return group.thread_rank() == 0 ? T{} : earlier;
}

template <unsigned Size, class T, class Combine = plus<T>>
T inclusive_scan(const cuk__wide_tile<Size> &tile, T value, Combine combine = {}, CUK__SITE) {
    const unsigned warp = tile.thread_rank() / warpSize;
    value = inclusive_scan(cuk__narrow_tile<warpSize>(tile), value, combine, at);
    const T earlier = tile.cuk__across_warps(value, warpSize - 1, warp, combine, at);
    return warp == 0 ? value : combine(earlier, value);
}

template <unsigned Size, class T, class Combine = plus<T>>
T exclusive_scan(const cuk__wide_tile<Size> &tile, T value, Combine combine = {}, CUK__SITE) {
    const cuk__narrow_tile<warpSize> lanes(tile);
    const unsigned warp = tile.thread_rank() / warpSize;
    value = inclusive_scan(lanes, value, combine, at);
    const T earlier_warps = tile.cuk__across_warps(value, warpSize - 1, warp, combine, at);
    const T earlier_lanes = lanes.shfl_up(value, 1, at);
    if (lanes.thread_rank() == 0)
        return warp == 0 ? T{} : earlier_warps;
    return warp == 0 ? earlier_lanes : combine(earlier_warps, earlier_lanes);
}

} // namespace cooperative_groups

#endif
