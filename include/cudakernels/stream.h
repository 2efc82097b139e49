/* Streams and events. On the CPU, work runs at once, so they are always complete. */
#ifndef CUDAKERNELS_STREAM_H
#define CUDAKERNELS_STREAM_H

#include <cudakernels/status.h>

/* A cudaStream_t or cudaEvent_t passes with no cast, both ways. The null stream is the default stream. */
typedef struct CUstream_st *cuk_stream;
typedef struct CUevent_st *cuk_event;

enum { CUK_STREAM_NON_BLOCKING = 1 /* not ordered with the default stream */ };

/* A stream on the current device, ordered with the default stream. */
CUK__API cuk_status cuk_stream_create(cuk_stream *stream);

/* `priority` is a hint, as in CUDA: 0 is normal, lower is more urgent, and the device clamps it. */
CUK__API cuk_status cuk_stream_create_with(cuk_stream *stream, unsigned flags, int priority);

/* Work already on the stream still runs. Null is no stream, and succeeds. */
CUK__API cuk_status cuk_stream_destroy(cuk_stream stream);

/* Blocks until the stream's work is done. */
CUK__API cuk_status cuk_stream_synchronize(cuk_stream stream);

/* Says whether the stream's work is done. Does not block. */
CUK__API cuk_status cuk_stream_query(cuk_stream stream, bool *done);

/* Makes later work on `stream` wait for the event's latest record. Does not block. */
CUK__API cuk_status cuk_stream_wait(cuk_stream stream, cuk_event event);

/* Calls `callback` after the stream's earlier work and before its later work, perhaps on another thread.
   The callback must call neither this library nor CUDA. */
CUK__API cuk_status cuk_stream_callback(cuk_stream stream, void (*callback)(void *user), void *user);

CUK__API cuk_status cuk_event_create(cuk_event *event);

/* Null is no event, and succeeds. */
CUK__API cuk_status cuk_event_destroy(cuk_event event);

/* The event completes when the work now on `stream` has. An event never recorded counts as complete. */
CUK__API cuk_status cuk_event_record(cuk_event event, cuk_stream stream);

/* Blocks until the event completes. */
CUK__API cuk_status cuk_event_synchronize(cuk_event event);

/* Says whether the event is complete. Does not block. */
CUK__API cuk_status cuk_event_query(cuk_event event, bool *done);

/* The time between two recorded events. Blocks until both complete. */
CUK__API cuk_status cuk_event_elapsed(cuk_event start, cuk_event end, float *milliseconds);

#endif
