/* Graphs from a stream's capture. */
#include "backend/gpu/cuda/driver.h"
#include "backend/gpu/gpu.h"

#include <stdlib.h>

/* Relaxed, so that a library may allocate in its first call, and other threads are not restricted. */
cuk_status cuk__gpu_capture_begin(cuk_stream stream) {
    return cuk__gpu_native(CUK__DRIVER(StreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_RELAXED),
                           "starting a stream capture");
}

cuk_status cuk__gpu_capture_end(cuk_stream stream, cuk__graph **graph, size_t *nodes) {
    CUgraph captured = NULL;
    *graph = NULL;
    *nodes = 0;
    cudaError_t error = CUK__DRIVER(StreamEndCapture, stream, &captured);
    if (error != cudaSuccess)
        return cuk__gpu_fail(error, "ending a stream capture");
    error = CUK__DRIVER(GraphGetNodes, captured, NULL, nodes);
    if (error == cudaSuccess && *nodes > 0 && (*graph = malloc(sizeof **graph)) != NULL) {
        /* A captured kernel has its stream's priority, if it has none of its own. */
        **graph = (cuk__graph){.graph = captured, .count = *nodes, .has_priorities = true};
        return CUK_OK;
    }
    cuk__native_graph_destroy(captured, NULL);
    return *nodes > 0 ? cuk__fail_host_memory("a graph") : cuk__gpu_native(error, "reading a captured graph");
}

bool cuk__gpu_graph_update(cuk__graph *graph, const cuk__graph *captured) {
    CUgraphExecUpdateResultInfo result;
    return CUK__DRIVER(GraphExecUpdate, graph->executable, captured->graph, &result) == cudaSuccess;
}

static bool is_pageable(CUmemorytype type, const void *host, CUdeviceptr unified) {
    if (type != CU_MEMORYTYPE_HOST && type != CU_MEMORYTYPE_UNIFIED)
        return false;
    return cuk__gpu_locate(type == CU_MEMORYTYPE_HOST ? host : (const void *)(uintptr_t)unified).kind == CUK__PAGEABLE;
}

static cuk__copies copies_of(CUgraphNode node) {
    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
    CUDA_MEMCPY3D copy;
    if (CUK__DRIVER(GraphNodeGetType, node, &type) != cudaSuccess || type != CU_GRAPH_NODE_TYPE_MEMCPY ||
        CUK__DRIVER(GraphMemcpyNodeGetParams, node, &copy) != cudaSuccess)
        return CUK__NO_COPIES;
    bool pageable = is_pageable(copy.srcMemoryType, copy.srcHost, copy.srcDevice) ||
                    is_pageable(copy.dstMemoryType, copy.dstHost, copy.dstDevice);
    return pageable ? CUK__PAGEABLE_COPIES : CUK__DEVICE_COPIES;
}

cuk__copies cuk__gpu_graph_copies(const cuk__graph *captured) {
    size_t count = captured->count;
    CUgraphNode *nodes = calloc(count, sizeof(CUgraphNode));
    cuk__copies worst = CUK__NO_COPIES;
    if (nodes && CUK__DRIVER(GraphGetNodes, captured->graph, nodes, &count) == cudaSuccess) {
        for (size_t i = 0; i < count; i++) {
            cuk__copies found = copies_of(nodes[i]);
            worst = found > worst ? found : worst;
        }
    }
    free(nodes);
    return worst;
}
