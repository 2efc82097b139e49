enum { MAX_RADIUS = 3, MAX_SIDE = 2 * MAX_RADIUS + 1 };

// Replaces each byte of an RGB picture by the median of the square around it. While `radius` is an argument, `window`
// is indexed at run time, and so lives in slow local memory. Once it is a constant, the loops unroll and it is
// registers.
__global__ void median(int width, int height, int radius, const unsigned char *in, unsigned char *out) {
    const int byte = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (byte >= 3 * width || y >= height)
        return;
    const int x = byte / 3, channel = byte % 3, side = 2 * radius + 1, count = side * side;

    int window[MAX_SIDE * MAX_SIDE];
#pragma unroll
    for (int row = 0; row < side; row++) {
        const int from_y = min(max(y + row - radius, 0), height - 1);
#pragma unroll
        for (int column = 0; column < side; column++)
            window[row * side + column] =
                in[3 * (from_y * width + min(max(x + column - radius, 0), width - 1)) + channel];
    }

    // Sorts the lower half.
#pragma unroll
    for (int i = 0; i <= count / 2; i++) {
#pragma unroll
        for (int k = i + 1; k < count; k++) {
            const int smaller = min(window[i], window[k]);
            window[k] = max(window[i], window[k]);
            window[i] = smaller;
        }
    }
    out[3 * y * width + byte] = window[count / 2];
}
