/* The driver's graphs. Their nodes run in the order in which they were added. */
#include "state.h"

#include <string.h>

enum { MAX_NODES = 32 };

struct CUgraphNode_st {
    CUfunction function; /* null for a transfer */
    mock_launch launch;
    uint64_t arguments[2];
    CUDA_MEMCPY3D transfer;
    int byte;
    unsigned long long to_serial, from_serial;
    size_t index;
};

/* It lies in its object's contents. */
typedef struct nodes {
    size_t count;
    unsigned long long graph_serial;
    struct CUgraphNode_st list[MAX_NODES];
} nodes;
_Static_assert(sizeof(nodes) <= sizeof(((object *)NULL)->contents), "a graph fits in an object");

static nodes *nodes_of(void *handle, object_kind kind) {
    return (nodes *)(void *)object_at(handle, kind)->contents;
}

static unsigned long long serial_at(CUdeviceptr pointer) {
    const object *memory = memory_at((void *)pointer);
    return memory ? memory->serial : 0;
}

static void require_memory(const struct CUgraphNode_st *node) {
    if (serial_at(node->transfer.dstDevice) != node->to_serial ||
        serial_at(node->transfer.srcDevice) != node->from_serial)
        undefined("a node whose memory was freed");
}

static cudaError_t set_kernel(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters) {
    node->function = parameters->func;
    node->launch.blocks = parameters->gridDimX * parameters->gridDimY * parameters->gridDimZ;
    node->launch.threads = parameters->blockDimX * parameters->blockDimY * parameters->blockDimZ;
    node->launch.shmem = parameters->sharedMemBytes;
    PASS_ON(cudaError_t, check_launch(node->function, &node->launch));
    const mock_kernel *kernel = node->function->kernel;
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        memcpy(&node->arguments[i], parameters->kernelParams[i], kernel->sizes[i]);
    return cudaSuccess;
}

static cudaError_t set_transfer(CUgraphNode node, CUDA_MEMCPY3D transfer, int byte, CUcontext context) {
    if (context != current_context)
        return cudaErrorDeviceUninitialized;
    PASS_ON(cudaError_t, check_transfer(&transfer));
    node->transfer = transfer;
    node->byte = byte;
    node->to_serial = serial_at(transfer.dstDevice);
    node->from_serial = serial_at(transfer.srcDevice);
    return cudaSuccess;
}

static cudaError_t set_fill(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context) {
    CUDA_MEMCPY3D transfer = {.dstDevice = fill->dst,
                              .dstPitch = fill->pitch,
                              .WidthInBytes = fill->width * fill->elementSize,
                              .Height = fill->height,
                              .Depth = 1};
    return set_transfer(node, transfer, (int)fill->value, context);
}

static cudaError_t add(const char *caller, CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count) {
    PASS_ON(cudaError_t, enter_context(caller));
    nodes *all = nodes_of(graph, GRAPH);
    for (size_t i = 0; i < count; i++)
        if (after[i] < all->list || after[i] >= all->list + all->count)
            return cudaErrorInvalidValue;
    if (all->count == MAX_NODES)
        undefined("too many nodes for the mock");
    *node = &all->list[all->count];
    **node = (struct CUgraphNode_st){.index = all->count++};
    return cudaSuccess;
}

CUresult cuGraphCreate(CUgraph *graph, unsigned flags) {
    (void)flags;
    DRIVER_TRY(enter_context(__func__));
    object *created = object_create(GRAPH);
    *graph = (CUgraph)created;
    nodes_of(created, GRAPH)->count = 0;
    nodes_of(created, GRAPH)->graph_serial = created->serial;
    return CUDA_SUCCESS;
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                              const CUDA_KERNEL_NODE_PARAMS *parameters) {
    DRIVER_TRY(add(__func__, node, graph, after, count));
    return (CUresult)set_kernel(*node, parameters);
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                              const CUDA_MEMCPY3D *copy, CUcontext context) {
    DRIVER_TRY(add(__func__, node, graph, after, count));
    return (CUresult)set_transfer(*node, *copy, 0, context);
}

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                              const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context) {
    DRIVER_TRY(add(__func__, node, graph, after, count));
    return (CUresult)set_fill(*node, fill, context);
}

CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID id, const CUkernelNodeAttrValue *value) {
    DRIVER_TRY(enter_context(__func__));
    if (id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION)
        return CUDA_ERROR_INVALID_VALUE;
    set_attribute(&node->launch, id, value);
    return (CUresult)check_launch(node->function, &node->launch);
}

#if CUDA_VERSION >= 12030
CUresult cuGraphAddDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   const CUgraphEdgeData *edges, size_t count) {
    DRIVER_TRY(enter_context(__func__));
    object_at(graph, GRAPH);
    for (size_t i = 0; i < count; i++) {
        to[i]->launch.dependent = edges[i].type == CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC;
        if (to[i]->launch.dependent && (!from[i]->function || !to[i]->function))
            return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}
#endif

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long flags) {
    DRIVER_TRY(enter_context(__func__));
    DRIVER_TRY(unsafe_call());
    *executable = (CUgraphExec)object_create(EXECUTABLE);
    nodes *all = nodes_of(*executable, EXECUTABLE);
    *all = *nodes_of(graph, GRAPH);
    for (size_t i = 0; i < all->count && !(flags & CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY); i++)
        all->list[i].launch.priority = 0;
    return CUDA_SUCCESS;
}

/* The node's own graph must still exist, and so must the memory that a transfer had. */
static CUgraphNode instance_of(CUgraphExec executable, CUgraphNode node) {
    nodes *all = nodes_of(executable, EXECUTABLE);
    void *graph = (char *)(node - node->index) - offsetof(nodes, list);
    if (object_at(graph, GRAPH)->serial != all->graph_serial)
        undefined("a node of another graph");
    require_memory(&all->list[node->index]);
    return &all->list[node->index];
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *parameters) {
    DRIVER_TRY(enter_context(__func__));
    return (CUresult)set_kernel(instance_of(executable, node), parameters);
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMCPY3D *copy,
                                        CUcontext context) {
    DRIVER_TRY(enter_context(__func__));
    if (copy->Height > 1 || copy->Depth > 1)
        return CUDA_ERROR_INVALID_VALUE;
    return (CUresult)set_transfer(instance_of(executable, node), *copy, 0, context);
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *fill,
                                        CUcontext context) {
    DRIVER_TRY(enter_context(__func__));
    return (CUresult)set_fill(instance_of(executable, node), fill, context);
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
    bool runs = false;
    DRIVER_TRY(enter_context(__func__));
    DRIVER_TRY(enqueue(stream, &runs));
    if (!runs)
        return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    nodes *all = nodes_of(executable, EXECUTABLE);
    for (CUgraphNode node = all->list; node < all->list + all->count; node++) {
        mock_launch launch = node->launch;
        launch.stream = stream;
        launch.in_graph = true;
        require_memory(node);
        if (node->function)
            run_kernel(node->function, launch, (void *[]){&node->arguments[0], &node->arguments[1]});
        else
            run_transfer(&node->transfer, node->byte);
    }
    return CUDA_SUCCESS;
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
    cudaError_t entered = enter(__func__);
    return (CUresult)object_release(object_at(executable, EXECUTABLE), entered ? entered : unsafe_call());
}

CUresult cuGraphDestroy(CUgraph graph) {
    return (CUresult)object_release(object_at(graph, GRAPH), enter(__func__));
}
