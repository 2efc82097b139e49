/* HIP's devices, memory and streams. HIP has no contexts, so a device stands for one. */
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

cudaError_t cuk__native_context(cuk__context *context) {
    int device = 0;
    hipError_t error = cuk__hip_reported(hipGetDevice(&device));
    *context = (cuk__context){.id = (uint64_t)device + 1};
    return error;
}

bool cuk__native_context_alive(cuk__context context) {
    (void)context;
    return true;
}

cudaError_t cuk__native_context_select(cuk__context context) {
    return cuk__hip_reported(hipSetDevice((int)context.id - 1));
}

#ifdef __HIP_PLATFORM_AMD__
static const unsigned host_memory_type = hipMemoryTypeHost;

/* AMD's runtime has given the attribute's size in 32 bits. */
static hipError_t complete_size(cuk__location *location) {
    hipDeviceptr_t start = NULL;
    return cuk__hip_reported(hipMemGetAddressRange(&start, &location->bytes, location->start));
}
#else
static const unsigned host_memory_type = CU_MEMORYTYPE_HOST;

static hipError_t complete_size(cuk__location *location) {
    (void)location;
    return hipSuccess;
}
#endif

/* Unlike its singular form, this call succeeds for a pointer that it does not know. */
cudaError_t cuk__native_locate(const void *pointer, cuk__location *location) {
    hipPointer_attribute attributes[] = {HIP_POINTER_ATTRIBUTE_MEMORY_TYPE,      HIP_POINTER_ATTRIBUTE_IS_MANAGED,
                                         HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE,   HIP_POINTER_ATTRIBUTE_BUFFER_ID,
                                         HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
                                         HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    unsigned type = 0, managed = 0;
    hipMemPool_t pool = NULL;
    *location = (cuk__location){.kind = CUK__PAGEABLE};
    cuk__location found = *location;
    void *values[] = {&type, &managed, &pool, &found.serial, &found.start, &found.bytes, &found.device};
    hipError_t error = cuk__hip_reported(
        hipDrvPointerGetAttributes(sizeof values / sizeof *values, attributes, values, (hipDeviceptr_t)pointer));
    if (error != hipSuccess || !found.start)
        return error;
    found.kind = managed                    ? CUK__MANAGED
                 : type == host_memory_type ? CUK__PINNED
                 : pool                     ? CUK__STREAM_ORDERED
                                            : CUK__DEVICE;
    *location = found;
    return complete_size(location);
}

cudaError_t cuk__native_prefetch(const void *pointer, size_t bytes, int device, cudaStream_t stream) {
    int asked = device;
    bool shares = false;
    hipError_t error = device == CUK_HOST ? hipGetDevice(&asked) : hipSuccess;
    if (error == hipSuccess)
        error = cuk__gpu_shares_managed(asked, &shares);
    if (error == hipSuccess && shares)
        error = hipMemPrefetchAsync(pointer, bytes, device == CUK_HOST ? hipCpuDeviceId : device, stream);
    return cuk__hip_reported(error);
}

cudaError_t cuk__native_free_async(void *pointer, cudaStream_t stream) {
    return cuk__hip_reported(hipFreeAsync(pointer, stream));
}

cudaError_t cuk__native_is_captured(cudaStream_t stream, bool *captured) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    hipError_t error = cuk__hip_reported(hipStreamIsCapturing(stream, &status));
    *captured = error == hipErrorStreamCaptureImplicit || status != hipStreamCaptureStatusNone;
    return *captured ? hipSuccess : error;
}

cudaError_t cuk__native_stream_describe(cudaStream_t stream, cuk__stream_info *info) {
    (void)stream, (void)info;
    return hipSuccess;
}

int cuk__native_swap_capture_mode(int mode) {
#ifdef __HIP_PLATFORM_AMD__
    hipStreamCaptureMode swapped = (hipStreamCaptureMode)mode;
    bool done = cuk__hip_reported(hipThreadExchangeStreamCaptureMode(&swapped)) == hipSuccess;
#else
    CUstreamCaptureMode swapped = (CUstreamCaptureMode)mode;
    bool done = cuThreadExchangeStreamCaptureMode(&swapped) == CUDA_SUCCESS;
#endif
    return done ? (int)swapped : CUK__NO_CAPTURE_MODE;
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
