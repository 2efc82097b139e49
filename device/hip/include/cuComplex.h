// The CPU's complex numbers, over HIP's vector types.
#pragma once

#include <cuda_runtime.h>

#define __VECTOR_FUNCTIONS_H__
#pragma clang force_cuda_host_device begin
#include "../../cpu/include/cuComplex.h"
#pragma clang force_cuda_host_device end
