/* The GPU back end's table, its start, and its devices, streams and events. */
#include "backend/gpu/gpu.h"

#include <string.h>

bool cuk__gpu_shares_managed, cuk__gpu_prefers_clusters;

static cudaError_t ask_every_device(int count) {
    cudaError_t error = cudaSuccess;
    cuk__gpu_shares_managed = true;
    for (int device = 0, major = 0, shares = 0; error == cudaSuccess && device < count; device++) {
        error = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
        if (error == cudaSuccess)
            error = cudaDeviceGetAttribute(&shares, cudaDevAttrConcurrentManagedAccess, device);
        cuk__gpu_prefers_clusters |= major >= 10;
        cuk__gpu_shares_managed &= shares != 0;
    }
    return error;
}

static cuk_status start(int *device_count) {
    int driver = 0;
    cudaError_t error = cudaGetDeviceCount(device_count);
    if (error == cudaSuccess)
        error = *device_count ? cuk__native_start() : cudaErrorNoDevice;
    if (error == cudaSuccess)
        error = ask_every_device(*device_count);
    if (error == cudaSuccess)
        return CUK_OK;
    (void)cudaDriverGetVersion(&driver);
    (void)cudaGetLastError();
    if (driver == 0)
        cuk__fail(CUK_ERROR_NO_BACKEND, "no GPU driver is installed (%s; this program", cuk__gpu_error_name(error));
    else
        cuk__fail(CUK_ERROR_NO_BACKEND, "%s (%s; the driver supports %d.%d, and this program",
                  cuk__gpu_error_cause(error), cuk__gpu_error_name(error), CUK__VERSION_MAJOR(driver),
                  CUK__VERSION_MINOR(driver));
    cuk__append(" was built with %d.%d)", CUK__VERSION_MAJOR(CUDART_VERSION), CUK__VERSION_MINOR(CUDART_VERSION));
    return CUK_ERROR_NO_BACKEND;
}

static cuk_status device_current(int *device) {
    return cuk__gpu_runtime(cudaGetDevice(device), "asking for the current device");
}

static cuk_status device_describe(int device, cuk_device_info *info) {
    struct cudaDeviceProp properties;
    int shares = 0;
    CUK__TRY(cuk__gpu_runtime(cudaDeviceGetAttribute(&shares, cudaDevAttrConcurrentManagedAccess, device),
                              "describing a device"));
    CUK__TRY(cuk__gpu_runtime(cudaGetDeviceProperties(&properties, device), "describing a device"));
    *info = (cuk_device_info){.compute_capability = (unsigned)(10 * properties.major + properties.minor),
                              .multiprocessors = (unsigned)properties.multiProcessorCount,
                              .warp_size = 32, /* as kernels see it, on AMD's wider waves too */
                              .max_threads = (unsigned)properties.maxThreadsPerBlock,
                              .max_shmem = CUK__MAX_SHMEM(properties),
                              .memory_bytes = properties.totalGlobalMem,
                              .cooperative = properties.cooperativeLaunch != 0,
                              .clusters = CUK__HAS_CLUSTERS(properties),
                              .managed_memory = CUK__HAS_MANAGED_MEMORY(properties),
                              .concurrent_managed_access = shares != 0};
    _Static_assert(sizeof properties.name == sizeof info->name, "a name is copied whole");
    memcpy(info->name, properties.name, sizeof info->name);
    return CUK_OK;
}

/* Describing a device can take milliseconds, so a thread that loads many kernels does it once. */
cuk_status cuk__gpu_this_device(int *device, cuk_device_info *info) {
    static CUK__THREAD_LOCAL cuk_device_info known;
    static CUK__THREAD_LOCAL int known_device = -1;
    CUK__TRY(device_current(device));
    if (*device != known_device)
        CUK__TRY(device_describe(*device, &known));
    known_device = *device;
    *info = known;
    return CUK_OK;
}

static cuk_status device_memory(size_t *free_bytes, size_t *total_bytes) {
    return cuk__gpu_runtime(cudaMemGetInfo(free_bytes, total_bytes), "asking for the free memory");
}

