// The remedies that docs/cpu-backend.md and docs/cpu-math.md give.

__global__ void sum_in_last_warp(const unsigned *in, unsigned *out) {
    __shared__ volatile unsigned partial[64];
    const unsigned t = threadIdx.x;
    partial[t] = in[t];
    __syncthreads();
    if (t >= 32)
        return;
    unsigned sum = partial[t];
    for (unsigned distance = 32; distance > 0; distance /= 2) {
        sum += partial[t + distance];
        __syncwarp();
        partial[t] = sum;
        __syncwarp();
    }
    if (t == 0)
        *out = sum;
}

__global__ void shift_by_any_count(unsigned low, unsigned high, unsigned *out) {
    const unsigned count = threadIdx.x;
    out += 3 * count;
    out[0] = count < 32 ? low << count : 0;
    out[1] = count < 32 ? low >> count : 0;
    out[2] = __funnelshift_rc(low, high, count);
}

static __device__ unsigned draw(unsigned *state) {
    return ++*state;
}

__global__ void draw_in_order(unsigned *out) {
    unsigned state = 0;
    const unsigned x = draw(&state), y = draw(&state);
    const uint2 named = make_uint2(x, y), braced = {draw(&state), draw(&state)};
    out[0] = named.x, out[1] = named.y, out[2] = braced.x, out[3] = braced.y;
}

__global__ void divide_by_anything(int dividend, int divisor, int *out) {
    *out = divisor ? dividend / divisor : -1;
}
