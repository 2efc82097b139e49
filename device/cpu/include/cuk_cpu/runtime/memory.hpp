// Allocations, copies and memsets.
#pragma once

#include "device.hpp"

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaHostRegisterReadOnly 8
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4

enum cudaMemcpyKind : int {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy
};
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };
enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };

struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};
struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
};
struct cudaExtent {
    size_t width, height, depth;
};
struct cudaPos {
    size_t x, y, z;
};
struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};
using cudaMemPool_t = struct CUmemPoolHandle_st *;
using cudaArray_t = struct cudaArray *;
struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    return {width, height, depth};
}
inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    return {x, y, z};
}
inline cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height) {
    return {pointer, pitch, width, height};
}

namespace cuk__cpu::runtime {

template <class T> void **untyped(T **pointer) {
    return static_cast<void **>(static_cast<void *>(pointer));
}

inline bool is_direction(cudaMemcpyKind kind) {
    return kind >= cudaMemcpyHostToHost && kind <= cudaMemcpyDefault;
}

// One end of a 2-D or 3-D transfer, from `at` on, must lie inside its rows and slices.
inline bool fits(const cudaPitchedPtr &end, cudaPos at, cudaExtent extent) {
    const bool has_slices = extent.depth > 1 || at.z;
    return at.x <= end.pitch && extent.width <= end.pitch - at.x &&
           (!has_slices || (at.y <= end.ysize && extent.height <= end.ysize - at.y));
}

inline char *first_byte(const cudaPitchedPtr &end, cudaPos at) {
    return end.ptr ? static_cast<char *>(end.ptr) + (at.z * end.ysize + at.y) * end.pitch + at.x : nullptr;
}

inline cuk_region region_of(const cudaMemcpy3DParms &copy, cudaStream_t stream) {
    cuk_region region = {};
    region.to = first_byte(copy.dstPtr, copy.dstPos);
    region.from = first_byte(copy.srcPtr, copy.srcPos);
    region.width = copy.extent.depth ? copy.extent.width : 0;
    region.height = copy.extent.height;
    region.depth = copy.extent.depth;
    region.to_pitch = copy.dstPtr.pitch;
    region.from_pitch = copy.srcPtr.pitch;
    if (copy.extent.depth > 1)
        region.to_slice_height = copy.dstPtr.ysize, region.from_slice_height = copy.srcPtr.ysize;
    region.stream = stream;
    return region;
}

} // namespace cuk__cpu::runtime

inline cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    CUK__RETURN_CALL(cuk_malloc(pointer, bytes), cudaErrorInvalidValue);
}
inline cudaError_t cudaMallocHost(void **pointer, size_t bytes, unsigned = 0) {
    CUK__RETURN_CALL(cuk_malloc_pinned(pointer, bytes), cudaErrorInvalidValue);
}
inline cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    return cudaMallocHost(pointer, bytes, flags);
}
inline cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned = cudaMemAttachGlobal) {
    CUK__RETURN_CALL(cuk_malloc_managed(pointer, bytes), cudaErrorInvalidValue);
}
inline cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    CUK__RETURN_CALL(cuk_malloc_async(pointer, bytes, stream), cudaErrorInvalidValue);
}
inline cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    CUK__RETURN_CALL(cuk_malloc_pitched(pointer, pitch, width, height, 1), cudaErrorInvalidValue);
}
inline cudaError_t cudaMalloc3D(cudaPitchedPtr *result, cudaExtent extent) {
    if (!result)
        return cuk__cpu::runtime::require(false);
    *result = {nullptr, 0, extent.width, extent.height};
    const size_t rows = extent.depth ? extent.height : 0;
    CUK__RETURN_CALL(cuk_malloc_pitched(&result->ptr, &result->pitch, extent.width, rows, extent.depth),
                     cudaErrorInvalidValue);
}
inline cudaError_t cudaFree(void *pointer) {
    CUK__RETURN_CALL(cuk_free(pointer), cudaErrorInvalidValue);
}
inline cudaError_t cudaFreeHost(void *pointer) {
    return cudaFree(pointer);
}
inline cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    CUK__RETURN_CALL(cuk_free_async(pointer, stream), cudaErrorInvalidValue);
}
inline cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    CUK__RETURN_CALL(cuk_device_memory(free_bytes, total_bytes), cudaErrorInvalidValue);
}

// Every copy and memset waits. So none is recorded by an open batch, and the work before it is flushed.
inline cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream = nullptr) {
    using namespace cuk__cpu::runtime;
    if (!copy || copy->srcArray || copy->dstArray)
        return require(false);
    if (!is_direction(copy->kind))
        return require(false, cudaErrorInvalidMemcpyDirection);
    if (!fits(copy->dstPtr, copy->dstPos, copy->extent) || !fits(copy->srcPtr, copy->srcPos, copy->extent))
        return require(false, cudaErrorInvalidPitchValue);
    const cuk_region region = region_of(*copy, stream);
    CUK__RETURN_CALL(cuk_memcpy_region(&region), cudaErrorInvalidValue);
}
inline cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                                     size_t height, cudaMemcpyKind kind, cudaStream_t stream = nullptr) {
    const cudaPitchedPtr source = {const_cast<void *>(from), from_pitch, width, height};
    const cudaMemcpy3DParms copy = {{}, {}, source, {}, {}, {to, to_pitch, width, height}, {width, height, 1}, kind};
    return cudaMemcpy3DAsync(&copy, stream);
}
inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream = nullptr) {
    return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}
