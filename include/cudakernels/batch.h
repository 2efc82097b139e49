/* Batches: the launches between a begin and an end are recorded, and go to the device as one CUDA graph.
   The result is what the same calls give with no batch. One thread uses a batch at a time. */
#ifndef CUDAKERNELS_BATCH_H
#define CUDAKERNELS_BATCH_H

#include <cudakernels/stream.h>

typedef struct cuk_batch_state *cuk_batch;

/* Also runs side by side launches of which neither writes an allocation that the other is given. You promise that a
   kernel touches only the allocations that its pointer parameters point inside, never writes through `const`, and takes
   no address from an integer, from memory or from a __device__ variable. */
enum { CUK_BATCH_PARALLEL = 1 };

CUK__API cuk_status cuk_batch_create(cuk_batch *batch, unsigned flags);

/* Starts recording this thread's launches, fills and asynchronous copies on `stream`. Batches do not nest. */
CUK__API cuk_status cuk_batch_begin(cuk_batch batch, cuk_stream stream);

/* Submits what is recorded, and stays open. This library's calls do so by themselves where it matters. Call it before
   anything else that relies on the recorded work being queued: CUDA, cuBLAS, MPI, a signal to another thread. */
CUK__API cuk_status cuk_batch_flush(cuk_batch batch);

/* Submits what is recorded, and closes the batch even if that fails. Does not wait for the device. */
CUK__API cuk_status cuk_batch_end(cuk_batch batch);

/* The batch must not be open. Submitted work still runs. Null succeeds. */
CUK__API cuk_status cuk_batch_destroy(cuk_batch batch);

/* Each submission of recorded work counts once, by the way it went. */
typedef struct cuk_batch_counters {
    uint64_t replayed; /* a cached graph, as it was */
    uint64_t patched;  /* a cached graph, with new arguments or shapes */
    uint64_t rebuilt;  /* a new graph */
    uint64_t direct;   /* one call at a time: the sequence had not been seen lately */
    uint64_t reserved[4];
} cuk_batch_counters;

CUK__API cuk_status cuk_batch_read_counters(cuk_batch batch, cuk_batch_counters *counters);

#endif
