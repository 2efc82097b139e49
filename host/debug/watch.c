/* There are two ways to watch. A capture sees every call, but makes other threads' calls on the default stream fail,
   and the default stream cannot be captured. A query disturbs nobody, but sees only work that has not finished yet. So
   a query's finding is a warning, and a capture is used only by a thread that is alone. */
#include "debug/watch.h"

#include "batch/batch.h"
#include "os/presence.h"

/* How the names of the driver's own threads start. */
static const char driver_threads[] = "cuda";

static const char finding[] =
    "someone else (cuBLAS, CUDA or another library) used the stream of an open batch without a flush, so that work "
    "overtakes the launches that the batch has recorded. Call cuk_flush() before such a call, or create the batch with "
    "CUK_BATCH_CAPTURE";

uint64_t cuk__watchers;
static uint64_t warned;

static CUK__THREAD_LOCAL enum { NOT_WATCHING, BY_QUERY, BY_CAPTURE } watching;
static CUK__THREAD_LOCAL cuk_stream queried;

/* Under CUK__LOCK_START: a thread that has started since the capture began ends it. */
static cuk_stream captured;

static void warn(void) {
    if (cuk__compare_exchange(&warned, 0, 1))
        cuk__log("%s", finding);
}

static bool is_captured(cuk_stream stream) {
    bool answer = true;
    return cuk__active->stream_is_captured(stream, &answer) != CUK_OK || answer;
}

static void start(cuk_stream stream) {
    bool alone = cuk__is_only_thread(driver_threads);
    if (alone && !cuk__is_built_in(stream) && cuk__active->capture_begin) {
        if (cuk__active->capture_begin(stream) == CUK_OK) {
            watching = BY_CAPTURE;
            captured = stream;
        }
    } else if (alone || !cuk__is_built_in(stream)) {
        queried = stream;
        if (!is_captured(stream) && cuk__active->stream_synchronize(stream) == CUK_OK)
            watching = BY_QUERY;
    }
}

void cuk__watch_start(void) {
    cuk_stream stream = NULL;
    if (!cuk__active->is_gpu || !cuk__batch_is_holding(&stream))
        return;
    int mode = cuk__relax_capture();
    start(stream);
    cuk__restore_capture(mode);
    cuk__fetch_add(&cuk__watchers, watching != NOT_WATCHING);
}

/* What was captured still runs, as early as it would have without check mode. */
static bool end_capture(void) {
    cuk__graph *graph = NULL;
    size_t nodes = 0;
    cuk__lock(CUK__LOCK_START);
    bool ruined = captured && cuk__active->capture_end(captured, &graph, &nodes) == CUK_ERROR_INVALID;
    if (graph) {
        if (cuk__active->graph_finish(graph) == CUK_OK && cuk__active->graph_launch(graph, captured) == CUK_OK)
            cuk__active->stream_synchronize(captured);
        cuk__active->graph_destroy(graph, true);
    }
    captured = NULL;
    cuk__unlock(CUK__LOCK_START);
    return ruined || nodes > 0;
}

static bool is_busy(cuk_stream stream) {
    bool done = true;
    if (is_captured(stream) || cuk__active->stream_query(stream, &done) != CUK_OK || done)
        return false;
    return !cuk__is_built_in(stream) || cuk__is_only_thread(driver_threads);
}

void cuk__watch_stop(void) {
    cuk__message callers;
    cuk__message_save(&callers);
    int mode = cuk__relax_capture();
    bool found = end_capture();
    if (found && watching == BY_CAPTURE)
        cuk__batch_keep_failure(cuk__fail(CUK_ERROR_INVALID, "%s", finding));
    else if (found || (watching == BY_QUERY && is_busy(queried)))
        warn();
    if (watching != NOT_WATCHING)
        cuk__fetch_add(&cuk__watchers, UINT64_MAX);
    watching = NOT_WATCHING;
    cuk__restore_capture(mode);
    cuk__message_restore(&callers);
}
