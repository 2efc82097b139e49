// Streams and events. Work runs at once, so they are always complete.
#pragma once

#include "call.hpp"

#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaStreamLegacy (reinterpret_cast<cudaStream_t>(1))
#define cudaStreamPerThread (reinterpret_cast<cudaStream_t>(2))

#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventInterprocess 4
#define cudaEventRecordDefault 0
#define cudaEventWaitDefault 0

using cudaHostFn_t = void (*)(void *user);
using cudaStreamCallback_t = void (*)(cudaStream_t stream, cudaError_t status, void *user);

enum cudaStreamCaptureStatus {
    cudaStreamCaptureStatusNone,
    cudaStreamCaptureStatusActive,
    cudaStreamCaptureStatusInvalidated
};

enum cudaAccessProperty { cudaAccessPropertyNormal, cudaAccessPropertyStreaming, cudaAccessPropertyPersisting };
struct cudaAccessPolicyWindow {
    void *base_ptr;
    size_t num_bytes;
    float hitRatio;
    cudaAccessProperty hitProp, missProp;
};
enum cudaStreamAttrID { cudaStreamAttributeAccessPolicyWindow = 1 };
union cudaStreamAttrValue {
    cudaAccessPolicyWindow accessPolicyWindow;
};

inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    static_assert(cudaStreamNonBlocking == CUK_STREAM_NON_BLOCKING);
    CUK__RETURN_CALL(cuk_stream_create_with(stream, flags, priority), cudaErrorInvalidValue);
}
inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    return cudaStreamCreateWithPriority(stream, flags, 0);
}
inline cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithPriority(stream, cudaStreamDefault, 0);
}
inline cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    CUK__RETURN_CALL(stream ? cuk_stream_destroy(stream) : CUK_ERROR_INVALID, cudaErrorInvalidResourceHandle);
}
inline cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    CUK__RETURN_CALL(cuk_stream_synchronize(stream), cudaErrorInvalidResourceHandle);
}
inline cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return cudaStreamSynchronize(stream);
}
inline cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned = 0) {
    CUK__RETURN_CALL(cuk_stream_wait(stream, event), cudaErrorInvalidResourceHandle);
}
inline cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus *status) {
    return cuk__cpu::runtime::answer(status, cudaStreamCaptureStatusNone);
}

// Hints for a GPU's L2 cache.
inline cudaError_t cudaStreamSetAttribute(cudaStream_t, cudaStreamAttrID, const cudaStreamAttrValue *value) {
    return cuk__cpu::runtime::require(value);
}
inline cudaError_t cudaCtxResetPersistingL2Cache() {
    return cuk__cpu::runtime::begin();
}

// There is one priority.
inline cudaError_t cudaStreamGetPriority(cudaStream_t, int *priority) {
    return cuk__cpu::runtime::answer(priority, 0);
}
inline cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least)
        *least = 0;
    if (greatest)
        *greatest = 0;
    return cuk__cpu::runtime::begin();
}

inline cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *user) {
    CUK__RETURN_CALL(cuk_stream_callback(stream, function, user),
                     function ? cudaErrorInvalidResourceHandle : cudaErrorInvalidValue);
}
inline cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *user,
                                         unsigned flags) {
    const cudaError_t error = callback && !flags ? cudaStreamSynchronize(stream) : cuk__cpu::runtime::require(false);
    if (!error)
        callback(stream, cudaSuccess, user);
    return error;
}

inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    CUK__RETURN_CALL(flags < 2 * cudaEventInterprocess ? cuk_event_create(event) : CUK_ERROR_INVALID,
                     cudaErrorInvalidValue);
}
inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags = cudaEventDefault) {
    return cudaEventCreateWithFlags(event, flags);
}
inline cudaError_t cudaEventDestroy(cudaEvent_t event) {
    CUK__RETURN_CALL(event ? cuk_event_destroy(event) : CUK_ERROR_INVALID, cudaErrorInvalidResourceHandle);
}
inline cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = nullptr) {
    CUK__RETURN_CALL(cuk_event_record(event, stream), cudaErrorInvalidResourceHandle);
}
inline cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = nullptr, unsigned = 0) {
    return cudaEventRecord(event, stream);
}
inline cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    CUK__RETURN_CALL(cuk_event_synchronize(event), cudaErrorInvalidResourceHandle);
}
inline cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}
inline cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    CUK__RETURN_CALL(cuk_event_elapsed(start, end, milliseconds),
                     milliseconds ? cudaErrorInvalidResourceHandle : cudaErrorInvalidValue);
}
