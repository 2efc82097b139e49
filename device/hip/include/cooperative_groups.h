#pragma once

#include <cuda_runtime.h>

#define CUK__AMD_HEADER <hip/hip_cooperative_groups.h>
#include <cuk_hip/include_from_amd.h>
