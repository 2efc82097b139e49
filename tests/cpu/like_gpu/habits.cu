// What real kernels take for granted on a GPU.

static __device__ unsigned warp_maximum(unsigned value) {
    for (int distance = 1; distance < 32; distance *= 2)
        value = max(value, __shfl_xor_sync(0xffffffff, value, distance));
    return value;
}

// One barrier a row is a race in theory. But a warp would have to make ten shuffles while another makes none.
__global__ void subtract_maxima(int rows, const unsigned *in, unsigned *out) {
    __shared__ unsigned maxima[4];
    for (int row = 0; row < rows; row++) {
        const unsigned i = row * blockDim.x + threadIdx.x, value = in[i];
        maxima[threadIdx.x / 32] = warp_maximum(value);
        __syncthreads();
        out[i] = warp_maximum(maxima[threadIdx.x % 4]) - value;
    }
}

__global__ void wait_for_last_warp(unsigned *flag) {
    if (threadIdx.x == blockDim.x - 1)
        atomicExch(flag, 1);
    while (atomicAdd(flag, 0) == 0)
        __nanosleep(100);
}

__global__ void calculate(float tiny, float one, float zero, unsigned *bits) {
    bits += 5 * blockIdx.x;
    bits[0] = __float_as_uint(tiny * 0.5f);
    __syncthreads();
    bits[1] = __float_as_uint(tiny * 0x1p100f);
    bits[2] = __float_as_uint(one + 0x1p-30f);
    bits[3] = __float_as_uint(one / zero);
    bits[4] = (unsigned)rint(2.5 * one);
}

// Counts the blocks that come, and those that give up, so that a failure is not a hang.
__global__ void meet_other_blocks(bool needed, unsigned *counts) {
    if (!needed || threadIdx.x != 0)
        return;
    atomicAdd(&counts[0], 1);
    const long long start = clock64();
    while (atomicAdd(&counts[0], 0) < gridDim.x) {
        if (clock64() - start > 30000000000LL) {
            atomicAdd(&counts[1], 1);
            return;
        }
    }
}

// To a host's compiler, __restrict__ would promise that no other thread touches these during the call.
__global__ void pass_around(int steps, unsigned *__restrict__ even, unsigned *__restrict odd) {
    const unsigned own = threadIdx.x, next = (own + 1) % 64;
    for (int step = 0; step < steps; step++) {
        odd[own] = even[own] + 3 * even[next];
        __syncthreads();
        even[own] = odd[own] ^ odd[next];
        __syncthreads();
    }
}

__global__ void broadcast(uint4 value, uint4 *out) {
    out[threadIdx.x] = value;
}
