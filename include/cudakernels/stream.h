/* Streams and events. The CPU back end runs work immediately, so there they are always complete. A destroyed stream or
   event gives CUK_ERROR_INVALID on the CPU. On a GPU, using one is undefined, as in CUDA. */
#ifndef CUDAKERNELS_STREAM_H
#define CUDAKERNELS_STREAM_H

#include <cudakernels/status.h>

/* These are the same types as cudaStream_t and cudaEvent_t. The null stream is the default stream. */
typedef struct CUstream_st *cuk_stream;
typedef struct CUevent_st *cuk_event;

enum { CUK_STREAM_NON_BLOCKING = 1 /* does not synchronize with the default stream */ };

/* Creates a stream on the current device. It synchronizes with the default stream, as cudaStreamCreate's does. */
CUK__API cuk_status cuk_stream_create(cuk_stream *stream);

/* `flags` is 0 or CUK_STREAM_NON_BLOCKING; anything else gives CUK_ERROR_INVALID. `priority` is a hint, as in CUDA:
   0 is normal, lower is more urgent, and the device clamps it. */
CUK__API cuk_status cuk_stream_create_with(cuk_stream *stream, unsigned flags, int priority);

/* Work that is already on the stream still runs. A null stream is ignored. cudaStreamLegacy and cudaStreamPerThread
   give CUK_ERROR_INVALID. */
CUK__API cuk_status cuk_stream_destroy(cuk_stream stream);

/* Blocks until the stream's work is done. Returns the error of a kernel that faulted. */
CUK__API cuk_status cuk_stream_synchronize(cuk_stream stream);

/* Says whether the stream's work is done. Does not block. */
CUK__API cuk_status cuk_stream_query(cuk_stream stream, bool *done);

/* Makes later work on `stream` wait for the event, as it was last recorded. Does not block. */
CUK__API cuk_status cuk_stream_wait(cuk_stream stream, cuk_event event);

/* Calls `callback` after the stream's earlier work and before its later work, perhaps on another thread.
   The callback must not call this library or CUDA. */
CUK__API cuk_status cuk_stream_callback(cuk_stream stream, void (*callback)(void *user), void *user);

/* Creates an event on the current device, with timing enabled. */
CUK__API cuk_status cuk_event_create(cuk_event *event);

/* A null event is ignored. */
CUK__API cuk_status cuk_event_destroy(cuk_event event);

/* The event completes after the work that is now on `stream`. An event that was never recorded is complete. */
CUK__API cuk_status cuk_event_record(cuk_event event, cuk_stream stream);

/* Blocks until the event completes. */
CUK__API cuk_status cuk_event_synchronize(cuk_event event);

/* Says whether the event is complete. Does not block. */
CUK__API cuk_status cuk_event_query(cuk_event event, bool *done);

/* Gets the time between two events. Blocks until both complete. Gives CUK_ERROR_INVALID if one was never recorded. */
CUK__API cuk_status cuk_event_elapsed(cuk_event start, cuk_event end, float *milliseconds);

#endif
