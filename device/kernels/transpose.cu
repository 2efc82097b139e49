#include <cstddef>

constexpr unsigned TILE = 64;
constexpr unsigned THREADS = 256;

// Calls visit(x, y) once for each cell of a tile, over the block. Neighbouring threads get neighbouring x.
template <typename Visit> static __device__ void for_each_cell(Visit visit) {
    // A block of THREADS threads goes round once; a smaller one makes up the number.
    for (unsigned slot = threadIdx.y * blockDim.x + threadIdx.x; slot < THREADS; slot += blockDim.x * blockDim.y) {
#pragma unroll
        for (unsigned y = 0; y < TILE; y += THREADS / TILE)
            visit(slot % TILE, y + slot / TILE);
    }
}

// Each tile turns in shared memory, so that both the reads and the writes of global memory run along rows.
__global__ void __launch_bounds__(THREADS)
    transpose(size_t width, size_t height, const float *__restrict__ in, float *__restrict__ out) {
    // The spare column puts the cells of a column in different banks.
    __shared__ float tile[TILE][TILE + 1];
    for (size_t top = size_t{blockIdx.y} * TILE; top < height; top += size_t{gridDim.y} * TILE) {
        for (size_t left = size_t{blockIdx.x} * TILE; left < width; left += size_t{gridDim.x} * TILE) {
            for_each_cell([&](unsigned x, unsigned y) {
                tile[y][x] = left + x < width && top + y < height ? in[(top + y) * width + left + x] : 0;
            });
            __syncthreads();
            for_each_cell([&](unsigned x, unsigned y) {
                if (top + x < height && left + y < width)
                    out[(left + y) * height + top + x] = tile[x][y];
            });
            __syncthreads();
        }
    }
}
