/* HIP's devices, kernels and callbacks. HIP has no contexts, so a device stands for one. */
#include "backend/gpu/gpu.h"

#include <stdlib.h>

cudaError_t cuk__native_start(void) {
    return hipSuccess;
}

cuk_status cuk__native_status(cudaError_t error) {
    bool is_fatal = error == hipErrorECCNotCorrectable || error == hipErrorIllegalAddress ||
                    error == hipErrorLaunchTimeOut || error == hipErrorAssert || error == hipErrorLaunchFailure;
    return is_fatal ? CUK_ERROR_CONTEXT_LOST : CUK_ERROR_SYSTEM;
}

bool cuk__native_supplied_context(cudaError_t *error) {
    (void)error;
    return false;
}

cuk_status cuk__native_context(cuk__context *context) {
    int device = 0;
    cuk_status status = cuk__gpu_runtime(hipGetDevice(&device), "finding the GPU context");
    *context = (cuk__context){.id = (uint64_t)device + 1};
    return status;
}

cuk_status cuk__native_context_select(cuk__context context) {
    return cuk__gpu_runtime(hipSetDevice((int)context.id - 1), "changing the GPU context");
}

cudaError_t cuk__native_adopt(void *function, size_t shmem, cuk__loaded *kernel) {
    hipFuncAttributes attributes;
    hipError_t error = cuk__hip_reported(hipFuncGetAttributes(&attributes, function));
    if (error != hipSuccess)
        return error;
    kernel->function = function;
    kernel->resources = (cuk_resources){.max_threads = (unsigned)attributes.maxThreadsPerBlock,
                                        .registers = (unsigned)attributes.numRegs,
                                        .local_bytes = attributes.localSizeBytes,
                                        .static_shmem = attributes.sharedSizeBytes,
                                        .max_shmem = shmem - attributes.sharedSizeBytes};
    return hipSuccess;
}

cudaError_t cuk__native_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, int *blocks) {
    return cuk__hip_reported(
        hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel->function, (int)threads, shmem));
}

/* HIP has no priority for one launch and no dependent launch, so those two hints are dropped. */
cudaError_t cuk__native_launch(const cuk__launch *launch, cudaStream_t stream) {
    const void *function = launch->kernel->function;
    const cuk__shape *shape = &launch->shape;
    dim3 grid = {shape->grid.x, shape->grid.y, shape->grid.z}, block = {shape->block.x, shape->block.y, shape->block.z};
    return cuk__hip_reported(launch->attributes.cooperative
                                 ? hipLaunchCooperativeKernel(function, grid, block, launch->args, shape->shmem, stream)
                                 : hipLaunchKernel(function, grid, block, launch->args, shape->shmem, stream));
}

typedef struct host_call {
    void (*function)(void *);
    void *user;
} host_call;

static void make_host_call(hipStream_t stream, hipError_t earlier, void *pointer) {
    (void)stream;
    host_call call = *(host_call *)pointer;
    free(pointer);
    if (earlier == hipSuccess)
        call.function(call.user);
}

hipError_t cuk__hip_launch_host_function(hipStream_t stream, void (*function)(void *), void *user) {
    host_call *call = malloc(sizeof *call);
    if (!call)
        return hipErrorOutOfMemory;
    *call = (host_call){function, user};
    hipError_t error = hipStreamAddCallback(stream, make_host_call, call, 0);
    if (error != hipSuccess)
        free(call);
    return error;
}
