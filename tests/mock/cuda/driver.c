/* The driver's functions, but for graphs, and the runtime's way to find them. */
#include "state.h"

#include <string.h>

CUresult cuCtxGetCurrent(CUcontext *context) {
    DRIVER_TRY(enter(__func__));
    *context = current_context;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
    DRIVER_TRY(enter(__func__));
    current_context = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetId(CUcontext context, unsigned long long *id) {
    DRIVER_TRY(enter(__func__));
    context = context ? context : current_context;
    if (!context || !context->id)
        return context ? CUDA_ERROR_CONTEXT_IS_DESTROYED : CUDA_ERROR_INVALID_CONTEXT;
    *id = context->id;
    return CUDA_SUCCESS;
}

static void describe(const object *memory, CUpointer_attribute attribute, void *value) {
    if (attribute == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
        *(unsigned *)value = memory->kind == PINNED ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    else if (attribute == CU_POINTER_ATTRIBUTE_IS_MANAGED)
        *(unsigned *)value = memory->kind == MANAGED;
    else if (attribute == CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE)
        *(void **)value = memory->kind == POOLED ? memory->context : NULL;
    else if (attribute == CU_POINTER_ATTRIBUTE_BUFFER_ID)
        *(unsigned long long *)value = memory->serial;
    else if (attribute == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR)
        *(const void **)value = memory->contents;
    else if (attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
        *(size_t *)value = memory->bytes;
    else
        undefined("a pointer attribute that the mock does not know");
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values, CUdeviceptr pointer) {
    DRIVER_TRY(enter_context(__func__));
    const object *memory = memory_at((void *)pointer);
    for (unsigned i = 0; memory && i < count; i++)
        describe(memory, attributes[i], values[i]);
    return CUDA_SUCCESS;
}

CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
    bool runs = false;
    cudaError_t entered = enter_context(__func__);
    object *memory = memory_at((void *)pointer);
    if (!memory || memory->contents != (char *)pointer || (memory->kind != DEVICE && memory->kind != POOLED))
        return entered ? (CUresult)entered : CUDA_ERROR_INVALID_VALUE;
    return (CUresult)object_release(memory, entered ? entered : enqueue(stream, &runs));
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
    bool captured = false;
    DRIVER_TRY(enter_context(__func__));
    DRIVER_TRY(is_captured(stream, &captured));
    *status = captured ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return CUDA_SUCCESS;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    DRIVER_TRY(enter(__func__));
    CUstreamCaptureMode previous = capture_mode;
    capture_mode = *mode;
    *mode = previous;
    return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    DRIVER_TRY(enter_context(__func__));
    const mock_kernel *kernel = function->kernel;
    *value = attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? kernel->max_threads
             : attribute == CU_FUNC_ATTRIBUTE_NUM_REGS            ? kernel->registers
             : attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES   ? kernel->static_shmem
                                                                  : 0;
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    DRIVER_TRY(enter_context(__func__));
    if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES ||
        value + function->kernel->static_shmem > mock.devices[function->context->device].shmem)
        return CUDA_ERROR_INVALID_VALUE;
    function->shmem_limit = value;
    return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads, size_t shmem) {
    DRIVER_TRY(enter_context(__func__));
    *blocks = shmem > (size_t)function->shmem_limit ? 0 : shmem ? 1 : 2048 / threads;
    return CUDA_SUCCESS;
}

static CUresult launch(const char *caller, const CUlaunchConfig *config, CUfunction function, void **args) {
    mock_launch described = {.stream = config->hStream,
                             .blocks = config->gridDimX * config->gridDimY * config->gridDimZ,
                             .threads = config->blockDimX * config->blockDimY * config->blockDimZ,
                             .shmem = config->sharedMemBytes};
    bool runs = false;
    for (unsigned i = 0; i < config->numAttrs; i++)
        set_attribute(&described, config->attrs[i].id, &config->attrs[i].value);
    DRIVER_TRY(enter_context(caller));
    DRIVER_TRY(check_launch(function, &described));
    DRIVER_TRY(enqueue(config->hStream, &runs));
    if (runs)
        run_kernel(function, described, args);
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shmem, CUstream stream, void **args,
                        void **extra) {
    (void)extra;
    CUlaunchConfig config = {grid_x, grid_y, grid_z, block_x, block_y, block_z, shmem, stream, NULL, 0};
    return launch(__func__, &config, function, args);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **args, void **extra) {
    (void)extra;
    return launch(__func__, config, function, args);
}

/* Each with the version in which it took the signature that it has here. */
static const struct {
    const char *name;
    unsigned since;
    void (*function)(void);
} entry_points[] = {
#define ENTRY(name, since) \
    { #name, since, (void (*)(void))name }
    ENTRY(cuCtxGetCurrent, 4000),
    ENTRY(cuCtxSetCurrent, 4000),
    ENTRY(cuCtxGetId, 12000),
    ENTRY(cuPointerGetAttributes, 7000),
    ENTRY(cuMemFreeAsync, 11020),
    ENTRY(cuStreamIsCapturing, 10000),
    ENTRY(cuThreadExchangeStreamCaptureMode, 10010),
    ENTRY(cuFuncGetAttribute, 2020),
    ENTRY(cuFuncSetAttribute, 9000),
    ENTRY(cuOccupancyMaxActiveBlocksPerMultiprocessor, 6050),
    ENTRY(cuLaunchKernel, 4000),
    ENTRY(cuLaunchKernelEx, 11060),
    ENTRY(cuGraphCreate, 10000),
    ENTRY(cuGraphAddKernelNode, 12000),
    ENTRY(cuGraphAddMemcpyNode, 10000),
    ENTRY(cuGraphAddMemsetNode, 10000),
    ENTRY(cuGraphKernelNodeSetAttribute, 11000),
    ENTRY(cuGraphInstantiateWithFlags, 11040),
    ENTRY(cuGraphExecKernelNodeSetParams, 12000),
    ENTRY(cuGraphExecMemcpyNodeSetParams, 10020),
    ENTRY(cuGraphExecMemsetNodeSetParams, 10020),
    ENTRY(cuGraphLaunch, 10000),
    ENTRY(cuGraphExecDestroy, 10000),
    ENTRY(cuGraphDestroy, 10000),
#if CUDA_VERSION >= 12030
    {"cuGraphAddDependencies", 12030, (void (*)(void))cuGraphAddDependencies_v2},
#endif
};

/* A function that the driver lacks is a success, with null. */
static cudaError_t find(const char *caller, const char *name, void **function, unsigned version) {
    cudaError_t error = enter(caller);
    if (error != cudaSuccess)
        return pending_error = error;
    *function = NULL;
    for (size_t i = 0; i < sizeof entry_points / sizeof *entry_points; i++) {
        if (strcmp(name, entry_points[i].name) != 0)
            continue;
        if (version < entry_points[i].since)
            undefined("a function asked for with an older signature");
        bool missing = mock.missing_function && strcmp(name, mock.missing_function) == 0;
        if (!missing && entry_points[i].since <= (unsigned)mock.driver_version)
            memcpy(function, &entry_points[i].function, sizeof *function);
    }
    return cudaSuccess;
}

#if CUDART_VERSION >= 12050
cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags, enum cudaDriverEntryPointQueryResult *result) {
    (void)flags;
    (void)result;
    if (version > (unsigned)mock.driver_version)
        return pending_error = cudaErrorInvalidValue;
    return find(__func__, name, function, version);
}
#else
cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *result) {
    (void)flags;
    (void)result;
    return find(__func__, name, function, CUDART_VERSION);
}
#endif
