extern __constant__ int bias;
__device__ int opposite(int value);

__global__ void reverse(int *values) {
    values[threadIdx.x] = opposite(values[threadIdx.x]) + bias;
}
