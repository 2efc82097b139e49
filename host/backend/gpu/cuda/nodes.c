/* Graphs, through the driver. */
#include "backend/gpu/gpu.h"

static CUDA_KERNEL_NODE_PARAMS kernel_node(const cuk__launch *launch) {
    const cuk__shape *shape = &launch->shape;
    return (CUDA_KERNEL_NODE_PARAMS){.func = (CUfunction)launch->kernel->function,
                                     .gridDimX = shape->grid.x,
                                     .gridDimY = shape->grid.y,
                                     .gridDimZ = shape->grid.z,
                                     .blockDimX = shape->block.x,
                                     .blockDimY = shape->block.y,
                                     .blockDimZ = shape->block.z,
                                     .sharedMemBytes = shape->shmem,
                                     .kernelParams = launch->args};
}

/* If any device lacks concurrent managed access, a copy node may not call managed memory unified. As device memory it
   is also never touched by the host, which would crash while a kernel runs. */
static CUmemorytype memory_type(const void *pointer) {
    bool must_say = !cuk__gpu_shares_managed && cuk__gpu_locate(pointer).kind == CUK__MANAGED;
    return must_say ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_UNIFIED;
}

static CUDA_MEMCPY3D copy_node(const cuk__transfer *transfer) {
    return (CUDA_MEMCPY3D){.srcMemoryType = memory_type(transfer->from),
                           .srcDevice = (uintptr_t)transfer->from,
                           .srcPitch = transfer->from_pitch,
                           .srcHeight = transfer->from_slice_height,
                           .dstMemoryType = memory_type(transfer->to),
                           .dstDevice = (uintptr_t)transfer->to,
                           .dstPitch = transfer->to_pitch,
                           .dstHeight = transfer->to_slice_height,
                           .WidthInBytes = transfer->width,
                           .Height = transfer->height,
                           .Depth = transfer->depth};
}

static CUDA_MEMSET_NODE_PARAMS fill_node(const cuk__transfer *transfer) {
    return (CUDA_MEMSET_NODE_PARAMS){.dst = (uintptr_t)transfer->to,
                                     .pitch = transfer->to_pitch,
                                     .value = (unsigned)transfer->byte,
                                     .elementSize = 1,
                                     .width = transfer->width,
                                     .height = transfer->height};
}

static cudaError_t add_kernel(const cuk__graph *graph, CUgraphNode *node, const cuk__launch *launch,
                              size_t after_count) {
    CUDA_KERNEL_NODE_PARAMS parameters = kernel_node(launch);
    cudaError_t error = CUK__DRIVER(GraphAddKernelNode, node, graph->graph, graph->after, after_count, &parameters);
    CUlaunchAttribute list[CUK__MAX_LAUNCH_ATTRIBUTES];
    unsigned count = cuk__driver_attributes(&launch->attributes, list);
    for (unsigned i = 0; error == cudaSuccess && i < count; i++)
        error = CUK__DRIVER(GraphKernelNodeSetAttribute, *node, list[i].id, &list[i].value);
    return error;
}

static cudaError_t write_kernel(const cuk__graph *graph, CUgraphNode *node, const cuk__launch *launch,
                                size_t after_count) {
    if (graph->executable) {
        CUDA_KERNEL_NODE_PARAMS parameters = kernel_node(launch);
        return CUK__DRIVER(GraphExecKernelNodeSetParams, graph->executable, *node, &parameters);
    }
#if CUDA_VERSION >= 12030
    /* Before that, a graph's edges are all of the ordinary kind, and the hint is dropped. */
    if (cuk__driver_is_dependent(launch) && cuk__driver.GraphAddDependencies) {
        CUgraphEdgeData edge = {.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
        cudaError_t error = add_kernel(graph, node, launch, 0);
        return error == cudaSuccess ? CUK__DRIVER(GraphAddDependencies, graph->graph, graph->after, node, &edge, 1)
                                    : error;
    }
#endif
    return add_kernel(graph, node, launch, after_count);
}

cudaError_t cuk__native_node(cuk__graph *graph, size_t index, const cuk__command *command, size_t after_count) {
    CUgraphNode *node = &graph->nodes[index];
    if (command->kind == CUK__LAUNCH)
        return write_kernel(graph, node, &command->as.launch, after_count);
    CUcontext context = NULL;
    cuk__driver.CtxGetCurrent(&context);
    if (command->as.transfer.from) {
        CUDA_MEMCPY3D copy = copy_node(&command->as.transfer);
        return graph->executable
                   ? CUK__DRIVER(GraphExecMemcpyNodeSetParams, graph->executable, *node, &copy, context)
                   : CUK__DRIVER(GraphAddMemcpyNode, node, graph->graph, graph->after, after_count, &copy, context);
    }
    CUDA_MEMSET_NODE_PARAMS fill = fill_node(&command->as.transfer);
    return graph->executable
               ? CUK__DRIVER(GraphExecMemsetNodeSetParams, graph->executable, *node, &fill, context)
               : CUK__DRIVER(GraphAddMemsetNode, node, graph->graph, graph->after, after_count, &fill, context);
}
