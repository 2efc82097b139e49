extern __constant__ int bias;
__device__ int opposite(int value);

__global__ void reverse(int *values) {
    values[threadIdx.x] = opposite(values[threadIdx.x]) + bias;
}

// The glue follows this file, and must not mind its macros.
#define entry 1
#define value 2