static cuk_status stream_create(cuk_stream *stream, bool non_blocking, int priority) {
    cudaStream_t created = NULL;
    unsigned flags = non_blocking ? cudaStreamNonBlocking : cudaStreamDefault;
    CUK__TRY(cuk__gpu_runtime(cudaStreamCreateWithPriority(&created, flags, priority), "creating a stream"));
    *stream = (cuk_stream)created;
    return CUK_OK;
}

/* The default stream counts as captured while a stream that is ordered with it is. */
static cuk_status stream_is_captured(cuk_stream stream, bool *captured) {
    CUstreamCaptureStatus status = 0; /* none */
    cudaError_t error = CUK__DRIVER(StreamIsCapturing, (cudaStream_t)stream, &status);
    if (cuk__native_supplied_context(&error))
        error = CUK__DRIVER(StreamIsCapturing, (cudaStream_t)stream, &status);
    *captured = error == cudaErrorStreamCaptureImplicit || status != 0;
    return *captured ? CUK_OK : cuk__gpu_native(error, "querying a stream");
}

int cuk__gpu_swap_capture_mode(int mode) {
    if (mode == CUK__NO_CAPTURE_MODE)
        return mode;
    CUstreamCaptureMode swapped = (CUstreamCaptureMode)mode;
    cudaError_t error = CUK__DRIVER(ThreadExchangeStreamCaptureMode, &swapped);
    if (cuk__native_supplied_context(&error))
        error = CUK__DRIVER(ThreadExchangeStreamCaptureMode, &swapped);
    return error == cudaSuccess ? (int)swapped : CUK__NO_CAPTURE_MODE;
}

static cuk_status event_create(cuk_event *event) {
    cudaEvent_t created = NULL;
    CUK__TRY(cuk__gpu_runtime(cudaEventCreate(&created), "creating an event"));
    *event = (cuk_event)created;
    return CUK_OK;
}

static cuk_status event_destroy(cuk_event event) {
    return cuk__gpu_released(cudaEventDestroy((cudaEvent_t)event), "destroying an event");
}

static cuk_status answer_query(cudaError_t error, bool *done, const char *doing) {
    *done = error == cudaSuccess;
    return error == cudaErrorNotReady ? CUK_OK : cuk__gpu_runtime(error, doing);
}

static cuk_status event_elapsed(cuk_event start, cuk_event end, float *milliseconds) {
    CUK__TRY(cuk__gpu_runtime(cudaEventSynchronize((cudaEvent_t)start), "waiting for an event"));
    CUK__TRY(cuk__gpu_runtime(cudaEventSynchronize((cudaEvent_t)end), "waiting for an event"));
    cudaError_t error = cudaEventElapsedTime(milliseconds, (cudaEvent_t)start, (cudaEvent_t)end);
    cuk_status status = cuk__gpu_runtime(error, "timing two events");
    if (error == cudaErrorInvalidResourceHandle)
        return cuk__fail(status, "cuk_event_elapsed: an event was never recorded, was created with timing disabled, or "
                                 "belongs to another device than the other");
    return status;
}

/* It is only a hint. A graph has no node for it, and some systems cannot move managed memory. */
static cuk_status prefetch(const void *pointer, size_t bytes, int device, cuk_stream stream) {
    bool captured = false;
    CUK__TRY(stream_is_captured(stream, &captured));
    if (captured || !cuk__gpu_shares_managed)
        return CUK_OK;
#if defined(CUK__WITH_CUDA) && CUDART_VERSION >= 13000
    struct cudaMemLocation to = {.type = device == CUK_HOST ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
                                 .id = device == CUK_HOST ? 0 : device};
    cudaError_t error = cudaMemPrefetchAsync(pointer, bytes, to, 0, (cudaStream_t)stream);
#else
    cudaError_t error =
        cudaMemPrefetchAsync(pointer, bytes, device == CUK_HOST ? cudaCpuDeviceId : device, (cudaStream_t)stream);
#endif
    return cuk__gpu_runtime(error, "prefetching managed memory");
}

