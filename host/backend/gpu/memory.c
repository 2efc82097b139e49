#include "backend/gpu/gpu.h"
#include "base/hash.h"
#include "base/sizes.h"
#include "os/atomic.h"

/* Recent allocations of ours, each as its address plus its kind. Finding one here spares a free the query. */
enum { RECENT_SLOTS = 1024, KIND_MASK = 7 };
static uint64_t recent_allocations[RECENT_SLOTS];

static uint64_t *recent_slot(const void *pointer) {
    return &recent_allocations[cuk__hash(0, (uintptr_t)pointer) % RECENT_SLOTS];
}

/* Its kind, or CUK__PAGEABLE if it is not among them. */
static cuk__memory_kind forget_recent(const void *pointer) {
    uint64_t *slot = recent_slot(pointer), entry = cuk__load(slot);
    bool found = (entry & ~(uint64_t)KIND_MASK) == (uintptr_t)pointer && cuk__compare_exchange(slot, entry, 0);
    return found ? (cuk__memory_kind)(entry & KIND_MASK) : CUK__PAGEABLE;
}

static cuk_status allocate(void **pointer, size_t bytes, cuk__memory_kind kind, cuk_stream stream) {
    switch (kind) {
    case CUK__PINNED:
        return cuk__gpu_runtime(cudaHostAlloc(pointer, bytes, cudaHostAllocPortable), "allocating pinned memory");
    case CUK__MANAGED:
        return cuk__gpu_runtime(cudaMallocManaged(pointer, bytes, cudaMemAttachGlobal), "allocating managed memory");
    case CUK__STREAM_ORDERED:
        return cuk__gpu_runtime(cudaMallocAsync(pointer, bytes, (cudaStream_t)stream), "allocating on a stream");
    default:
        return cuk__gpu_runtime(cudaMalloc(pointer, bytes), "allocating device memory");
    }
}

cuk_status cuk__gpu_allocate(void **pointer, size_t bytes, cuk__memory_kind kind, cuk_stream stream) {
    CUK__TRY(allocate(pointer, bytes, kind, stream));
    cuk__store(recent_slot(*pointer), (uintptr_t)*pointer + kind);
    return CUK_OK;
}

/* Unlike its singular form, this call succeeds for a pointer that it does not know. */
cuk__location cuk__gpu_locate(const void *pointer) {
    CUpointer_attribute attributes[] = {CUK__POINTER_ATTRIBUTE(MEMORY_TYPE),      CUK__POINTER_ATTRIBUTE(IS_MANAGED),
                                        CUK__POINTER_ATTRIBUTE(MEMPOOL_HANDLE),   CUK__POINTER_ATTRIBUTE(BUFFER_ID),
                                        CUK__POINTER_ATTRIBUTE(RANGE_START_ADDR), CUK__POINTER_ATTRIBUTE(RANGE_SIZE),
                                        CUK__POINTER_ATTRIBUTE(DEVICE_ORDINAL)};
    unsigned type = 0, managed = 0, count = sizeof attributes / sizeof *attributes;
    void *pool = NULL;
    cuk__location found = {0};
    void *values[] = {&type, &managed, &pool, &found.serial, &found.start, &found.bytes, &found.device};
    cudaError_t error = CUK__DRIVER(PointerGetAttributes, count, attributes, values, (CUdeviceptr)pointer);
    if (cuk__native_supplied_context(&error))
        error = CUK__DRIVER(PointerGetAttributes, count, attributes, values, (CUdeviceptr)pointer);
#ifdef __HIP_PLATFORM_AMD__
    /* AMD's runtime has given 0 as a type of memory, and the size in 32 bits. */
    bool is_known = found.start != NULL;
    if (error == cudaSuccess && is_known)
        error = CUK__DRIVER(MemGetAddressRange, &(CUdeviceptr){NULL}, &found.bytes, found.start);
#else
    bool is_known = type != 0;
#endif
    if (error != cudaSuccess || !is_known)
        return (cuk__location){.kind = CUK__PAGEABLE, .error = (int)error};
    found.kind = managed                      ? CUK__MANAGED
                 : type == CU_MEMORYTYPE_HOST ? CUK__PINNED
                 : pool                       ? CUK__STREAM_ORDERED
                                              : CUK__DEVICE;
    return found;
}

static bool is_exiting(void) {
    return cudaPeekAtLastError() == cudaErrorCudartUnloading;
}

cuk_status cuk__gpu_synchronize_owner(cuk__location location) {
    const char *doing = "waiting for the device";
    int current = 0;
    CUK__TRY(cuk__gpu_runtime(cudaGetDevice(&current), doing));
    if (location.device == current || (location.kind != CUK__DEVICE && location.kind != CUK__STREAM_ORDERED))
        return cuk__gpu_runtime(cudaDeviceSynchronize(), doing);
    /* The caller's context need not be its device's primary one, so selecting that device again would not do. */
    cuk__context callers;
    CUK__TRY(cuk__native_context(&callers));
    CUK__TRY(cuk__gpu_runtime(cudaSetDevice(location.device), doing));
    cuk_status status = cuk__gpu_runtime(cudaDeviceSynchronize(), doing);
    CUK__TRY(cuk__native_context_select(callers));
    return status;
}

