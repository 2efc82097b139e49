/* Graphs, through HIP. */
#include "backend/gpu/gpu.h"

static hipKernelNodeParams kernel_node(const cuk__launch *launch) {
    const cuk__shape *shape = &launch->shape;
    return (hipKernelNodeParams){.func = (void *)launch->kernel->function,
                                 .gridDim = {shape->grid.x, shape->grid.y, shape->grid.z},
                                 .blockDim = {shape->block.x, shape->block.y, shape->block.z},
                                 .sharedMemBytes = shape->shmem,
                                 .kernelParams = launch->args};
}

static hipMemsetParams fill_node(const cuk__transfer *transfer) {
    return (hipMemsetParams){.dst = transfer->to,
                             .pitch = transfer->to_pitch,
                             .value = (unsigned)transfer->byte,
                             .elementSize = 1,
                             .width = transfer->width,
                             .height = transfer->height};
}

cudaError_t cuk__native_node(cuk__graph *graph, size_t index, const cuk__command *command, size_t after_count) {
    hipGraphNode_t *node = &graph->nodes[index];
    /* In ROCm 6.2, each patch of a node takes new argument memory, which is freed only with the graph. So the batch is
     * made to build a new one. */
    if (graph->executable && ++graph->patches > 16384 + 16 * graph->count)
        return hipErrorNotSupported;
    if (command->kind == CUK__LAUNCH) {
        /* HIP 5.2 has no cooperative node. A batch that gets no graph launches directly. */
        if (command->as.launch.attributes.cooperative)
            return hipErrorNotSupported;
        hipKernelNodeParams kernel = kernel_node(&command->as.launch);
        return graph->executable
                   ? CUK__DRIVER(GraphExecKernelNodeSetParams, graph->executable, *node, &kernel)
                   : CUK__DRIVER(GraphAddKernelNode, node, graph->graph, graph->after, after_count, &kernel);
    }
    if (command->as.transfer.from) {
        /* After ROCm 6.2, patching a copy submits it, even if it is of a kind that the runtime cannot hold back. */
        struct cudaMemcpy3DParms copy = cuk__gpu_copy_parameters(&command->as.transfer);
        return graph->executable
                   ? hipErrorNotSupported
                   : CUK__DRIVER(GraphAddMemcpyNode, node, graph->graph, graph->after, after_count, &copy);
    }
    hipMemsetParams fill = fill_node(&command->as.transfer);
    return graph->executable ? CUK__DRIVER(GraphExecMemsetNodeSetParams, graph->executable, *node, &fill)
                             : CUK__DRIVER(GraphAddMemsetNode, node, graph->graph, graph->after, after_count, &fill);
}
