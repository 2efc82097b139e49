// The toolkit's own declarations of the runtime API, as nvcc's host compiler sees them, over our vector types.
#ifndef CUK_CPU_TOOLKIT_HPP
#define CUK_CPU_TOOLKIT_HPP

#include "../vector_functions.h"

#pragma push_macro("__CUDA_ARCH__")
#undef __CUDA_ARCH__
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
#pragma pop_macro("__CUDA_ARCH__")

// It has defined CUDA's qualifiers in its own way. Ours come next.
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

#endif
