#include <cstddef>

// A thread updates a strip of this many cells down a column. They share loads, and many are in flight at once.
constexpr size_t STRIP = 8;

// `in` and `out` point at the strip's first cell.
template <size_t CELLS>
static __device__ void update_strip(size_t width, float rate, const float *__restrict__ in, float *__restrict__ out) {
    float above = *(in - width);
    float here = *in;
#pragma unroll
    for (size_t k = 0; k < CELLS; k++, in += width, out += width) {
        const float below = in[width];
        *out = here + rate * ((above + below) + (in[-1] + in[1]) - 4 * here);
        above = here;
        here = below;
    }
}

__global__ void heat_step(size_t width, size_t height, float rate, const float *__restrict__ in,
                          float *__restrict__ out) {
    const size_t column = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const size_t strip = size_t{blockIdx.y} * blockDim.y + threadIdx.y;
    for (size_t top = 1 + strip * STRIP; top + 1 < height; top += STRIP * gridDim.y * blockDim.y) {
        for (size_t x = column; x + 1 < width; x += size_t{gridDim.x} * blockDim.x) {
            // Column 0 has an idle thread, so that a warp's accesses stay aligned.
            if (x == 0)
                continue;
            if (top + STRIP < height) {
                update_strip<STRIP>(width, rate, &in[top * width + x], &out[top * width + x]);
            } else {
                // Unrolling the short last strip would cost every thread registers.
#pragma unroll 1
                for (size_t y = top; y + 1 < height; y++)
                    update_strip<1>(width, rate, &in[y * width + x], &out[y * width + x]);
            }
        }
    }
}
