// A thread's place in the grid, the memory that it shares, variables, and printf.
#include <cooperative_groups.h>
#include <stdio.h>

#include "sheet.cuh"

namespace cg = cooperative_groups;

struct tap {
    char weight;
    double2 place;
};

__constant__ tap taps[] = {{1, {2, 3}}, {4, {5, 6}}, {}};
__constant__ const char word[] = "constant";
__device__ int start = -7;
__device__ const int *pointer_to_start = &start;
__device__ unsigned mailbox[USUAL_COLUMNS];

// Gives each thread the value of its mirror image in the block.
template <class T> __device__ T mirrored(T value) {
    __shared__ T slots[128];
    const auto block = cg::this_thread_block();
    slots[block.thread_rank()] = value;
    block.sync();
    value = slots[block.size() - 1 - block.thread_rank()];
    __syncthreads();
    return value;
}

// Launched in three dimensions, with blocks that end in a partial warp.
__global__ OUT_OF_LINE void blocks(sheet to) {
    writer out(to);
    INPUT(a, integer<unsigned>(0));
    const auto block = cg::this_thread_block();
    const auto grid = cg::this_grid();
    const unsigned rank = block.thread_rank();

#define XYZ(v) make_uchar3(uint8_t((v).x), uint8_t((v).y), uint8_t((v).z))
    EXACT(XYZ(threadIdx));
    EXACT(XYZ(blockIdx));
    EXACT(XYZ(blockDim));
    EXACT(XYZ(gridDim));
    EXACT(XYZ(block.thread_index()));
    EXACT(XYZ(block.group_index()));
    EXACT(XYZ(grid.dim_blocks()));
    EXACT(int(warpSize));
    EXACT(block.thread_rank() << 16 | block.num_threads());
    EXACT(grid.thread_rank() << 16 | grid.num_threads());
    EXACT(grid.block_rank() << 16 | grid.num_blocks());

    cudaGridDependencySynchronize();
    EXACT(taps[a % 3].weight + taps[a % 3].place.y);
    EXACT(word[a % sizeof word]);
    EXACT(*pointer_to_start);
    cudaTriggerProgrammaticLaunchCompletion();

    EXACT(mirrored(uint8_t(a)));
    EXACT(mirrored(short(a)));

    // Two names for the same bytes, at the far end of them.
    extern __shared__ unsigned words[];
    extern __shared__ unsigned char bytes[];
    __shared__ unsigned sum, greatest;
    words[DYNAMIC_SHARED_BYTES / 4 - 1 - rank] = a;
    if (rank == 0)
        sum = greatest = 0;
    __syncthreads();
    EXACT(bytes[DYNAMIC_SHARED_BYTES - 1 - 3 * rank]);
    EXACT(reinterpret_cast<uintptr_t>(bytes) % 16);
    atomicAdd(&sum, a);
    atomicMax_block(&greatest, a % 1000);
    EXACT(__syncthreads_count(a & 1));
    EXACT(make_uint2(sum, greatest));

    const unsigned lanes = min(block.size() - rank / 32 * 32, 32U), present = ~0U >> (32 - lanes);
    EXACT(__ballot_sync(present, a & 1));
    EXACT(__shfl_up_sync(present, a, 2));
    EXACT(__reduce_add_sync(present, a));
    __syncwarp(present);

    // A barrier does not wait for the threads that have returned.
    if (rank >= 64) {
        out.put("after the others return", cell_of(0), ROW_EXACT);
        return;
    }
    words[rank] = a;
    __syncthreads();
    out.put("after the others return", cell_of(words[63 - rank]), ROW_EXACT);
}

__global__ OUT_OF_LINE void whole_grid(sheet to) {
    writer out(to);
    INPUT(a, integer<unsigned>(0));
    const auto grid = cg::this_grid();
    EXACT(grid.is_valid());
    mailbox[column()] = a;
    grid.sync();
    EXACT(mailbox[grid.num_threads() - 1 - column()]);
}

__global__ void print(int i, long long wide, float x) {
    printf("integers: %d %i %u %5d|%-5d|%05d|%+d|% d\n", i, i, unsigned(i), i, i, i, -i, -i);
    printf("bases: %x %X %#x %o %#o\n", unsigned(i), 48879U, 255U, 8U, 8U);
    printf("sizes: %hd %hu %ld %lld %llu %llx\n", short(i), uint16_t(i), long(i), wide, 0ULL + wide, 0ULL + wide);
    printf("reals: %f %.0f %10.3f|%-10.2f|%e %.2E %g %G %g\n", x, x, x, x, x, x, x, x * 1e-9, x * 1e9);
    printf("limits: %f %f %g %g\n", HUGE_VAL, -HUGE_VAL, -0.0, 1e-45F * x);
    printf("text: %c %s %.3s %10s|%-10s| 100%%\n", 'c', "literal", word, word, word);
    printf("no arguments\n");
}
