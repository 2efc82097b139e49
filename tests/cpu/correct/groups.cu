// Cooperative groups.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__global__ void describe_groups(unsigned *out) {
    const cg::grid_group grid = cg::this_grid();
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
    const auto inner = cg::tiled_partition<4>(tile);
    out += 8 * grid.thread_rank();
    out[0] = grid.size() + grid.is_valid();
    out[1] = grid.block_rank();
    out[2] = block.thread_rank();
    out[3] = block.group_index().y;
    out[4] = tile.meta_group_rank();
    out[5] = tile.meta_group_size();
    out[6] = inner.meta_group_rank();
    out[7] = inner.thread_rank() + cg::this_thread().size();
}

template <unsigned Size> __global__ void use_tile(const unsigned *in, unsigned *out) {
    __shared__ cg::block_tile_memory<256> memory;
    __shared__ unsigned staged[256];
    const cg::thread_block block = cg::this_thread_block(memory);
    cg::memcpy_async(block, staged, in, sizeof staged);
    cg::wait(block);

    const auto tile = cg::tiled_partition<Size>(block);
    const unsigned value = staged[threadIdx.x];
    // The tiles of a block need not keep step.
    for (unsigned i = 0; i < tile.meta_group_rank() % 3; i++)
        tile.sync();
    out += 8 * threadIdx.x;
    out[0] = cg::reduce(tile, value, cg::plus<unsigned>());
    out[1] = cg::reduce(tile, value, cg::less<unsigned>());
    out[2] = cg::reduce(tile, 0.5 * value, [](double a, double b) { return a < b ? b : a; }) * 2;
    out[3] = cg::inclusive_scan(tile, value);
    out[4] = cg::exclusive_scan(tile, value);
    out[5] = tile.shfl(value, Size - 2);
    out[6] = tile.any(value % 64 == 0) != 0;
    out[7] = tile.all(value % 64 != 1) != 0;
}

__global__ void shuffle_in_tile(unsigned *out) {
    const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    const uint3 wide = tile.shfl_xor(make_uint3(0, 0, threadIdx.x), 5);
    out += 5 * threadIdx.x;
    out[0] = tile.shfl_up(threadIdx.x, 3);
    out[1] = tile.shfl_down(threadIdx.x, 3);
    out[2] = wide.z;
    out[3] = tile.ballot(threadIdx.x % 8 < threadIdx.x / 8);
    out[4] = tile.match_any(threadIdx.x / 2);
}

__global__ void partition_by_label(const unsigned *in, unsigned *out) {
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const unsigned value = in[threadIdx.x];
    const cg::coalesced_group group = cg::labeled_partition(warp, value % 3);
    out += 7 * threadIdx.x;
    out[0] = group.size();
    out[1] = group.thread_rank();
    out[2] = cg::reduce(group, value, cg::plus<unsigned>());
    out[3] = cg::exclusive_scan(group, value);
    out[4] = group.shfl(value, 0);
    out[5] = group.ballot(value % 2);
    out[6] = cg::binary_partition(warp, value % 3 == 0).size();
}

__device__ unsigned sum_over(cg::thread_group group, unsigned *scratch, unsigned value) {
    for (unsigned half = group.size() / 2; half > 0; half /= 2) {
        scratch[group.thread_rank()] = value;
        group.sync();
        value += scratch[group.thread_rank() ^ half];
        cg::sync(group);
    }
    return value;
}

__global__ void sum_in_any_group(unsigned size, unsigned *out) {
    __shared__ unsigned scratch[64];
    const cg::thread_block block = cg::this_thread_block();
    if (size == block.size())
        out[threadIdx.x] = sum_over(block, scratch, threadIdx.x);
    else
        out[threadIdx.x] = sum_over(cg::tiled_partition(block, size), scratch + threadIdx.x / size * size, threadIdx.x);
}

// Shared memory must outlast the grid's barrier.
__global__ void rotate_grid(int steps, unsigned *values) {
    __shared__ unsigned held[64];
    const cg::grid_group grid = cg::this_grid();
    for (int step = 0; step < steps && grid.is_valid(); step++) {
        held[threadIdx.x] = values[(grid.thread_rank() + 1) % grid.size()];
        grid.sync();
        values[grid.thread_rank()] = held[threadIdx.x];
        cg::sync(grid);
    }
}
