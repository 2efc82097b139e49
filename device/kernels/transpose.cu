#include <cstddef>

constexpr unsigned TILE = 64;
constexpr unsigned THREADS = 256;

// The block calls visit(x, y) once for each cell of a tile with x < columns and y < rows.
// Neighbouring threads get neighbouring x.
template <typename Visit> static __device__ void for_each_cell(size_t columns, size_t rows, Visit visit) {
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    const unsigned threads = blockDim.x * blockDim.y;
    if (columns >= TILE && rows >= TILE && threads == THREADS) {
        // With no test between them, all of a thread's loads are in flight at once.
#pragma unroll
        for (unsigned y = 0; y < TILE; y += THREADS / TILE)
            visit(thread % TILE, y + thread / TILE);
    } else {
        for (unsigned cell = thread; cell < TILE * TILE; cell += threads) {
            if (cell % TILE < columns && cell / TILE < rows)
                visit(cell % TILE, cell / TILE);
        }
    }
}

// Each tile turns in shared memory, so that both the reads and the writes of global memory run along rows.
__global__ void transpose(size_t width, size_t height, const float *__restrict__ in, float *__restrict__ out) {
    // The spare column puts the cells of a column in different banks.
    __shared__ float tile[TILE][TILE + 1];
    for (size_t top = size_t{blockIdx.y} * TILE; top < height; top += size_t{gridDim.y} * TILE) {
        for (size_t left = size_t{blockIdx.x} * TILE; left < width; left += size_t{gridDim.x} * TILE) {
            const float *from = &in[top * width + left];
            float *to = &out[left * height + top];
            for_each_cell(width - left, height - top,
                          [&](unsigned x, unsigned y) { tile[y][x] = from[y * width + x]; });
            __syncthreads();
            for_each_cell(height - top, width - left, [&](unsigned x, unsigned y) { to[y * height + x] = tile[x][y]; });
            __syncthreads();
        }
    }
}
