// Calls that the CPU back end cannot run. They compile, so that the rest of their source can be used. Each returns an
// error, and says so in the log the first time.
#pragma once

#include "memory.hpp"
#include "streams.hpp"

#include <stdint.h>

namespace cuk__cpu::runtime {

template <class Status> Status lacking(const char *call, Status status, bool is_first) {
    if (is_first)
        cuk__host_log(call, "not supported in a build for the CPU alone");
    if constexpr (std::is_same_v<Status, cudaError_t>)
        remember(status);
    return status;
}

} // namespace cuk__cpu::runtime

// Defines a function that takes anything, and returns `status`.
#define CUK__LACKING(status, name)                                                      \
    template <class... Arguments> auto name(const Arguments &...) {                     \
        static int calls;                                                               \
        return ::cuk__cpu::runtime::lacking(#name, status, atomicExch(&calls, 1) == 0); \
    }

// Defines a function that takes anything, and succeeds: a setting or a clean-up, of a library that computes nothing.
#define CUK__INERT(status, name)                                    \
    template <class... Arguments> auto name(const Arguments &...) { \
        return status;                                              \
    }

// Defines a function that makes such a library's handle. So a program that sets the library up can run its own kernels.
#define CUK__CREATES(status, name, Handle)           \
    inline auto name(Handle *handle) {               \
        static char object;                          \
        *handle = reinterpret_cast<Handle>(&object); \
        return status;                               \
    }

// Graphs. A batch does the same on every back end.
using cudaGraph_t = struct CUgraph_st *;
using cudaGraphExec_t = struct CUgraphExec_st *;
using cudaGraphNode_t = struct CUgraphNode_st *;
enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal,
    cudaStreamCaptureModeThreadLocal,
    cudaStreamCaptureModeRelaxed
};
enum cudaGraphExecUpdateResult { cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError };
struct cudaGraphExecUpdateResultInfo {
    cudaGraphExecUpdateResult result;
    cudaGraphNode_t errorNode, errorFromNode;
};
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
struct cudaIpcMemHandle_t {
    char reserved[64];
};
struct cudaIpcEventHandle_t {
    char reserved[64];
};
#define cudaIpcMemLazyEnablePeerAccess 1

// Graphics.
using cudaGraphicsResource_t = struct cudaGraphicsResource *;

// clang-format off
#define CUK__X(name) CUK__LACKING(cudaErrorNotSupported, name)
CUK__X(cudaStreamBeginCapture) CUK__X(cudaStreamEndCapture) CUK__X(cudaStreamGetCaptureInfo) CUK__X(cudaGraphCreate)
CUK__X(cudaGraphDestroy) CUK__X(cudaGraphClone) CUK__X(cudaGraphGetNodes) CUK__X(cudaGraphAddDependencies)
CUK__X(cudaGraphAddEmptyNode) CUK__X(cudaGraphAddHostNode) CUK__X(cudaGraphAddKernelNode)
CUK__X(cudaGraphAddMemcpyNode) CUK__X(cudaGraphAddMemcpyNode1D) CUK__X(cudaGraphAddMemsetNode)
CUK__X(cudaGraphInstantiate) CUK__X(cudaGraphInstantiateWithFlags) CUK__X(cudaGraphUpload) CUK__X(cudaGraphLaunch)
CUK__X(cudaGraphExecUpdate) CUK__X(cudaGraphExecKernelNodeSetParams) CUK__X(cudaGraphExecDestroy)

CUK__X(cudaDeviceEnablePeerAccess) CUK__X(cudaDeviceDisablePeerAccess) CUK__X(cudaDeviceGetP2PAttribute)
CUK__X(cudaIpcGetMemHandle) CUK__X(cudaIpcOpenMemHandle) CUK__X(cudaIpcCloseMemHandle) CUK__X(cudaIpcGetEventHandle)
CUK__X(cudaIpcOpenEventHandle) CUK__X(cudaDeviceGetPCIBusId) CUK__X(cudaStreamGetFlags) CUK__X(cudaGetDeviceFlags)

CUK__X(cudaGraphicsMapResources) CUK__X(cudaGraphicsUnmapResources) CUK__X(cudaGraphicsResourceGetMappedPointer)
CUK__X(cudaGraphicsUnregisterResource)
#undef CUK__X
    // clang-format on
