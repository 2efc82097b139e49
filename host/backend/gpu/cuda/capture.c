/* Graphs from a stream's capture, and what CUDA lets into one although it changes the meaning of the calls. */
#include "backend/gpu/gpu.h"
#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { DRIVER_LOG_BYTES = 25600 /* the most that it keeps */ };

/* As this thread's capture began. A driver before 12.9 has no log. */
static CUK__THREAD_LOCAL unsigned log_position;
static CUK__THREAD_LOCAL cudaError_t pending_error;

/* In relaxed mode a free would succeed unseen, and the graph would then use memory that is someone else's. */
cuk_status cuk__cuda_capture_begin(cuk_stream stream) {
    if (cuk__driver.LogsCurrent)
        cuk__driver.LogsCurrent(&log_position, 0);
    else
        pending_error = cudaPeekAtLastError();
    return cuk__gpu_native(CUK__DRIVER(StreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL),
                           "starting a stream capture");
}

uint64_t cuk__cuda_capture_id(cuk_stream stream) {
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    cuuint64_t id = 0;
    cuk__driver.StreamGetCaptureInfo(stream, &status, &id, NULL, NULL, NULL);
    return status == CU_STREAM_CAPTURE_STATUS_ACTIVE ? id + 1 : 0;
}

/* The calls that have failed since the capture began, for the caller to free. Null if there are none, or no log. */
static char *read_driver_log(void) {
    unsigned position = log_position;
    size_t bytes = DRIVER_LOG_BYTES;
    if (cuk__driver.LogsCurrent)
        cuk__driver.LogsCurrent(&position, 0);
    char *text = position != log_position ? calloc(bytes + 1, 1) : NULL;
    if (text)
        cuk__driver.LogsDumpToMemory(&log_position, text, &bytes, 0);
    return text;
}

/* cudaFreeAsync of memory from before a capture fails, and leaves no other trace. */
static bool was_a_free_refused(void) {
    if (!cuk__driver.LogsCurrent)
        return pending_error != cudaErrorInvalidValue && cudaPeekAtLastError() == cudaErrorInvalidValue;
    char *log = read_driver_log();
    bool refused = log && strstr(log, "cuMemFreeAsync");
    free(log);
    return refused;
}

static cuk_status explain_ruin(cudaError_t error) {
    cuk_status status = cuk__gpu_fail(error, "ending a stream capture");
    if (error == cudaErrorStreamCaptureUnjoined)
        return cuk__fail(status, "a library forked the capture to another stream, and had not joined it again. Only "
                                 "launch kernels until it has");
    if (error != cudaErrorStreamCaptureInvalidated)
        return status;
    cuk__fail(status, "a call could not be captured. Most likely it allocates or frees (cudaMalloc, cudaFree, a cuFFT "
                      "plan, a workspace that grows), waits for the GPU or an earlier event (cudaStreamSynchronize, "
                      "cudaMemcpy, cublasSnrm2), or uses the default stream. Call cuk_flush() before it. If another "
                      "thread made the call, use this library's function for it");
    char *log = read_driver_log();
    const char *call = log ? strstr(log, ") from cu") : NULL;
    if (call)
        cuk__append(". The first call that failed in the driver was %.*s", (int)strcspn(call + 7, "\r\n"), call + 7);
    free(log);
    return status;
}

typedef struct survey {
    CUgraphNode *nodes;
    size_t count;
    uint64_t allocated, freed; /* sums of hashes of addresses, so equal if the graph frees what it allocates */
    bool has_host_copy;
    cuk__captured *found;
} survey;

/* Such memory does not exist yet, so the driver does not know its addresses. */
static bool is_allocated_by_graph(const survey *s, CUdeviceptr address) {
    for (size_t i = 0; i < s->count; i++) {
        CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
        CUDA_MEM_ALLOC_NODE_PARAMS allocation;
        if (CUK__DRIVER(GraphNodeGetType, s->nodes[i], &type) == cudaSuccess && type == CU_GRAPH_NODE_TYPE_MEM_ALLOC &&
            CUK__DRIVER(GraphMemAllocNodeGetParams, s->nodes[i], &allocation) == cudaSuccess &&
            address - allocation.dptr < allocation.bytesize)
            return true;
    }
    return false;
}

static cuk__location locate_end(const survey *s, CUmemorytype type, const void *host, CUdeviceptr unified) {
    const void *pointer = type == CU_MEMORYTYPE_HOST ? host : (const void *)(uintptr_t)unified;
    bool may_be_host = type == CU_MEMORYTYPE_HOST || type == CU_MEMORYTYPE_UNIFIED;
    cuk__location location = may_be_host ? cuk__gpu_locate(pointer) : (cuk__location){.kind = CUK__DEVICE};
    if (location.kind == CUK__PAGEABLE && is_allocated_by_graph(s, (uintptr_t)pointer))
        location.kind = CUK__DEVICE;
    return location;
}

