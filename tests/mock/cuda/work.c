/* Streams, their capture, and the launches and transfers that go on them. */
#include "state.h"

#include <string.h>

mock_launch mock_last_launch;

static CUstream captured_stream;
static int captured_count;

void mock_capture_begin(CUstream stream) {
    captured_stream = stream;
    captured_count = 0;
}

int mock_capture_end(void) {
    captured_stream = NULL;
    return captured_count;
}

static cudaError_t invalidate_capture(cudaError_t error) {
    captured_count = -1;
    return error;
}

static bool is_legacy(CUstream stream) {
    return !stream || stream == CU_STREAM_LEGACY;
}

/* The captured stream is taken to be one that is ordered with the default stream. */
cudaError_t is_captured(CUstream stream, bool *captured) {
    if (!is_legacy(stream) && stream != CU_STREAM_PER_THREAD)
        object_at(stream, STREAM);
    *captured = captured_stream && stream == captured_stream;
    return captured_stream && is_legacy(stream) ? cudaErrorStreamCaptureImplicit : cudaSuccess;
}

cudaError_t enqueue(CUstream stream, bool *runs) {
    bool captured = false;
    if (is_captured(stream, &captured) != cudaSuccess)
        return invalidate_capture(cudaErrorStreamCaptureImplicit);
    if (captured && captured_count < 0)
        return cudaErrorStreamCaptureInvalidated;
    captured_count += captured;
    *runs = !captured;
    return cudaSuccess;
}

cudaError_t unsafe_call(void) {
    bool forbidden = captured_stream && capture_mode != CU_STREAM_CAPTURE_MODE_RELAXED;
    return forbidden ? invalidate_capture(cudaErrorStreamCaptureUnsupported) : cudaSuccess;
}

cudaError_t wait_for(CUstream stream) {
    bool runs = false;
    PASS_ON(cudaError_t, enqueue(stream, &runs));
    return runs ? unsafe_call() : invalidate_capture(cudaErrorStreamCaptureUnsupported);
}

void set_attribute(mock_launch *launch, CUlaunchAttributeID id, const CUlaunchAttributeValue *value) {
    if (id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
        launch->cluster = value->clusterDim.x * value->clusterDim.y * value->clusterDim.z;
    else if (id == CU_LAUNCH_ATTRIBUTE_PRIORITY)
        launch->priority = value->priority;
    else if (id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
        launch->cooperative = value->cooperative;
    else if (id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION)
        launch->dependent = value->programmaticStreamSerializationAllowed;
    else
        undefined("an attribute that the mock does not know");
}

cudaError_t check_launch(CUfunction function, const mock_launch *launch) {
    if (!function->kernel)
        undefined("a function of a context that has ended");
    const mock_device *device = &mock.devices[current_context->device];
    bool own_stream = !is_legacy(launch->stream) && launch->stream != CU_STREAM_PER_THREAD;
    if (function->context != current_context ||
        (own_stream && object_at(launch->stream, STREAM)->context != current_context))
        return cudaErrorInvalidResourceHandle;
    if (!launch->blocks || !launch->threads || launch->shmem > (unsigned)function->shmem_limit)
        return cudaErrorInvalidValue;
    if (launch->threads > (unsigned)function->kernel->max_threads)
        return cudaErrorLaunchOutOfResources;
    if (((launch->cluster || launch->dependent) && device->major < 9) || (launch->cooperative && !device->cooperative))
        return cudaErrorNotSupported;
    return cudaSuccess;
}

/* A fault shows at the next call. */
void run_kernel(CUfunction function, mock_launch launch, void **args) {
    launch.device = function->context->device;
    mock_last_launch = launch;
    if (function->context->fault == cudaSuccess)
        function->context->fault = function->kernel->body(args);
}

static bool fits(const CUDA_MEMCPY3D *transfer, CUdeviceptr start, size_t pitch, size_t height) {
    const object *memory = memory_at((void *)start);
    size_t span = ((transfer->Depth - 1) * height + transfer->Height - 1) * pitch + transfer->WidthInBytes;
    return pitch >= transfer->WidthInBytes && (!memory || start + span <= (uintptr_t)memory->contents + memory->bytes);
}

cudaError_t check_transfer(const CUDA_MEMCPY3D *t) {
    bool valid = fits(t, t->dstDevice, t->dstPitch, t->dstHeight) &&
                 (t->srcDevice ? fits(t, t->srcDevice, t->srcPitch, t->srcHeight) : !!memory_at((void *)t->dstDevice));
    return valid ? cudaSuccess : cudaErrorInvalidValue;
}

void run_transfer(const CUDA_MEMCPY3D *t, int byte) {
    for (size_t z = 0; z < t->Depth; z++) {
        for (size_t y = 0; y < t->Height; y++) {
            void *to = (void *)(t->dstDevice + (z * t->dstHeight + y) * t->dstPitch);
            if (t->srcDevice)
                memcpy(to, (void *)(t->srcDevice + (z * t->srcHeight + y) * t->srcPitch), t->WidthInBytes);
            else
                memset(to, byte, t->WidthInBytes);
        }
    }
}
