// Kernels whose limits only a GPU has.

__device__ unsigned gpu_tally;

// All of `live` is needed in every round, so it takes more registers than a block of 512 threads can have.
__global__ void hoard_registers(float *values, int rounds) {
    constexpr int count = 150;
    float live[count];
#pragma unroll
    for (int i = 0; i < count; i++)
        live[i] = values[i];
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < count; i++)
            live[i] += live[(i + 1) % count] * live[(i + 7) % count];
    }
    if (threadIdx.x + blockIdx.x == 0) {
#pragma unroll
        for (int i = 0; i < count; i++)
            values[count + i] = live[i];
    }
}

__global__ void __launch_bounds__(96) bounded(unsigned *block_size) {
    if (threadIdx.x + blockIdx.x == 0)
        *block_size = blockDim.x;
}

__global__ void report_cluster(unsigned *blocks) {
#if __CUDA_ARCH__ >= 900
    if (threadIdx.x + blockIdx.x == 0)
        *blocks = __clusterSizeInBlocks();
#endif
}
