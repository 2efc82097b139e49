// Each function relies on a warp in lockstep. The build must warn at the lines that say so, and at no others.

__global__ void unrolled(int *out) {
    __shared__ int sums[64];
    const unsigned tid = threadIdx.x;
    sums[tid] = out[tid];
    __syncthreads();
    if (tid < 32) {
        volatile int *last = sums;
        last[tid] += last[tid + 32];
        last[tid] += last[tid + 16]; // warned
        last[tid] += last[tid + 8];
    }
}

template <unsigned Block> __device__ void in_a_template(volatile float *sums, unsigned tid, float own) {
    if (Block >= 64)
        sums[tid] = own = own + sums[tid + 32];
    if (Block >= 32)
        sums[tid] = own = own + sums[tid + 16]; // warned
}

__device__ void in_a_loop(volatile int *values) {
    for (int step = 16; step > 0; step >>= 1)
        if (threadIdx.x < step)
            values[threadIdx.x] = max(values[threadIdx.x], values[threadIdx.x + step]); // warned
}

__device__ void in_a_while_loop(volatile int *values, int lane) {
    int step = warpSize / 2;
    while (step) {
        values[lane] += values[lane ^ step]; // warned
        step /= 2;
    }
}

__global__ void scan(int *values) {
    volatile __shared__ int running[32];
    const int lane = threadIdx.x & 31;
    running[lane] = values[lane];
    __syncwarp();
    for (int step = 1; step < 32; step *= 2) {
        if (lane >= step)
            running[lane] += running[lane - step]; // warned
        __syncwarp();
    }
}

#define FOLD(distance) rows[threadIdx.y][threadIdx.x] += rows[threadIdx.y][threadIdx.x + distance]
__global__ void through_a_macro() {
    __shared__ volatile double rows[4][48];
    FOLD(16);
    __threadfence_block();
    FOLD(8); // warned
}

__global__ void through_an_offset_pointer() {
    extern __shared__ int sums[];
    volatile int *own = sums + threadIdx.x;
    own[0] += own[2];
    own[0] += own[1]; // warned
}

__global__ void through_a_cast() {
    __shared__ int sums[64];
    const int t = threadIdx.x;
    ((volatile int *)sums)[t] = t;
    sums[t] = ((volatile int *)sums)[31 - t]; // warned
}

__global__ void without_volatile(float *out) {
    __shared__ float sums[32];
    const int t = threadIdx.x;
    if (t < 16)
        sums[t] += sums[t + 16];
    if (t < 8)
        sums[t] += sums[t + 8]; // warned
    *out = sums[0];
}

typedef volatile unsigned shared_word;
__device__ unsigned from_the_last_lane(shared_word *words, unsigned value) {
    words[threadIdx.x % 32] = value;
    return words[31]; // warned
}

__device__ void interleaved(volatile int *sums, int t) {
    if (t % 2 == 0)
        sums[t] += sums[t + 1];
    if (t % 4 == 0)
        sums[t] += sums[t + 2]; // warned
}

__device__ void by_levels(volatile int sums[]) {
    const int t = static_cast<int>(threadIdx.x);
    for (int level = 0; level < 5; level++) {
        const int step = 16 >> level;
        sums[t] += sums[t + step]; // warned
    }
}

__device__ void one_level(volatile int *sums, int t, int step) {
    sums[t] += sums[t + step];
}

__global__ void through_calls() {
    __shared__ int sums[64];
    one_level(sums, threadIdx.x, 16);
    one_level(sums, threadIdx.x, 8); // warned
}

__global__ void no_barrier_once_a_warp_is_left() {
    __shared__ int sums[256];
    for (int step = 128; step; step /= 2) {
        if (threadIdx.x < step)
            sums[threadIdx.x] += sums[threadIdx.x + step]; // warned
        if (step > 32)
            __syncthreads();
    }
}

__global__ void in_cast_bytes() {
    extern __shared__ char bytes[];
    float *sums = reinterpret_cast<float *>(bytes);
    sums[threadIdx.x] += sums[threadIdx.x + 16];
    sums[threadIdx.x] += sums[threadIdx.x + 8]; // warned
}

__device__ void falling_through(volatile int *sums, int t, int width) {
    switch (width) {
    case 32:
        sums[t] += sums[t + 16];
        [[fallthrough]];
    case 16:
        sums[t] += sums[t + 8]; // warned
    }
}
