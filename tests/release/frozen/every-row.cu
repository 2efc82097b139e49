#include "spring.h"

#include <cuComplex.h>
#include <cuda_fp16.h>

__constant__ float taps[3];
__device__ int ticks = 5;
namespace filter {
__constant__ const float gain = 10;
}

__global__ void scale(int n, float factor, float *values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] *= factor;
}

static __global__ void tick() {
    atomicAdd(&ticks, 1);
}

extern "C" __global__ void place(size_t width, size_t height, size_t depth, unsigned *__restrict__ out) {
    unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < width && y < height && z < depth)
        out[(z * height + y) * width + x] = x + 100 * y + 10000 * z;
}

__global__ void __launch_bounds__(256) reverse(int *__restrict__ values) {
    extern __shared__ int staged[];
    __shared__ int bias;
    if (threadIdx.x == 0)
        bias = 1000;
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x] + bias;
}

__global__ void mixed(bool flag, spring coil, float4 vector, dim3 shape, cuFloatComplex z, __half h, double *out) {
    out[0] = flag;
    out[1] = coil.turns * coil.stiffness;
    out[2] = vector.x + vector.w;
    out[3] = shape.z;
    out[4] = cuCimagf(z);
    out[5] = __half2float(h);
}

namespace fills {
template <class T, int value> __global__ void constant(T *out) {
    *out = value;
}
} // namespace fills

__global__ void store(int value, int *out) {
    *out = value;
}

__global__ void store(float value, int *out) {
    *out = (int)-value;
}

__global__ void weigh(float *out) {
    *out = (taps[0] + taps[1] + taps[2]) * filter::gain;
}

__global__ void take_tickets(int *next, int *tickets) {
    tickets[threadIdx.x] = FIRST_TICKET + atomicAdd(next, 1);
}

extern "C" int host_function(void) {
    return 42;
}
