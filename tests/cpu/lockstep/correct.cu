// These look like code that relies on a warp in lockstep, and do not. The build must not warn.
#include <cooperative_groups.h>

__device__ void with_syncwarp(volatile int *sums, int t) {
    sums[t] += sums[t + 32];
    __syncwarp();
    if (t < 16)
        sums[t] += sums[t + 16];
    __syncwarp();
    if (t < 8)
        sums[t] += sums[t + 8];
}

__device__ void meet() {
    __syncthreads();
}

__device__ void with_groups_and_helpers(volatile int *sums, cooperative_groups::thread_block_tile<32> tile) {
    const unsigned t = tile.thread_rank();
    for (unsigned step = 1; step < 32; step <<= 1) {
        const int earlier = t >= step ? sums[t - step] : 0;
        tile.sync();
        sums[t] += earlier;
        meet();
    }
}

__global__ void own_elements(int *out) {
    __shared__ volatile int pairs[64], columns[4 * 256];
    const int t = threadIdx.x;
    pairs[2 * t] = 1;
    out[t] = pairs[2 * t + 1];
    columns[t] = 1;
    columns[t] += columns[t + blockDim.x] + columns[t + 512];
    for (int row = 1; row < 4; row++)
        columns[t] += columns[row * 256 + t];
}

__device__ void one_thread(volatile int *sums, int t, int *out) {
    if (t == 0) {
        sums[t] += sums[t + 1];
        sums[t] += sums[t + 2];
        for (int i = 1; i < 32; i++)
            sums[i] += sums[i - 1];
        *out = sums[0];
    }
}

__global__ void one_thread_stays(volatile int *sums) {
    const int t = threadIdx.x;
    if (t != 0)
        return;
    sums[t] += sums[t + 1];
    sums[t] += sums[t + 2];
}

__device__ void beyond_the_writers(volatile int *sums, int t, int count) {
    if (t < 8) {
        sums[t] += sums[t + 8];
        sums[t] += sums[t + 16];
    }
    __syncwarp();
    if (t < 32)
        for (int offset = 32; offset < count; offset += 32)
            sums[t] += sums[t + offset];
}

__device__ int either_branch(volatile int *values, int t, bool writes) {
    if (writes)
        values[t] = t;
    else
        return values[t + 1];
    return 0;
}

__global__ void between_blocks(volatile int *ready, volatile int *results) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    results[i] = i;
    __threadfence();
    ready[i] = 1;
    while (!ready[i - blockDim.x]) {
    }
    results[i] += results[i - blockDim.x];
}

__global__ void local_array(int *out) {
    volatile int local[34];
    local[threadIdx.x] = 1;
    *out = local[threadIdx.x + 1];
}

__global__ void along_a_diagonal(int wave) {
    __shared__ int cells[17][17];
    const int column = threadIdx.x + 1, row = wave - threadIdx.x + 1;
    cells[row][column] = cells[row][column - 1] + 1;
}

__global__ void one_side_of_each_pair() {
    __shared__ volatile int keys[32];
    const unsigned t = threadIdx.x;
    for (unsigned step = 1; step < 32; step *= 2) {
        if ((t ^ step) > t)
            keys[t] += keys[t ^ step];
        __syncwarp();
        if (t >= step && t < 2 * step)
            keys[t] = keys[t - step];
        __syncwarp();
    }
    if (t >= 8 && t < 16)
        keys[t] += keys[t - 8];
}

__device__ void add_level(volatile int *sums, int t, int step) {
    if (t < step)
        sums[t] += sums[t + step];
}

__device__ void two_trees(int *a, int *b, int t) {
    for (int step = 16; step; step /= 2) {
        add_level(a, t, step);
        add_level(b, t, step);
        __syncwarp();
    }
}

void on_the_host(volatile int *values, int i) {
    values[i] = 1;
    values[i] += values[i + 1];
}

__global__ void other_members(float2 *out) {
    __shared__ float2 points[33];
    const int t = threadIdx.x;
    points[t].y = points[t].x;
    out[t].x = points[t + 1].x;
}

__global__ void scaled_index(int *out) {
    __shared__ int quads[128];
    int at = threadIdx.x;
    at *= 4;
    quads[at] = 1;
    *out = quads[at + 1];
}

__global__ void halves_of_global_memory(volatile int *flags, int half) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    flags[i] = 1;
    flags[i] += flags[i + half];
}

__device__ void defined_later();
template <class Barrier> __device__ int through_other_barriers(volatile int *values, int t, Barrier given) {
    const auto everyone = [] { __syncthreads(); };
    values[t] = t;
    given();
    const int next = values[t + 1];
    __syncthreads();
    values[t] = next;
    everyone();
    const int after = values[t + 1];
    __syncthreads();
    values[t] = after;
    defined_later();
    return values[t + 1];
}

__device__ void one_case_or_another(volatile int *sums, int t, int &width) {
    switch (width) {
    case 2:
        sums[t] = 1;
        break;
    default:
        width = sums[t + 1];
    }
}

__device__ void syncwarp_once_a_warp_is_left(volatile int *sums, int t) {
    for (int step = 128; step; step /= 2) {
        if (t < step)
            sums[t] += sums[t + step];
        if (step > 32)
            __syncthreads();
        if (step <= 32)
            __syncwarp();
    }
}
