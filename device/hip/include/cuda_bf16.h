// bfloat16, which HIP 5.2 lacks under CUDA's names: the two types and their conversions. Arithmetic goes through float.
#pragma once

#include <cuda_runtime.h>

#define CUK__AMD_HEADER <hip/hip_bfloat16.h>
#include <cuk_hip/include_from_amd.h>

struct __nv_bfloat16 {
    hip_bfloat16 value;

    __nv_bfloat16() = default;
    __host__ __device__ __nv_bfloat16(float number) : value(number) {}
    __host__ __device__ operator float() const { return value; }
};

struct alignas(4) __nv_bfloat162 {
    __nv_bfloat16 x, y;
};

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

__host__ __device__ inline __nv_bfloat16 __float2bfloat16(float number) {
    return number;
}

__host__ __device__ inline __nv_bfloat16 __float2bfloat16_rn(float number) {
    return number;
}

__host__ __device__ inline float __bfloat162float(__nv_bfloat16 number) {
    return number;
}

__host__ __device__ inline __nv_bfloat162 __floats2bfloat162_rn(float low, float high) {
    return {low, high};
}

__host__ __device__ inline float2 __bfloat1622float2(__nv_bfloat162 pair) {
    return make_float2(pair.x, pair.y);
}
