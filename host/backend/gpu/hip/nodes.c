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

cudaError_t cuk__native_graph_add(cudaGraph_t graph, const cuk__command *command, const cudaGraphNode_t *after,
                                  size_t after_count, bool after_kernel, cudaGraphNode_t *node) {
    (void)after_kernel;
    /* HIP 5.2 has no cooperative node. A batch that gets no graph launches directly. */
    if (command->kind == CUK__LAUNCH && command->as.launch.attributes.cooperative)
        return hipErrorNotSupported;
    if (command->kind == CUK__LAUNCH) {
        hipKernelNodeParams parameters = kernel_node(&command->as.launch);
        return cuk__hip_reported(hipGraphAddKernelNode(node, graph, after, after_count, &parameters));
    }
    if (command->as.transfer.from) {
        struct cudaMemcpy3DParms copy = cuk__gpu_copy_parameters(&command->as.transfer);
        return cuk__hip_reported(hipGraphAddMemcpyNode(node, graph, after, after_count, &copy));
    }
    hipMemsetParams fill = fill_node(&command->as.transfer);
    return cuk__hip_reported(hipGraphAddMemsetNode(node, graph, after, after_count, &fill));
}

cudaError_t cuk__native_graph_patch(cudaGraphExec_t executable, cudaGraphNode_t node, const cuk__command *command) {
    if (command->kind == CUK__LAUNCH) {
        hipKernelNodeParams parameters = kernel_node(&command->as.launch);
        return cuk__hip_reported(hipGraphExecKernelNodeSetParams(executable, node, &parameters));
    }
    /* After ROCm 6.2, patching a copy submits it, even if it is of a kind that the runtime cannot hold back. */
    if (command->as.transfer.from)
        return hipErrorNotSupported;
    hipMemsetParams fill = fill_node(&command->as.transfer);
    return cuk__hip_reported(hipGraphExecMemsetNodeSetParams(executable, node, &fill));
}
