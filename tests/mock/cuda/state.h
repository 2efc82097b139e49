/* What the parts of the mock share. It takes nothing from the heap, whose use the tests count. */
#ifndef MOCK_STATE_H
#define MOCK_STATE_H

#include "mock.h"

#include <stdint.h>

struct CUfunc_st {
    const mock_kernel *kernel;
    CUcontext context;
    int shmem_limit;
};

struct CUctx_st {
    unsigned long long id; /* 0 once it is destroyed or reset */
    int device;
    cudaError_t fault;
    struct CUfunc_st functions[4];
    void *variable;
};

typedef enum object_kind {
    NONE,
    STREAM,
    EVENT,
    GRAPH,
    EXECUTABLE,
    DEVICE,
    PINNED,
    MANAGED,
    POOLED,
    VARIABLE
} object_kind;

/* A handle is its address. Memory is `contents`, whose address is given out again once it is freed. */
typedef struct object {
    _Alignas(512) char contents[16384];
    object_kind kind;
    CUcontext context;
    unsigned long long serial;
    size_t bytes;
    bool recorded;
    bool release_failed;
} object;

extern _Thread_local CUcontext current_context;
extern _Thread_local cudaError_t pending_error;
extern _Thread_local CUstreamCaptureMode capture_mode;

_Noreturn void undefined(const char *what);

/* Counts the call, and gives the failure that a test chose for it. */
cudaError_t enter(const char *function);

/* Also fails with no live context, or after a fault. */
cudaError_t enter_context(const char *function);

/* Makes a device's primary context current, and starts it if need be. */
void use_primary_context(int device);
void end_context(CUcontext context);

object *object_create(object_kind kind);
object *object_at(const void *handle, object_kind kind);
cudaError_t object_release(object *released, cudaError_t entered);

/* Null for pageable memory. */
object *memory_at(const void *pointer);

/* Checks that work may go on `stream`, and says whether it is to run, or has been captured. */
cudaError_t enqueue(CUstream stream, bool *runs);
cudaError_t is_captured(CUstream stream, bool *captured);

/* For a call that waits for `stream`, and for one that CUDA forbids on any stream during a capture in global mode. */
cudaError_t wait_for(CUstream stream);
cudaError_t unsafe_call(void);

cudaError_t check_launch(CUfunction function, const mock_launch *launch);
void run_kernel(CUfunction function, mock_launch launch, void **args);
void set_attribute(mock_launch *launch, CUlaunchAttributeID id, const CUlaunchAttributeValue *value);

/* A fill if it has no source. */
cudaError_t check_transfer(const CUDA_MEMCPY3D *transfer);
void run_transfer(const CUDA_MEMCPY3D *transfer, int byte);

#define PASS_ON(type, call)          \
    do {                             \
        cudaError_t passed = (call); \
        if (passed != cudaSuccess)   \
            return (type)passed;     \
    } while (0)
#define DRIVER_TRY(call) PASS_ON(CUresult, call)

#endif
