// The one device. It has the limits of compute capability 9.0, like __CUDA_ARCH__, and 0 for whatever it lacks.
#pragma once

#include "call.hpp"

#include <limits.h>

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
    char bytes[16];
} CUuuid;
#endif
using cudaUUID_t = CUuuid_st;

struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment, texturePitchAlignment, surfaceAlignment;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor, reservedSharedMemPerBlock;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
    int computeMode, kernelExecTimeoutEnabled, integrated, ECCEnabled, tccDriver, isMultiGpuBoard, multiGpuBoardGroupID;
    int pciBusID, pciDeviceID, pciDomainID, deviceOverlap, asyncEngineCount, concurrentKernels;
    int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
    int hostNativeAtomicSupported, hostRegisterSupported, memoryPoolsSupported, streamPrioritiesSupported;
    int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch, computePreemptionSupported;
    int globalL1CacheSupported, localL1CacheSupported;
    int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2], maxTexture2DLayered[3];
};

// The attribute, its value, and the property that it reads.
#define CUK__ATTRIBUTES(X)                                                         \
    X(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock)                        \
    X(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0])                                \
    X(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1])                                \
    X(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2])                                \
    X(cudaDevAttrMaxGridDimX, 5, maxGridSize[0])                                   \
    X(cudaDevAttrMaxGridDimY, 6, maxGridSize[1])                                   \
    X(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2])                                   \
    X(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                    \
    X(cudaDevAttrTotalConstantMemory, 9, totalConstMem)                            \
    X(cudaDevAttrWarpSize, 10, warpSize)                                           \
    X(cudaDevAttrMaxPitch, 11, memPitch)                                           \
    X(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock)                           \
    X(cudaDevAttrClockRate, 13, clockRate)                                         \
    X(cudaDevAttrTextureAlignment, 14, textureAlignment)                           \
    X(cudaDevAttrGpuOverlap, 15, deviceOverlap)                                    \
    X(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount)                     \
    X(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled)                  \
    X(cudaDevAttrIntegrated, 18, integrated)                                       \
    X(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory)                           \
    X(cudaDevAttrComputeMode, 20, computeMode)                                     \
    X(cudaDevAttrConcurrentKernels, 31, concurrentKernels)                         \
    X(cudaDevAttrEccEnabled, 32, ECCEnabled)                                       \
    X(cudaDevAttrPciBusId, 33, pciBusID)                                           \
    X(cudaDevAttrPciDeviceId, 34, pciDeviceID)                                     \
    X(cudaDevAttrTccDriver, 35, tccDriver)                                         \
    X(cudaDevAttrMemoryClockRate, 36, memoryClockRate)                             \
    X(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth)                         \
    X(cudaDevAttrL2CacheSize, 38, l2CacheSize)                                     \
    X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)     \
    X(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount)                           \
    X(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing)                         \
    X(cudaDevAttrPciDomainId, 50, pciDomainID)                                     \
    X(cudaDevAttrComputeCapabilityMajor, 75, major)                                \
    X(cudaDevAttrComputeCapabilityMinor, 76, minor)                                \
    X(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported)         \
    X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
    X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)         \
    X(cudaDevAttrManagedMemory, 83, managedMemory)                                 \
    X(cudaDevAttrIsMultiGpuBoard, 84, isMultiGpuBoard)                             \
    X(cudaDevAttrHostNativeAtomicSupported, 86, hostNativeAtomicSupported)         \
    X(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess)                   \
    X(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess)             \
    X(cudaDevAttrComputePreemptionSupported, 90, computePreemptionSupported)       \
    X(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch)                         \
    X(cudaDevAttrCooperativeMultiDeviceLaunch, 96, cooperativeMultiDeviceLaunch)   \
    X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)         \
    X(cudaDevAttrHostRegisterSupported, 99, hostRegisterSupported)                 \
    X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)      \
    X(cudaDevAttrMaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize)          \
    X(cudaDevAttrMaxAccessPolicyWindowSize, 109, accessPolicyMaxWindowSize)        \
    X(cudaDevAttrReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)     \
    X(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported)                  \
    X(cudaDevAttrClusterLaunch, 120, clusterLaunch)

#define CUK__ENUMERATOR(name, value, property) name = value,
enum cudaDeviceAttr { CUK__ATTRIBUTES(CUK__ENUMERATOR) };
#undef CUK__ENUMERATOR

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess
};
enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
    cudaLimitDevRuntimeSyncDepth,
    cudaLimitDevRuntimePendingLaunchCount,
    cudaLimitMaxL2FetchGranularity,
    cudaLimitPersistingL2CacheSize
};
enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte
};

#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

