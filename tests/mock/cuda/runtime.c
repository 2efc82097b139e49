/* The runtime's functions. Unlike the driver's, they start a context by themselves, and leave a failure pending. */
#include "state.h"

#include <stdio.h>
#include <string.h>

static cudaError_t leave(cudaError_t error) {
    if (error != cudaSuccess)
        pending_error = error;
    return error;
}

#define TRY(call) PASS_ON(cudaError_t, leave(call))

static cudaError_t enter_runtime(const char *function) {
    PASS_ON(cudaError_t, enter(function));
    if (mock.driver_version < 12000)
        return cudaErrorInsufficientDriver;
    return mock.device_count ? cudaSuccess : cudaErrorNoDevice;
}

static int current_device(void) {
    return current_context ? current_context->device : 0;
}

static cudaError_t enter_device(const char *function) {
    PASS_ON(cudaError_t, enter_runtime(function));
    if (!current_context || !current_context->id)
        use_primary_context(current_device());
    return current_context->fault;
}

cudaError_t cudaPeekAtLastError(void) {
    return mock.unloading ? cudaErrorCudartUnloading : pending_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = cudaPeekAtLastError();
    pending_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorName(cudaError_t error) {
    static char name[32];
    snprintf(name, sizeof name, "mockError%d", (int)error);
    return name;
}

const char *cudaGetErrorString(cudaError_t error) {
    (void)error;
    return "the mock's cause";
}

cudaError_t cudaDriverGetVersion(int *version) {
    TRY(enter(__func__));
    *version = mock.driver_version;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    TRY(enter_runtime(__func__));
    *count = mock.device_count;
    return cudaSuccess;
}

static cudaError_t check_device(int device) {
    return device >= 0 && device < mock.device_count ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaSetDevice(int device) {
    TRY(enter_runtime(__func__));
    TRY(check_device(device));
    use_primary_context(device);
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    TRY(enter_runtime(__func__));
    *device = current_device();
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    TRY(enter_runtime(__func__));
    use_primary_context(current_device());
    end_context(current_context);
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int index) {
    TRY(enter_runtime(__func__));
    TRY(check_device(index));
    const mock_device *device = &mock.devices[index];
    *properties = (struct cudaDeviceProp){.name = "mock",
                                          .totalGlobalMem = MOCK_MEMORY,
                                          .major = device->major,
                                          .multiProcessorCount = device->multiprocessors,
                                          .maxThreadsPerBlock = 1024,
                                          .sharedMemPerBlockOptin = (size_t)device->shmem,
                                          .cooperativeLaunch = device->cooperative,
                                          .clusterLaunch = device->major >= 9,
                                          .managedMemory = 1};
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    TRY(enter_device(__func__));
    *free_bytes = sizeof(((object *)NULL)->contents);
    *total_bytes = MOCK_MEMORY;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    TRY(enter_device(__func__));
    return leave(wait_for(NULL));
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *symbol) {
    TRY(enter_device(__func__));
    const mock_kernel *kernel = symbol;
    if (kernel->only_major && kernel->only_major != mock.devices[current_device()].major)
        return leave(cudaErrorNoKernelImageForDevice);
    CUfunction found = current_context->functions;
    while (found->kernel && found->kernel != kernel)
        found++;
    if (!found->kernel)
        *found = (struct CUfunc_st){kernel, current_context, 48 * 1024 - kernel->static_shmem};
    *function = found;
    return cudaSuccess;
}

static cudaError_t allocate(void **pointer, size_t bytes, object_kind kind) {
    if (bytes > sizeof(((object *)NULL)->contents))
        return leave(cudaErrorMemoryAllocation);
    object *memory = object_create(kind);
    memory->bytes = bytes;
    *pointer = memset(memory->contents, 0xee, bytes);
    return cudaSuccess;
}

/* There is one variable, of one word, and `symbol` has its first value. */
cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
    TRY(enter_device(__func__));
    if (!current_context->variable) {
        TRY(allocate(&current_context->variable, sizeof(unsigned), VARIABLE));
        memcpy(current_context->variable, symbol, sizeof(unsigned));
    }
    *address = current_context->variable;
    return cudaSuccess;
}

static cudaError_t allocate_now(const char *function, void **pointer, size_t bytes, object_kind kind) {
    TRY(enter_device(function));
    TRY(unsafe_call());
    return allocate(pointer, bytes, kind);
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    return allocate_now(__func__, pointer, bytes, DEVICE);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    (void)flags;
    return allocate_now(__func__, pointer, bytes, PINNED);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
    (void)flags;
    return allocate_now(__func__, pointer, bytes, MANAGED);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    bool runs = false;
    TRY(enter_device(__func__));
    TRY(enqueue(stream, &runs));
    return allocate(pointer, bytes, POOLED);
}

static cudaError_t release(const char *function, void *pointer, bool pinned) {
    cudaError_t entered = enter_device(function);
    object *memory = memory_at(pointer);
    if (!memory || memory->contents != pointer || (memory->kind == PINNED) != pinned || memory->kind == VARIABLE)
        return leave(entered ? entered : cudaErrorInvalidValue);
    return leave(object_release(memory, entered ? entered : unsafe_call()));
}

cudaError_t cudaFree(void *pointer) {
    return release(__func__, pointer, false);
}

cudaError_t cudaFreeHost(void *pointer) {
    return release(__func__, pointer, true);
}

static cudaError_t transfer(const char *function, struct cudaPitchedPtr to, struct cudaPitchedPtr from, int byte,
                            struct cudaExtent extent, cudaStream_t stream) {
    const CUDA_MEMCPY3D described = {.dstDevice = (uintptr_t)to.ptr,
                                     .dstPitch = to.pitch,
                                     .dstHeight = to.ysize,
                                     .srcDevice = (uintptr_t)from.ptr,
                                     .srcPitch = from.pitch,
                                     .srcHeight = from.ysize,
                                     .WidthInBytes = extent.width,
                                     .Height = extent.height,
                                     .Depth = extent.depth};
    bool runs = false;
    TRY(enter_device(function));
    TRY(check_transfer(&described));
    TRY(enqueue(stream, &runs));
    if (runs)
        run_transfer(&described, byte);
    return cudaSuccess;
}

static struct cudaPitchedPtr rows(const void *start, size_t pitch) {
    return (struct cudaPitchedPtr){(void *)start, pitch, 0, 0};
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream) {
    return transfer(__func__, rows(to, bytes), rows(NULL, 0), byte, (struct cudaExtent){bytes, 1, 1}, stream);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height, cudaStream_t stream) {
    return transfer(__func__, rows(to, pitch), rows(NULL, 0), byte, (struct cudaExtent){width, height, 1}, stream);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int byte, struct cudaExtent extent, cudaStream_t stream) {
    return transfer(__func__, to, rows(NULL, 0), byte, extent, stream);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) {
    (void)kind;
    return transfer(__func__, rows(to, bytes), rows(from, bytes), 0, (struct cudaExtent){bytes, 1, 1}, stream);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream) {
    (void)kind;
    struct cudaExtent extent = {width, height, 1};
    return transfer(__func__, rows(to, to_pitch), rows(from, from_pitch), 0, extent, stream);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream) {
    return transfer(__func__, parameters->dstPtr, parameters->srcPtr, 0, parameters->extent, stream);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    (void)flags;
    (void)priority;
    TRY(enter_device(__func__));
    *stream = (cudaStream_t)object_create(STREAM);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return leave(object_release(object_at(stream, STREAM), enter_device(__func__)));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    TRY(enter_device(__func__));
    return leave(wait_for(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    TRY(enter_device(__func__));
    TRY(wait_for(stream));
    return mock.busy ? cudaErrorNotReady : cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    (void)flags;
    bool runs = false;
    TRY(enter_device(__func__));
    object_at(event, EVENT);
    return leave(enqueue(stream, &runs));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t callback, void *user) {
    bool runs = false;
    TRY(enter_device(__func__));
    TRY(enqueue(stream, &runs));
    if (runs)
        callback(user);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    TRY(enter_device(__func__));
    *event = (cudaEvent_t)object_create(EVENT);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return leave(object_release(object_at(event, EVENT), enter_device(__func__)));
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    TRY(enter_device(__func__));
    return leave(enqueue(stream, &object_at(event, EVENT)->recorded));
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    TRY(enter_device(__func__));
    TRY(object_at(event, EVENT)->context->fault);
    return leave(unsafe_call());
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    TRY(enter_device(__func__));
    TRY(unsafe_call());
    return mock.busy && object_at(event, EVENT)->recorded ? cudaErrorNotReady : cudaSuccess;
}

/* Every interval is one millisecond. */
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    TRY(enter_device(__func__));
    const object *first = object_at(start, EVENT), *second = object_at(end, EVENT);
    if (!first->recorded || !second->recorded || first->context != second->context)
        return leave(cudaErrorInvalidResourceHandle);
    *milliseconds = 1;
    return cudaSuccess;
}
