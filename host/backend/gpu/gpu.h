/* The GPU back end, written with CUDA's names. The folder of a vendor has "vendor.h", which declares or renames them,
   and the functions cuk__native_x. CUK__DRIVER calls the driver. That is faster than the runtime, knows the caller's
   context, and leaves the caller's pending error alone when it fails. */
#ifndef CUK_GPU_H
#define CUK_GPU_H

#include "backend/backend.h"
#include "base/error.h"
#include "vendor.h"

struct cuk__graph {
    cudaGraph_t graph; /* kept, since patches name its nodes */
    cudaGraphExec_t executable;
    size_t count, patches;
    cudaGraphNode_t *after; /* room for the nodes that one follows */
    cudaGraphNode_t nodes[];
};

/* Whether every device lets the host touch managed memory while a kernel runs. */
extern bool cuk__gpu_shares_managed;

/* Whether any device lets a launch give a second, preferred cluster size. */
extern bool cuk__gpu_prefers_clusters;

/* Never null. With no driver, some versions of CUDA's own functions give null. */
const char *cuk__gpu_error_name(cudaError_t error);
const char *cuk__gpu_error_cause(cudaError_t error);

/* Sets the message, "`doing` failed: " and the cause, and returns the status that `error` stands for. */
cuk_status cuk__gpu_fail(int error, const char *doing);

/* For the result of CUK__DRIVER or of a native function. */
static inline cuk_status cuk__gpu_native(cudaError_t error, const char *doing) {
    return error == cudaSuccess ? CUK_OK : cuk__gpu_fail(error, doing);
}

/* For the result of a runtime call. We report its failure, so the caller must not find it pending as well. */
static inline cuk_status cuk__gpu_runtime(cudaError_t error, const char *doing) {
    if (error != cudaSuccess)
        (void)cudaGetLastError();
    return cuk__gpu_native(error, doing);
}

/* Likewise for a call that frees. An atexit handler may run after the runtime's own, when all is freed already. */
static inline cuk_status cuk__gpu_released(cudaError_t error, const char *doing) {
    return error == cudaErrorCudartUnloading ? CUK_OK : cuk__gpu_runtime(error, doing);
}

struct cudaMemcpy3DParms cuk__gpu_copy_parameters(const cuk__transfer *t);

/* Describes the current device. */
cuk_status cuk__gpu_this_device(int *device, cuk_device_info *info);

/* The entries in cuk__backend, and the work of its commands. */
int cuk__gpu_swap_capture_mode(int mode);

cuk_status cuk__gpu_load(cuk__loaded *loaded);
cuk_status cuk__gpu_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks);
cuk_status cuk__gpu_launch(const cuk__launch *launch, cuk_stream stream);

cuk_status cuk__gpu_allocate(void **pointer, size_t bytes, cuk__memory_kind kind, cuk_stream stream);
cuk_status cuk__gpu_release(void *pointer);
cuk_status cuk__gpu_release_async(void *pointer, cuk_stream stream);
cuk__location cuk__gpu_locate(const void *pointer);
cuk_status cuk__gpu_synchronize_owner(cuk__location location);
cuk_status cuk__gpu_pin(void *pointer, size_t bytes);
cuk_status cuk__gpu_unpin(void *pointer);
cuk_status cuk__gpu_transfer(const cuk__transfer *transfer, cuk_stream stream, bool wait);

cuk_status cuk__gpu_graph_create(cuk__graph **graph, size_t nodes);
cuk_status cuk__gpu_graph_write(cuk__graph *graph, size_t node, const cuk__command *command, const uint32_t *after,
                                size_t after_count);
cuk_status cuk__gpu_graph_finish(cuk__graph *graph, bool has_priorities);
cuk_status cuk__gpu_graph_launch(cuk__graph *graph, cuk_stream stream);
void cuk__gpu_graph_destroy(cuk__graph *graph, bool context_alive);

/* What a vendor does its own way. Those that return a cudaError_t set no message. */

/* Called once a device has been found. */
cudaError_t cuk__native_start(void);

/* The status of the faults that end a context, and of errors that only this vendor has. Else CUK_ERROR_SYSTEM. */
cuk_status cuk__native_status(cudaError_t error);

/* True if `*error` was for want of a context, and the call that gave it is now worth making again. */
bool cuk__native_supplied_context(cudaError_t *error);

/* Makes the current device's context current if there is none. */
cuk_status cuk__native_context(cuk__context *context);
cuk_status cuk__native_context_select(cuk__context context);

/* Sets `function`, `resources`, `required_cluster` and `not_dependent`, and lets the kernel have all of a block's
 * `shmem` bytes. */
cudaError_t cuk__native_adopt(void *function, size_t shmem, cuk__loaded *kernel);
cudaError_t cuk__native_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, int *blocks);
cudaError_t cuk__native_launch(const cuk__launch *launch, cudaStream_t stream);

/* Adds that node, after the first `after_count` of the graph's `after`. In a finished graph, patches it instead. */
cudaError_t cuk__native_node(cuk__graph *graph, size_t index, const cuk__command *command, size_t after_count);

#endif