static cuk_status send_command(const cuk__command *command) {
    cudaStream_t stream = (cudaStream_t)command->stream;
    switch (command->kind) {
    case CUK__LAUNCH:
        return cuk__gpu_launch(&command->as.launch, command->stream);
    case CUK__TRANSFER:
        return cuk__gpu_transfer(&command->as.transfer, command->stream, command->blocks);
    case CUK__ALLOCATE:
        return cuk__gpu_allocate(command->as.allocation.pointer, command->as.allocation.bytes,
                                 command->as.allocation.kind, command->stream);
    case CUK__FREE:
        return cuk__gpu_release(command->as.pointer);
    case CUK__FREE_ASYNC:
        return cuk__gpu_release_async(command->as.pointer, command->stream);
    case CUK__PIN:
        return cuk__gpu_pin(command->as.span.pointer, command->as.span.bytes);
    case CUK__UNPIN:
        return cuk__gpu_unpin(command->as.pointer);
    case CUK__PREFETCH:
        return prefetch(command->as.span.pointer, command->as.span.bytes, command->as.span.device, command->stream);
    case CUK__CALLBACK:
        return cuk__gpu_runtime(cudaLaunchHostFunc(stream, command->as.callback.function, command->as.callback.user),
                                "queuing a callback");
    case CUK__RECORD_EVENT:
        return cuk__gpu_runtime(cudaEventRecord((cudaEvent_t)command->as.event, stream), "recording an event");
    case CUK__WAIT_FOR_EVENT:
        return cuk__gpu_runtime(cudaStreamWaitEvent(stream, (cudaEvent_t)command->as.event, 0),
                                "making a stream wait for an event");
    case CUK__DESTROY_STREAM:
        return cuk__gpu_released(cudaStreamDestroy(stream), "destroying a stream");
    case CUK__SELECT_DEVICE:
        return cuk__gpu_runtime(cudaSetDevice(command->as.device), "selecting a device");
    case CUK__SYNCHRONIZE_DEVICE:
        return command->as.pointer ? cuk__gpu_synchronize_owner(cuk__gpu_locate(command->as.pointer))
                                   : cuk__gpu_runtime(cudaDeviceSynchronize(), "waiting for the device");
    case CUK__SYNCHRONIZE_STREAM:
        return cuk__gpu_runtime(cudaStreamSynchronize(stream), "waiting for a stream");
    case CUK__SYNCHRONIZE_EVENT:
        return cuk__gpu_runtime(cudaEventSynchronize((cudaEvent_t)command->as.event), "waiting for an event");
    case CUK__QUERY_STREAM:
        return answer_query(cudaStreamQuery(stream), command->as.query.done, "querying a stream");
    case CUK__QUERY_EVENT:
        return answer_query(cudaEventQuery((cudaEvent_t)command->as.query.event), command->as.query.done,
                            "querying an event");
    case CUK__TIME_EVENTS:
        return event_elapsed(command->as.timing.start, command->as.timing.end, command->as.timing.milliseconds);
    case CUK__FLUSH:
    case CUK__COLLECT:
    case CUK__COMMAND_KINDS:
        break;
    }
    return CUK_OK;
}

const cuk__backend cuk__gpu_backend = {
    .name = CUK__GPU_NAME,
    .is_gpu = true,
    .start = start,
    .send = send_command,
    .device_current = device_current,
    .device_describe = device_describe,
    .device_memory = device_memory,
    .context_current = cuk__native_context,
    .context_select = cuk__native_context_select,
    .load = cuk__gpu_load,
    .occupancy = cuk__gpu_occupancy,
    .locate = cuk__gpu_locate,
    .fail = cuk__gpu_fail,
    .stream_create = stream_create,
    .stream_is_captured = stream_is_captured,
    .swap_capture_mode = cuk__gpu_swap_capture_mode,
    .event_create = event_create,
    .event_destroy = event_destroy,
    .graph_create = cuk__gpu_graph_create,
    .graph_write = cuk__gpu_graph_write,
    .graph_finish = cuk__gpu_graph_finish,
    .graph_launch = cuk__gpu_graph_launch,
    .graph_destroy = cuk__gpu_graph_destroy,
#ifdef CUK__WITH_CUDA
    .context_alive = cuk__cuda_context_alive,
    .launch_plain = cuk__cuda_launch_plain,
    .specialize = cuk__cuda_specialize,
    .stream_describe = cuk__cuda_stream_describe,
    .capture_begin = cuk__cuda_capture_begin,
    .capture_id = cuk__cuda_capture_id,
    .capture_end = cuk__cuda_capture_end,
    .graph_update = cuk__cuda_graph_update,
#endif
};