static cudaError_t survey_copy(survey *s, CUgraphNode node) {
    CUDA_MEMCPY3D copy;
    cudaError_t error = CUK__DRIVER(GraphMemcpyNodeGetParams, node, &copy);
    if (error != cudaSuccess)
        return error;
    cuk__location from = locate_end(s, copy.srcMemoryType, copy.srcHost, copy.srcDevice);
    cuk__location to = locate_end(s, copy.dstMemoryType, copy.dstHost, copy.dstDevice);
    s->has_host_copy |= cuk__is_host_copy(to.kind, from.kind);
    return (cudaError_t)(from.error ? from.error : to.error);
}

static uint64_t pack_cluster(const CUlaunchAttributeValue *value) {
    return value->clusterDim.x | value->clusterDim.y << 8 | value->clusterDim.z << 16;
}

/* An update takes a kernel's new function, shape and arguments. It refuses a change of priority, of `cooperative` or of
   a programmatic edge. It ignores the other attributes, and of those only the cluster sizes can change a result. */
static cudaError_t survey_kernel(survey *s, CUgraphNode node) {
    enum { PREFERRED_CLUSTER_DIMENSION = 11 /* which older headers lack */ };
    CUlaunchAttributeValue cluster = {0}, preferred = {0};
    cudaError_t error = CUK__DRIVER(GraphKernelNodeGetAttribute, node, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, &cluster);
    if (cluster.clusterDim.x && cuk__gpu_prefers_clusters)
        cuk__driver.GraphKernelNodeGetAttribute(node, (CUlaunchAttributeID)PREFERRED_CLUSTER_DIMENSION, &preferred);
    s->found->form = cuk__hash(s->found->form, pack_cluster(&preferred) << 32 | pack_cluster(&cluster));
    return error;
}

static cudaError_t survey_node(survey *s, CUgraphNode node) {
    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
    CUDA_MEM_ALLOC_NODE_PARAMS allocation;
    CUdeviceptr freed = 0;
    cudaError_t error = CUK__DRIVER(GraphNodeGetType, node, &type);
    switch (type) {
    case CU_GRAPH_NODE_TYPE_KERNEL:
        return error == cudaSuccess ? survey_kernel(s, node) : error;
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        return survey_copy(s, node);
    case CU_GRAPH_NODE_TYPE_MEMSET:
    case CU_GRAPH_NODE_TYPE_HOST:
    case CU_GRAPH_NODE_TYPE_EMPTY:
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD:
        return error;
    case CU_GRAPH_NODE_TYPE_MEM_ALLOC:
        if ((error = CUK__DRIVER(GraphMemAllocNodeGetParams, node, &allocation)) == cudaSuccess)
            s->allocated += cuk__hash(1, allocation.dptr);
        break;
    case CU_GRAPH_NODE_TYPE_MEM_FREE:
        error = CUK__DRIVER(GraphMemFreeNodeGetParams, node, &freed);
        s->freed += cuk__hash(1, freed);
        break;
    default: /* such as a graph inside this one */
        break;
    }
    s->found->is_unique = true;
    return error;
}

static cuk_status survey_nodes(CUgraph graph, size_t count, cuk__captured *found) {
    survey s = {.nodes = malloc(count * sizeof(CUgraphNode)), .count = count, .found = found};
    if (!s.nodes)
        return cuk__fail_host_memory("a graph");
    cudaError_t error = CUK__DRIVER(GraphGetNodes, graph, s.nodes, &s.count);
    for (size_t i = 0; error == cudaSuccess && i < s.count; i++)
        error = survey_node(&s, s.nodes[i]);
    free(s.nodes);
    found->runs_once = s.allocated != s.freed;
    CUK__TRY(cuk__gpu_native(error, "reading a captured graph"));
    if (!s.has_host_copy)
        return CUK_OK;
    return cuk__fail(
        CUK_ERROR_INVALID,
        "someone else's copy (cudaMemcpyAsync, cudaMemcpyToSymbolAsync) was from or to pageable host memory, "
        "or stayed on the host. A graph would use that memory too late. Use cuk_memcpy_async, or call "
        "cuk_flush() before the copy");
}

cuk_status cuk__cuda_capture_end(cuk_stream stream, size_t known, cuk__captured *captured) {
    CUgraph graph = NULL;
    size_t count = 0;
    *captured = (cuk__captured){0};
    cudaError_t error = CUK__DRIVER(StreamEndCapture, stream, &graph);
    if (error != cudaSuccess)
        return explain_ruin(error);
    captured->lacks_a_free = was_a_free_refused();
    cuk_status status = cuk__gpu_native(CUK__DRIVER(GraphGetNodes, graph, NULL, &count), "reading a captured graph");
    captured->form = count;
    if (status == CUK_OK && count != known)
        status = survey_nodes(graph, count, captured);
    if (status == CUK_OK && count > 0 && (captured->graph = malloc(sizeof *captured->graph)) == NULL)
        status = cuk__fail_host_memory("a graph");
    if (captured->graph)
        *captured->graph = (cuk__graph){.graph = graph, .count = count};
    else
        cuk__driver.GraphDestroy(graph);
    return status;
}

bool cuk__cuda_graph_update(cuk__graph *graph, const cuk__graph *captured) {
    CUgraphExecUpdateResultInfo result;
    return CUK__DRIVER(GraphExecUpdate, graph->executable, captured->graph, &result) == cudaSuccess;
}
