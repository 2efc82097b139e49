// What host/api/cpu does for the calls that have to be C++, because they take a kernel or a symbol.
#pragma once

#include "types.h"

#include <cudakernels/runtime.h>

// What a call returns that has found `error`, which becomes the thread's last. As on a GPU, a kernel's fault comes
// first, until cudaDeviceReset.
CUK__API cudaError_t cuk__cudart_result(cudaError_t error);

// For a failure that a GPU would not have, which the caller may therefore not look for. It logs why.
CUK__API cudaError_t cuk__cudart_refuse(const char *call, const char *why, cudaError_t error);

// Sends a source's own launch through cuk_launch, so that it is validated, checked and profiled as any other.
CUK__API cudaError_t cuk__cudart_launch(const char *call, cuk_kernel_id id, const cudaLaunchConfig_t *config,
                                        void **arguments);

// Makes a __device__ or __constant__ variable known as device memory, as its row would.
CUK__API cudaError_t cuk__cudart_add_variable(const void *start, size_t bytes);
