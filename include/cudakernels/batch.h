/* Batches: the launches between a begin and an end go to the GPU as one CUDA graph, which the library builds and
   updates. The result is what the same calls give with no batch. One thread uses a batch at a time.

   An ordinary batch holds back only this library's calls. If cuBLAS, CUDA or another library also uses the stream,
   create the batch with CUK_BATCH_CAPTURE, or call cuk_flush before each such call. Otherwise their work runs too
   early. */
#ifndef CUDAKERNELS_BATCH_H
#define CUDAKERNELS_BATCH_H

#include <cudakernels/stream.h>

typedef struct cuk_batch_state *cuk_batch;

/* Two launches may run at the same time if neither writes to an allocation that the other receives as an argument.
   You promise that each kernel accesses only the allocations that its pointer arguments point into, never writes
   through a const pointer, and takes no address from an integer, from memory or from a __device__ variable. */
enum { CUK_BATCH_PARALLEL = 1 };

/* Uses CUDA's stream capture, so other libraries' work on the stream also becomes part of the batch, in order. The
   stream must not be a default stream. Another library's call that waits for the GPU cannot be captured: call cuk_flush
   before it. This flag overrides CUK_BATCH_PARALLEL. The CPU and HIP back ends send the work directly instead. */
enum { CUK_BATCH_CAPTURE = 2 };

/* `flags` is 0, or the flags above. Fails for any other bit. */
CUK__API cuk_status cuk_batch_create(cuk_batch *batch, unsigned flags);

/* Starts recording this thread's launches, memsets and asynchronous copies on `stream`. Fails if this thread already
   has a batch open, or if this batch is open on another thread. A batch that is still open when its thread exits is
   ended. */
CUK__API cuk_status cuk_batch_begin(cuk_batch batch, cuk_stream stream);

/* Sends what this thread's open batch has recorded, and leaves the batch open. Succeeds if there is no open batch. Call
   it before anything outside this library that needs that work to be queued: cuBLAS, CUDA, MPI, a signal to another
   thread. Does not wait for the device. Returns the first failure of the recorded work. */
CUK__API cuk_status cuk_flush(void);

/* Like cuk_flush, but fails unless `batch` is the one that this thread has open. */
CUK__API cuk_status cuk_batch_flush(cuk_batch batch);

/* Flushes, and closes the batch even if that fails. Does not wait for the device. */
CUK__API cuk_status cuk_batch_end(cuk_batch batch);

/* Fails if the batch is open. Work that was sent still runs. A null batch is ignored. */
CUK__API cuk_status cuk_batch_destroy(cuk_batch batch);

/* Each flush that has work adds 1 to one counter, which says how the work was sent. */
typedef struct cuk_batch_counters {
    uint64_t replayed; /* a cached graph, unchanged */
    uint64_t patched;  /* a cached graph, with new arguments or shapes, or updated from a capture */
    uint64_t rebuilt;  /* a new graph */
    uint64_t direct;   /* one call at a time: the sequence was new, or a graph was measured to be slower */
    uint64_t reserved[4];
} cuk_batch_counters;

/* Does not block. Fails if the batch was destroyed. */
CUK__API cuk_status cuk_batch_read_counters(cuk_batch batch, cuk_batch_counters *counters);

#endif