inline cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t bytes,
                                       cudaStream_t stream = nullptr) {
    if (to_device || from_device)
        return cuk__cpu::runtime::require(false, cudaErrorInvalidDevice);
    return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}
inline cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) {
    return cudaMemcpy3DAsync(copy);
}
inline cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
    return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind);
}
inline cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    return cudaMemcpyAsync(to, from, bytes, kind);
}
inline cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes) {
    return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}

inline cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream = nullptr) {
    using namespace cuk__cpu::runtime;
    if (!fits(to, {}, extent))
        return require(false);
    const cuk_region region = region_of({{}, {}, {}, {}, {}, to, extent, cudaMemcpyDefault}, stream);
    CUK__RETURN_CALL(cuk_memset_region(&region, byte), cudaErrorInvalidValue);
}
inline cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                                     cudaStream_t stream = nullptr) {
    return cudaMemset3DAsync({to, pitch, width, height}, byte, {width, height, 1}, stream);
}
inline cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream = nullptr) {
    return cudaMemset2DAsync(to, bytes, byte, bytes, 1, stream);
}
inline cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
    return cudaMemset3DAsync(to, byte, extent);
}
inline cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height) {
    return cudaMemset2DAsync(to, pitch, byte, width, height);
}
inline cudaError_t cudaMemset(void *to, int byte, size_t bytes) {
    return cudaMemsetAsync(to, byte, bytes);
}

inline cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned) {
    if (!pointer || !bytes)
        return cuk__cpu::runtime::require(false);
    CUK__RETURN_CALL(cuk_pin(pointer, bytes), cudaErrorHostMemoryAlreadyRegistered);
}
inline cudaError_t cudaHostUnregister(void *pointer) {
    if (!pointer)
        return cuk__cpu::runtime::require(false);
    CUK__RETURN_CALL(cuk_unpin(pointer), cudaErrorHostMemoryNotRegistered);
}

inline cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
    using namespace cuk__cpu::runtime;
    if (const cudaError_t error = require(attributes))
        return error;
    cuk_pointer_info info = {};
    const cuk_status status = cuk_pointer_describe(pointer, &info);
    const auto type = static_cast<cudaMemoryType>(info.kind); // which has CUDA's values
    const bool is_known = type != cudaMemoryTypeUnregistered;
    void *const address = const_cast<void *>(pointer);
    *attributes = {type, is_known ? 0 : cudaInvalidDeviceId, is_known ? address : nullptr,
                   type == cudaMemoryTypeDevice ? nullptr : address};
    return translate(__func__, status, cudaErrorInvalidValue);
}

inline cudaError_t cudaHostGetDevicePointer(void **pointer, void *host, unsigned) {
    return cuk__cpu::runtime::answer(host ? pointer : nullptr, host);
}

template <class T> cudaError_t cudaMalloc(T **pointer, size_t bytes) {
    return cudaMalloc(cuk__cpu::runtime::untyped(pointer), bytes);
}
template <class T> cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0) {
    return cudaMallocHost(cuk__cpu::runtime::untyped(pointer), bytes, flags);
}
template <class T> cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags) {
    return cudaHostAlloc(cuk__cpu::runtime::untyped(pointer), bytes, flags);
}
template <class T> cudaError_t cudaMallocManaged(T **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged(cuk__cpu::runtime::untyped(pointer), bytes, flags);
}
template <class T> cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync(cuk__cpu::runtime::untyped(pointer), bytes, stream);
}
template <class T> cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
    return cudaMallocPitch(cuk__cpu::runtime::untyped(pointer), pitch, width, height);
}
template <class T> cudaError_t cudaHostGetDevicePointer(T **pointer, void *host, unsigned flags) {
    return cudaHostGetDevicePointer(cuk__cpu::runtime::untyped(pointer), host, flags);
}

// Hints, which change no result. CUDA 13 takes a cudaMemLocation in place of a device.
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t, int device, cudaStream_t = nullptr) {
    return cuk__cpu::runtime::require(pointer && (device == 0 || device == cudaCpuDeviceId));
}
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t, cudaMemLocation, unsigned,
                                        cudaStream_t = nullptr) {
    return cuk__cpu::runtime::require(pointer);
}
inline cudaError_t cudaMemAdvise(const void *pointer, size_t, cudaMemoryAdvise, int) {
    return cuk__cpu::runtime::require(pointer);
}
inline cudaError_t cudaMemAdvise(const void *pointer, size_t, cudaMemoryAdvise, cudaMemLocation) {
    return cuk__cpu::runtime::require(pointer);
}
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t, const void *pointer, size_t = 0,
                                            unsigned = cudaMemAttachSingle) {
    return cuk__cpu::runtime::require(pointer);
}

// The one pool is the heap, which decides for itself what to keep.
inline cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    return device ? cuk__cpu::runtime::require(false, cudaErrorInvalidDevice)
                  : cuk__cpu::runtime::answer(pool, reinterpret_cast<cudaMemPool_t>(1));
}
inline cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr, void *value) {
    return cuk__cpu::runtime::require(pool && value);
}
inline cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t) {
    return cuk__cpu::runtime::require(pool);
}
