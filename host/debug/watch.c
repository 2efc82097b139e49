/* The stream is idle when the watch starts, so if it is busy at the end, someone else has used it. A stream capture
   would also see work that has finished, but it makes correct calls fail: a copy on the default stream, a wait for an
   event. */
#include "debug/watch.h"

#include "batch/batch.h"
#include "os/presence.h"

CUK__THREAD_LOCAL bool cuk__watching;

static bool can_query(const cuk__record *record) {
    bool captured = true;
    return cuk__context_alive(record->context) &&
           cuk__active->stream_is_captured(record->stream, &captured) == CUK_OK && !captured;
}

void cuk__watch_start(void) {
    const cuk__record *record = cuk__batch_held_back();
    if (!cuk__active->is_gpu || !record)
        return;
    cuk__message callers;
    cuk__message_save(&callers);
    int mode = cuk__relax_capture();
    cuk__watching = can_query(record) && cuk__active->stream_synchronize(record->stream) == CUK_OK;
    cuk__restore_capture(mode);
    cuk__message_restore(&callers);
}

/* Every thread may use the default stream. The names of the driver's own threads start with "cuda". */
static bool is_used_by_another(const cuk__record *record) {
    bool done = true;
    if (!can_query(record) || cuk__active->stream_query(record->stream, &done) != CUK_OK || done)
        return false;
    return !cuk__is_built_in(record->stream) || cuk__is_only_thread("cuda");
}

void cuk__watch_stop(void) {
    const cuk__record *record = cuk__open_batch ? cuk__batch_held_back() : NULL;
    cuk__watching = false;
    cuk__message callers;
    cuk__message_save(&callers);
    int mode = cuk__relax_capture();
    bool found = record && is_used_by_another(record);
    cuk__restore_capture(mode);
    cuk__message_restore(&callers);
    if (found && cuk__batch_first_warning())
        cuk__log("someone else (cuBLAS, CUDA or another library) queued work on the stream of an open batch without a "
                 "flush, so it runs before the launches that the batch is holding back. Call cuk_flush() before such a "
                 "call, or create the batch with CUK_BATCH_CAPTURE");
}
