extern __constant__ int bias;
__device__ int opposite(int value);

__global__ void reverse(int *values) {
    values[threadIdx.x] = opposite(values[threadIdx.x]) + bias;
}

// The glue follows this file, and must not mind its macros.
#define entry 1
#define value 2
#define values 3
#define KERNEL_reverse 4
#define launch_reverse 5
#define maybe_unused 6
#define std 7
#define visibility 8
#ifdef __clang__
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif
#define auto __auto_type
#define class struct
#define const
#define inline __inline__
#define nullptr 0
#define static
#define static_assert(condition) typedef char holds[(condition) ? 1 : -1]
