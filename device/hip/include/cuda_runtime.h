// CUDA's language, for HIP's compiler on AMD GPUs. HIP has most of it under the same names.
#pragma once

#include <cuk_hip/names.h>

// CUDA code takes a warp to be 32 threads, so HIP's own warpSize, the width of a wave, steps aside.
#define warpSize cuk__wave_size
#include <hip/hip_runtime.h>
#undef warpSize
constexpr int warpSize = 32;

using cudaError = hipError_t;

#include <cuk_hip/warp.hpp>

#ifndef __grid_constant__
#define __grid_constant__
#endif

// CUDA 13's names for the wide vectors.
#define CUK__WIDE_VECTOR(name, type) \
    struct alignas(16) name##4_16a { \
        type x, y, z, w;             \
    };                               \
    struct alignas(32) name##4_32a { \
        type x, y, z, w;             \
    };
CUK__WIDE_VECTOR(double, double)
CUK__WIDE_VECTOR(long, long)
CUK__WIDE_VECTOR(ulong, unsigned long)
CUK__WIDE_VECTOR(longlong, long long)
CUK__WIDE_VECTOR(ulonglong, unsigned long long)
#undef CUK__WIDE_VECTOR

// A kernel starts only when the one before it has ended, so there is nothing to wait for or to signal.
__device__ inline void cudaGridDependencySynchronize() {}
__device__ inline void cudaTriggerProgrammaticLaunchCompletion() {}

#define __trap __builtin_trap