static cudaError_t release(void *pointer, cuk__memory_kind kind) {
    return kind == CUK__PINNED ? cudaFreeHost(pointer) : cudaFree(pointer);
}

cuk_status cuk__gpu_release(void *pointer) {
    cuk__memory_kind kind = forget_recent(pointer);
    /* If this fails, the query below finds out why. */
    if (kind != CUK__PAGEABLE && kind != CUK__STREAM_ORDERED) {
        if (release(pointer, kind) == cudaSuccess)
            return CUK_OK;
        (void)cudaGetLastError();
    }
    cuk__location location = cuk__gpu_locate(pointer);
    cudaError_t error = (cudaError_t)location.error;
    if (location.kind == CUK__PAGEABLE && (error == cudaErrorCudartUnloading || is_exiting()))
        return CUK_OK;
    CUK__TRY(cuk__gpu_native(error, "freeing memory"));
    CUK__TRY(cuk__check_release(pointer, location, false));
    /* For this kind alone, cudaFree does not wait by itself. */
    if (location.kind == CUK__STREAM_ORDERED && !is_exiting())
        CUK__TRY(cuk__gpu_synchronize_owner(location));
    error = release(pointer, location.kind);
    cuk_status status = cuk__gpu_released(error, "freeing memory");
    return error == cudaErrorInvalidValue && location.kind == CUK__PINNED ? cuk__fail_free_pinned(pointer) : status;
}

cuk_status cuk__gpu_release_async(void *pointer, cuk_stream stream) {
    forget_recent(pointer);
    cudaError_t error = CUK__DRIVER(MemFreeAsync, (CUdeviceptr)pointer, (cudaStream_t)stream);
    if (cuk__native_supplied_context(&error))
        error = CUK__DRIVER(MemFreeAsync, (CUdeviceptr)pointer, (cudaStream_t)stream);
    if (error == cudaSuccess || error == cudaErrorCudartUnloading || is_exiting())
        return CUK_OK;
    if (cuk__native_status(error) != CUK_ERROR_CONTEXT_LOST)
        CUK__TRY(cuk__check_release(pointer, cuk__gpu_locate(pointer), true));
    return cuk__gpu_fail(error, "freeing on a stream");
}

cuk_status cuk__gpu_pin(void *pointer, size_t bytes) {
    cudaError_t error = cudaHostRegister(pointer, bytes, cudaHostRegisterPortable | cudaHostRegisterMapped);
    cuk_status status = cuk__gpu_runtime(error, "pinning memory");
    bool is_refused = error == cudaErrorHostMemoryAlreadyRegistered || error == cudaErrorInvalidValue;
    return is_refused ? cuk__fail_pin(pointer, bytes) : status;
}

cuk_status cuk__gpu_unpin(void *pointer) {
    /* CUDA does not promise that unregistering waits for the copies that use the memory. */
    CUK__TRY(cuk__gpu_released(cudaDeviceSynchronize(), "unpinning memory"));
    cudaError_t error = cudaHostUnregister(pointer);
    cuk_status status = cuk__gpu_released(error, "unpinning memory");
    bool is_refused = error == cudaErrorHostMemoryNotRegistered || error == cudaErrorInvalidValue;
    return is_refused ? cuk__fail_unpin(pointer) : status;
}

static cudaError_t fill(const cuk__transfer *t, cudaStream_t stream) {
    if (cuk__is_linear(t))
        return cudaMemsetAsync(t->to, (int)t->byte, t->width, stream);
    if (t->depth == 1)
        return cudaMemset2DAsync(t->to, t->to_pitch, (int)t->byte, t->width, t->height, stream);
    struct cudaPitchedPtr to = {t->to, t->to_pitch, t->width, t->to_slice_height};
    return cudaMemset3DAsync(to, (int)t->byte, (struct cudaExtent){t->width, t->height, t->depth}, stream);
}

struct cudaMemcpy3DParms cuk__gpu_copy_parameters(const cuk__transfer *t) {
    return (struct cudaMemcpy3DParms){.srcPtr = {(void *)t->from, t->from_pitch, t->width, t->from_slice_height},
                                      .dstPtr = {t->to, t->to_pitch, t->width, t->to_slice_height},
                                      .extent = {t->width, t->height, t->depth},
                                      .kind = cudaMemcpyDefault};
}

static cudaError_t copy(const cuk__transfer *t, cudaStream_t stream) {
    if (cuk__is_linear(t))
        return cudaMemcpyAsync(t->to, t->from, t->width, cudaMemcpyDefault, stream);
    if (t->depth == 1)
        return cudaMemcpy2DAsync(t->to, t->to_pitch, t->from, t->from_pitch, t->width, t->height, cudaMemcpyDefault,
                                 stream);
    struct cudaMemcpy3DParms parameters = cuk__gpu_copy_parameters(t);
    return cudaMemcpy3DAsync(&parameters, stream);
}

cuk_status cuk__gpu_transfer(const cuk__transfer *transfer, cuk_stream stream, bool wait) {
    cudaError_t error = (transfer->from ? copy : fill)(transfer, (cudaStream_t)stream);
    if (error == cudaSuccess && wait)
        error = cudaStreamSynchronize((cudaStream_t)stream);
    return cuk__gpu_runtime(error, transfer->from ? "copying memory" : "a memset");
}
