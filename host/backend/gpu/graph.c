/* Graphs are built from nodes, because the default stream cannot be captured. */
#include "backend/gpu/gpu.h"

#include <stdlib.h>

cuk_status cuk__gpu_graph_create(cuk__graph **graph, size_t nodes) {
    cuk__graph *created = calloc(1, sizeof *created + 2 * nodes * sizeof(cudaGraphNode_t));
    *graph = created;
    if (!created)
        return cuk__fail_host_memory("a graph");
    *created = (cuk__graph){.count = nodes, .after = created->nodes + nodes};
    return cuk__gpu_native(CUK__DRIVER(GraphCreate, &created->graph, 0), "creating a graph");
}

cuk_status cuk__gpu_graph_write(cuk__graph *graph, size_t node, const cuk__command *command, const uint32_t *after,
                                size_t after_count) {
    for (size_t i = 0; i < after_count; i++)
        graph->after[i] = graph->nodes[after[i]];
    return cuk__gpu_native(cuk__native_node(graph, node, command, after_count), "writing to a graph");
}

/* An executable graph holds device memory, so making or destroying one could ruin the capture of another stream. */
cuk_status cuk__gpu_graph_finish(cuk__graph *graph, bool has_priorities) {
    int mode = cuk__gpu_swap_capture_mode(CUK__RELAXED_CAPTURE);
    cudaError_t error = CUK__DRIVER(GraphInstantiateWithFlags, &graph->executable, graph->graph,
                                    has_priorities ? CUK__USE_NODE_PRIORITY : 0);
    cuk__gpu_swap_capture_mode(mode);
    return cuk__gpu_native(error, "instantiating a graph");
}

cuk_status cuk__gpu_graph_launch(cuk__graph *graph, cuk_stream stream) {
    return cuk__gpu_native(CUK__DRIVER(GraphLaunch, graph->executable, (cudaStream_t)stream), "submitting a batch");
}

void cuk__gpu_graph_destroy(cuk__graph *graph, bool context_alive) {
    if (context_alive) {
        int mode = cuk__gpu_swap_capture_mode(CUK__RELAXED_CAPTURE);
        if (graph->executable)
            (void)CUK__DRIVER(GraphExecDestroy, graph->executable);
        if (graph->graph)
            (void)CUK__DRIVER(GraphDestroy, graph->graph);
        cuk__gpu_swap_capture_mode(mode);
    }
    free(graph);
}
