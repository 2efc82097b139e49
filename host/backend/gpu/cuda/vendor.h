/* CUDA. The driver's functions are found through the runtime, since linking the driver would stop a program where
   there is none. */
#ifndef CUK_VENDOR_H
#define CUK_VENDOR_H

/* An enclosing project may define it. Our null stream is the legacy default stream all the same. */
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM

#include "backend/backend.h"

#include <cudaTypedefs.h>
#include <cuda_runtime_api.h>

#define CUK__GPU_NAME "cuda"
#define CUK__POINTER_ATTRIBUTE(name) CU_POINTER_ATTRIBUTE_##name
#define CUK__USE_NODE_PRIORITY CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY
#define CUK__MAX_SHMEM(properties) (properties).sharedMemPerBlockOptin
#define CUK__HAS_CLUSTERS(properties) ((properties).clusterLaunch != 0)
#define CUK__HAS_MANAGED_MEMORY(properties) ((properties).managedMemory != 0)
#define CUK__ARCHITECTURES_SETTING "CMAKE_CUDA_ARCHITECTURES"
#define CUK__VERSION_MAJOR(version) ((version) / 1000)
#define CUK__VERSION_MINOR(version) ((version) % 1000 / 10)

/* Each with the CUDA version whose signature we call. */
#define CUK__DRIVER_FUNCTIONS(X)                       \
    X(CtxGetCurrent, 4000)                             \
    X(CtxSetCurrent, 4000)                             \
    X(CtxGetId, 12000)                                 \
    X(PointerGetAttributes, 7000)                      \
    X(MemFreeAsync, 11020)                             \
    X(StreamIsCapturing, 10000)                        \
    X(StreamGetId, 12000)                              \
    X(StreamGetCtx, 9020)                              \
    X(StreamGetPriority, 5050)                         \
    X(StreamGetFlags, 5050)                            \
    X(StreamGetCaptureInfo, 11030)                     \
    X(StreamBeginCapture, 10010)                       \
    X(StreamEndCapture, 10000)                         \
    X(ThreadExchangeStreamCaptureMode, 10010)          \
    X(ModuleLoadData, 2000)                            \
    X(ModuleGetFunction, 2000)                         \
    X(FuncGetAttribute, 2020)                          \
    X(FuncSetAttribute, 9000)                          \
    X(OccupancyMaxActiveBlocksPerMultiprocessor, 6050) \
    X(LaunchKernel, 4000)                              \
    X(LaunchKernelEx, 11060)                           \
    X(GraphCreate, 10000)                              \
    X(GraphAddKernelNode, 12000)                       \
    X(GraphAddMemcpyNode, 10000)                       \
    X(GraphAddMemsetNode, 10000)                       \
    X(GraphKernelNodeSetAttribute, 11000)              \
    X(GraphInstantiateWithFlags, 11040)                \
    X(GraphExecKernelNodeSetParams, 12000)             \
    X(GraphExecMemcpyNodeSetParams, 10020)             \
    X(GraphExecMemsetNodeSetParams, 10020)             \
    X(GraphGetNodes, 10000)                            \
    X(GraphNodeGetType, 10000)                         \
    X(GraphMemcpyNodeGetParams, 10000)                 \
    X(GraphKernelNodeGetAttribute, 11000)              \
    X(GraphMemAllocNodeGetParams, 11040)               \
    X(GraphMemFreeNodeGetParams, 11040)                \
    X(GraphExecUpdate, 12000)                          \
    X(GraphLaunch, 10000)                              \
    X(GraphExecDestroy, 10000)                         \
    X(GraphDestroy, 10000)                             \
    X(LogsCurrent, 12090)                              \
    X(LogsDumpToMemory, 12090)                         \
    CUK__DRIVER_FUNCTIONS_12_3(X)

#if CUDA_VERSION >= 12030
#define CUK__DRIVER_FUNCTIONS_12_3(X) X(GraphAddDependencies, 12030)
#else
#define CUK__DRIVER_FUNCTIONS_12_3(X)
#endif

#if CUDA_VERSION < 12090
typedef CUresult(CUDAAPI *PFN_cuLogsCurrent_v12090)(unsigned *position, unsigned flags);
typedef CUresult(CUDAAPI *PFN_cuLogsDumpToMemory_v12090)(unsigned *position, char *text, size_t *bytes, unsigned flags);
#endif

/* A function that is newer than the driver is null. */
typedef struct cuk__driver_functions {
#define CUK__FIELD(name, version) PFN_cu##name##_v##version name;
    CUK__DRIVER_FUNCTIONS(CUK__FIELD)
#undef CUK__FIELD
} cuk__driver_functions;

extern cuk__driver_functions cuk__driver;

/* The driver and the runtime give a failure the same number. CUK__DRIVER(GraphLaunch, e, s) calls cuGraphLaunch. */
#define CUK__DRIVER(name, ...) ((cudaError_t)cuk__driver.name(__VA_ARGS__))

enum { CUK__MAX_LAUNCH_ATTRIBUTES = 3 };

/* The attributes that a launch and a graph node share: all but `dependent`. Returns how many it wrote. */
unsigned cuk__driver_attributes(const cuk__attributes *attributes, CUlaunchAttribute *list);

/* A dependent launch needs compute capability 9.0, as clusters do. Elsewhere the hint is dropped. */
static inline bool cuk__driver_is_dependent(const cuk__launch *launch) {
    return launch->attributes.dependent && launch->kernel->can_cluster;
}

/* The entries in cuk__backend that only CUDA has. */
bool cuk__cuda_context_alive(cuk__context context);
bool cuk__cuda_launch_plain(const cuk__loaded *kernel, const cuk__shape *shape, cuk_stream stream, void **args);
cuk_status cuk__cuda_specialize(const cuk__loaded *built, const cuk__constants *constants, cuk__loaded *version);
cuk_status cuk__cuda_stream_describe(cuk_stream stream, cuk__stream_info *info);
cuk_status cuk__cuda_capture_begin(cuk_stream stream);
uint64_t cuk__cuda_capture_id(cuk_stream stream);
cuk_status cuk__cuda_capture_end(cuk_stream stream, size_t known, cuk__captured *captured);
bool cuk__cuda_graph_update(cuk__graph *graph, const cuk__graph *captured);

#endif
