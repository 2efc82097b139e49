// The toolkit's own declarations of the runtime API, as nvcc's host compiler sees them, over our vector types.
#ifndef CUK_CPU_TOOLKIT_HPP
#define CUK_CPU_TOOLKIT_HPP

#include "../vector_functions.h"

// The toolkit defines CUDA's qualifiers in its own way, and ours come back afterwards.
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__global__")
#pragma push_macro("__device__")
#pragma push_macro("__host__")
#pragma push_macro("__shared__")
#pragma push_macro("__constant__")
#pragma push_macro("__managed__")
#pragma push_macro("__grid_constant__")
#pragma push_macro("__launch_bounds__")
#pragma push_macro("__cluster_dims__")
#pragma push_macro("__block_size__")
#pragma push_macro("__maxnreg__")
#pragma push_macro("__inline_hint__")
#pragma push_macro("__forceinline__")
#pragma push_macro("__noinline__")
#pragma push_macro("__align__")
#pragma push_macro("__inline__")
#pragma push_macro("__restrict__")
#undef __CUDA_ARCH__
#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __grid_constant__
#undef __launch_bounds__
#undef __cluster_dims__
#undef __block_size__
#undef __maxnreg__
#undef __inline_hint__
#undef __forceinline__
#undef __noinline__
#undef __align__
#undef __inline__
#undef __restrict__

#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <channel_descriptor.h>
#include <crt/host_config.h>
#include <cuda_runtime_api.h>
#include <driver_functions.h>
#include <library_types.h>

// What is left of cuda_runtime.h is templates, and it keeps those for symbols and kernels to nvcc.
#define __CUDACC__
#include <cuda_runtime.h>
#undef __CUDACC__
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __grid_constant__
#undef __launch_bounds__
#undef __cluster_dims__
#undef __block_size__
#undef __maxnreg__
#undef __inline_hint__
#undef __forceinline__
#undef __noinline__
#undef __align__
#undef __inline__
#undef __restrict__
#pragma pop_macro("__CUDA_ARCH__")
#pragma pop_macro("__global__")
#pragma pop_macro("__device__")
#pragma pop_macro("__host__")
#pragma pop_macro("__shared__")
#pragma pop_macro("__constant__")
#pragma pop_macro("__managed__")
#pragma pop_macro("__grid_constant__")
#pragma pop_macro("__launch_bounds__")
#pragma pop_macro("__cluster_dims__")
#pragma pop_macro("__block_size__")
#pragma pop_macro("__maxnreg__")
#pragma pop_macro("__inline_hint__")
#pragma pop_macro("__forceinline__")
#pragma pop_macro("__noinline__")
#pragma pop_macro("__align__")
#pragma pop_macro("__inline__")
#pragma pop_macro("__restrict__")

#endif
