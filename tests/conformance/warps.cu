// The values that threads exchange: shuffles, votes, matches, reductions and scans. Blocks have two warps.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "sheet.cuh"

namespace cg = cooperative_groups;

template <unsigned Size> __device__ void tiles(writer &out, unsigned a, float x) {
    const auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
    EXACT(tile.size() << 16 | tile.meta_group_rank() << 8 | tile.thread_rank());
    EXACT(tile.shfl(a, 1));
    EXACT(tile.shfl_up(a, 1));
    EXACT(tile.shfl_down(a, 3));
    EXACT(tile.shfl_xor(a, 2));
    EXACT(tile.ballot(a & 1));
    EXACT(tile.match_any(a % 3));
    EXACT(cg::reduce(tile, a, cg::plus<unsigned>()));
    EXACT(cg::reduce(tile, int(a), cg::less<int>()));
    EXACT(cg::reduce(tile, x, cg::plus<float>()));
    EXACT(cg::inclusive_scan(tile, a));
    EXACT(cg::inclusive_scan(tile, x));
    EXACT(cg::exclusive_scan(tile, a));
}

__global__ OUT_OF_LINE void warps(sheet to) {
    writer out(to);
    INPUT(a, integer<unsigned>(0));
    INPUT(b, integer<int>(1));
    INPUT(p, integer<long long>(0));
    INPUT(x, real<float>(0, -3, 3));
    INPUT(d, real<double>(0));
    const unsigned warp = column() / 32, lane = column() % 32, all = ~0U;
    INPUT(width, 32 >> warp % 6);
    INPUT(step, warp / 6 * 3 % 40);

    EXACT(__shfl_sync(all, a, b, width));
    EXACT(__shfl_up_sync(all, a, step, width));
    EXACT(__shfl_down_sync(all, a, step, width));
    EXACT(__shfl_xor_sync(all, a, step, width));
    EXACT(__shfl_sync(all, p, b));
    EXACT(__shfl_up_sync(all, x, 1));
    EXACT(__shfl_down_sync(all, d, 31));
    EXACT(__shfl_xor_sync(all, short(a), 5));

    // Each warp splits into the lanes of a pattern and the others.
    const unsigned pattern = warp % 4 == 0 ? all : (warp * 0x9e3779b9U) >> warp % 29;
    INPUT(mask, pattern >> lane & 1 ? pattern : ~pattern);
    int same = 0;
    EXACT(__shfl_sync(mask, a, __ffs(int(mask)) - 1));
    EXACT(__ballot_sync(mask, b & 2));
    EXACT(bool(__any_sync(mask, a % 16 == 3)));
    EXACT(bool(__all_sync(mask, a % 16 != 3)));
    EXACT(bool(__uni_sync(mask, a % 16 == 3)));
    EXACT(__match_any_sync(mask, a % 4));
    EXACT(__match_any_sync(mask, p >> 62 & ~0xffffffffLL));
    EXACT(__match_any_sync(mask, isnan(x) ? 0 : truncf(x)));
    EXACT(__match_all_sync(mask, a % 16 == 3 ? 1 : 0, &same));
    EXACT(bool(same));
    EXACT(__reduce_add_sync(mask, a));
    EXACT(__reduce_add_sync(mask, b));
    EXACT(__reduce_min_sync(mask, a));
    EXACT(__reduce_min_sync(mask, b));
    EXACT(__reduce_max_sync(mask, a));
    EXACT(__reduce_max_sync(mask, b));
    EXACT(__reduce_and_sync(mask, a | a >> 1 | a << 1));
    EXACT(__reduce_or_sync(mask, a & a >> 1 & a << 1));
    EXACT(__reduce_xor_sync(mask, a));

    EXACT(__syncthreads_count(b & 6));
    EXACT(bool(__syncthreads_and(a % 64 != 9)));
    EXACT(bool(__syncthreads_or(a % 64 == 9)));

    tiles<32>(out, a, x);
    tiles<4>(out, a, x);
}
