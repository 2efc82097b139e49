// Reductions over a tile or a coalesced group. Every thread gets the result.
#ifndef CUK_CPU_COOPERATIVE_GROUPS_REDUCE_H
#define CUK_CPU_COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

namespace cooperative_groups {

template <unsigned Size, class T, class Combine>
T reduce(const cuk__narrow_tile<Size> &tile, T value, Combine combine, CUK__SITE) {
    for (unsigned distance = Size / 2; distance > 0; distance /= 2)
        value = combine(value, tile.shfl_xor(value, distance, at));
    return value;
}

template <unsigned Size, class T, class Combine>
T reduce(const cuk__wide_tile<Size> &tile, T value, Combine combine, CUK__SITE) {
    value = reduce(cuk__narrow_tile<warpSize>(tile), value, combine, at);
    return tile.cuk__across_warps(value, 0, Size / warpSize, combine, at);
}

template <class T, class Combine> T reduce(const coalesced_group &group, T value, Combine combine, CUK__SITE) {
    return group.shfl(inclusive_scan(group, value, combine, at), group.size() - 1, at);
}

} // namespace cooperative_groups

#endif
