__constant__ int bias;

// It needs the caller's thread index and block.
__device__ int opposite(int value) {
    __shared__ int values[64];
    values[threadIdx.x] = value;
    __syncthreads();
    return values[blockDim.x - 1 - threadIdx.x];
}
