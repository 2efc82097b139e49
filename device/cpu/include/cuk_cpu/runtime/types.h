// The types and constants of CUDA's runtime API. Values and layouts are the toolkit's, except for cudaDeviceProp.
#pragma once

#include "../../vector_functions.h"
#include "codes.h"

#include <limits.h>
#include <stddef.h>

#define CUDART_VERSION 12000

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
    char bytes[16];
} CUuuid;
#endif
typedef struct CUuuid_st cudaUUID_t;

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

enum cudaMemcpyKind {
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
    enum cudaMemLocationType type;
    int id;
};
struct cudaPointerAttributes {
    enum cudaMemoryType type;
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
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct cudaArray *cudaArray_t;
struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    struct cudaPos srcPos;
    struct cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    struct cudaPos dstPos;
    struct cudaPitchedPtr dstPtr;
    struct cudaExtent extent;
    enum cudaMemcpyKind kind;
};

static inline struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    const struct cudaExtent made = {width, height, depth};
    return made;
}
static inline struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    const struct cudaPos made = {x, y, z};
    return made;
}
static inline struct cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height) {
    const struct cudaPitchedPtr made = {pointer, pitch, width, height};
    return made;
}

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;

#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventInterprocess 4
#define cudaEventRecordDefault 0
#define cudaEventWaitDefault 0

typedef void (*cudaHostFn_t)(void *user);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *user);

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
    enum cudaAccessProperty hitProp, missProp;
};
typedef enum cudaStreamAttrID { cudaStreamAttributeAccessPolicyWindow = 1 } cudaStreamAttrID;
typedef union cudaStreamAttrValue {
    struct cudaAccessPolicyWindow accessPolicyWindow;
} cudaStreamAttrValue;

enum cudaLaunchAttributeID {
    cudaLaunchAttributeIgnore = 0,
    cudaLaunchAttributeCooperative = 2,
    cudaLaunchAttributeClusterDimension = 4,
    cudaLaunchAttributeProgrammaticStreamSerialization = 6,
    cudaLaunchAttributePriority = 8
};
union cudaLaunchAttributeValue {
    int cooperative, programmaticStreamSerializationAllowed, priority;
    uint3 clusterDim;
};
struct cudaLaunchAttribute {
    enum cudaLaunchAttributeID id;
    union cudaLaunchAttributeValue val;
};
typedef struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    struct cudaLaunchAttribute *attrs;
    unsigned numAttrs;
} cudaLaunchConfig_t;

// The rest is for calls that only fail here. Graphs.
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal,
    cudaStreamCaptureModeThreadLocal,
    cudaStreamCaptureModeRelaxed
};
enum cudaGraphExecUpdateResult { cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError };
typedef struct cudaGraphExecUpdateResultInfo {
    enum cudaGraphExecUpdateResult result;
    cudaGraphNode_t errorNode, errorFromNode;
} cudaGraphExecUpdateResultInfo;
struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
};
struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
};
struct cudaHostNodeParams {
    cudaHostFn_t fn;
    void *userData;
};

// Other devices and other processes.
enum cudaDeviceP2PAttr {
    cudaDevP2PAttrPerformanceRank = 1,
    cudaDevP2PAttrAccessSupported,
    cudaDevP2PAttrNativeAtomicSupported
};
typedef struct cudaIpcMemHandle_t {
    char reserved[64];
} cudaIpcMemHandle_t;
typedef struct cudaIpcEventHandle_t {
    char reserved[64];
} cudaIpcEventHandle_t;
#define cudaIpcMemLazyEnablePeerAccess 1

// Graphics.
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