namespace cuk__cpu::runtime {

constexpr size_t thread_stack_bytes = 512 * 1024; // CUDA's most, which every thread has here

inline cuk_status describe(int device, cudaDeviceProp &to) {
    cuk_device_info info;
    if (const cuk_status status = cuk_device_describe(device, &info))
        return status;
    to = {};
    memcpy(to.name, info.name, sizeof to.name);
    to.major = 9;
    to.multiProcessorCount = static_cast<int>(info.multiprocessors);
    to.warpSize = static_cast<int>(info.warp_size);
    to.maxThreadsPerBlock = to.maxThreadsPerMultiProcessor = static_cast<int>(info.max_threads);
    to.maxBlocksPerMultiProcessor = 1;
    to.maxThreadsDim[0] = to.maxThreadsDim[1] = to.maxThreadsPerBlock, to.maxThreadsDim[2] = 64;
    to.maxGridSize[0] = INT_MAX, to.maxGridSize[1] = to.maxGridSize[2] = 65535;
    to.regsPerBlock = to.regsPerMultiprocessor = 65536;
    to.totalGlobalMem = info.memory_bytes;
    to.totalConstMem = 65536;
    to.sharedMemPerBlock = 49152;
    to.sharedMemPerBlockOptin = to.sharedMemPerMultiprocessor = info.max_shmem;
    to.memPitch = INT_MAX;
    to.textureAlignment = to.surfaceAlignment = 512, to.texturePitchAlignment = 32;
    to.clockRate = 1000000; // in kHz, and clock64 counts nanoseconds
    to.canMapHostMemory = to.unifiedAddressing = to.hostRegisterSupported = to.hostNativeAtomicSupported = 1;
    to.managedMemory = to.concurrentManagedAccess = info.managed_memory;
    to.memoryPoolsSupported = 1; // callers ask this before cudaMallocAsync
    to.cooperativeLaunch = info.cooperative;
    return CUK_OK;
}

} // namespace cuk__cpu::runtime

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
    if (!properties)
        return cuk__cpu::runtime::require(false);
    CUK__RETURN_CALL(cuk__cpu::runtime::describe(device, *properties), cudaErrorInvalidDevice);
}

inline cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
    cudaDeviceProp properties;
    if (const cudaError_t error = cudaGetDeviceProperties(&properties, device))
        return error;
#define CUK__CASE(name, number, property) \
    case name:                            \
        return cuk__cpu::runtime::answer(value, properties.property);
    switch (attribute) { CUK__ATTRIBUTES(CUK__CASE) }
#undef CUK__CASE
    return cuk__cpu::runtime::require(false);
}
#undef CUK__ATTRIBUTES

inline cudaError_t cudaGetDeviceCount(int *count) {
    CUK__RETURN_CALL(cuk_device_count(count), cudaErrorInvalidValue);
}
inline cudaError_t cudaGetDevice(int *device) {
    CUK__RETURN_CALL(cuk_device_current(device), cudaErrorInvalidValue);
}
inline cudaError_t cudaSetDevice(int device) {
    CUK__RETURN_CALL(cuk_device_select(device), cudaErrorInvalidDevice);
}
inline cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *) {
    return cudaGetDevice(device);
}
inline cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    return device || peer ? cuk__cpu::runtime::require(false, cudaErrorInvalidDevice)
                          : cuk__cpu::runtime::answer(can, 0);
}
inline cudaError_t cudaDeviceSynchronize() {
    CUK__RETURN_CALL(cuk_synchronize(), cudaErrorInvalidValue);
}

// It only clears the errors. Allocations, streams and variables stay as they are.
inline cudaError_t cudaDeviceReset() {
    cuk__host_set_fault(cudaSuccess);
    *cuk__host_last_error() = cudaSuccess;
    return cudaDeviceSynchronize();
}

inline cudaError_t cudaRuntimeGetVersion(int *version) {
    return cuk__cpu::runtime::answer(version, CUDART_VERSION);
}
inline cudaError_t cudaDriverGetVersion(int *version) {
    return cudaRuntimeGetVersion(version);
}

// Kernels print at once and use the program's heap, so the stack is the only limit.
inline cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    return cuk__cpu::runtime::require(limit != cudaLimitStackSize || value <= cuk__cpu::runtime::thread_stack_bytes);
}
inline cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
    if (limit == cudaLimitStackSize)
        return cuk__cpu::runtime::answer(value, cuk__cpu::runtime::thread_stack_bytes);
    if (limit != cudaLimitMallocHeapSize && limit != cudaLimitPrintfFifoSize)
        return cuk__cpu::runtime::require(false, cudaErrorUnsupportedLimit);
    CUK__RETURN_CALL(value ? cuk_device_memory(nullptr, value) : CUK_ERROR_INVALID, cudaErrorInvalidValue);
}

// Hints, which change no result.
inline cudaError_t cudaSetDeviceFlags(unsigned) {
    return cuk__cpu::runtime::begin();
}
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) {
    return cuk__cpu::runtime::begin();
}
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) {
    return cuk__cpu::runtime::begin();
}

// The old names, which CUDA 12 still has.
inline cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}
inline cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}
