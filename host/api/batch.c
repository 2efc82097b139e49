/* Batches, by their handles. */
#include "batch/batch.h"

#include "api/submit.h"
#include "base/handles.h"

#include <stdlib.h>

static cuk_status find(const char *function, cuk_batch handle, cuk__batch **batch) {
    const cuk__handle *found = cuk__handle_find(handle, CUK__BATCH_HANDLE);
    if (found) {
        *batch = found->as.object;
        return CUK_OK;
    }
    if (handle)
        cuk__fail(CUK_ERROR_INVALID, "%s: the batch %p was destroyed, or never created", function, (void *)handle);
    else
        cuk__fail_null(function, "batch");
    return CUK_ERROR_INVALID;
}

static cuk_status require_open(const char *function, cuk_batch handle) {
    cuk__batch *batch = NULL;
    CUK__TRY(find(function, handle, &batch));
    if (batch == cuk__open_batch)
        return CUK_OK;
    return cuk__fail(CUK_ERROR_INVALID, "%s: the batch is %s", function,
                     cuk__load(&batch->is_claimed) ? "open on another thread" : "not open. Call cuk_batch_begin first");
}

cuk_status cuk_batch_create(cuk_batch *batch, unsigned flags) {
    CUK__REQUIRE(batch);
    *batch = NULL;
    if (flags & ~(unsigned)(CUK_BATCH_CAPTURE | CUK_BATCH_EXCLUSIVE | CUK_BATCH_PARALLEL))
        return cuk__fail(
            CUK_ERROR_INVALID,
            "%s: `flags` is %#x; it may be 0, CUK_BATCH_CAPTURE, CUK_BATCH_EXCLUSIVE or CUK_BATCH_PARALLEL", __func__,
            flags);
    CUK__TRY(cuk__start());
    cuk__batch *created = calloc(1, sizeof *created);
    cuk__handle *handle = created ? cuk__handle_create(CUK__BATCH_HANDLE) : NULL;
    if (!handle) {
        free(created);
        return cuk__fail_host_memory("a batch");
    }
    created->flags = flags;
    created->cache.parallel = (flags & CUK_BATCH_PARALLEL) != 0;
    handle->as.object = created;
    *batch = (cuk_batch)handle;
    return CUK_OK;
}

cuk_status cuk_flush(void) {
    return cuk__open_batch ? cuk__submit(&(cuk__command){.kind = CUK__COLLECT}) : CUK_OK;
}

static cuk_status end(cuk__batch *batch) {
    cuk_status status = cuk_flush();
    cuk__batch_end();
    cuk__store(&batch->is_claimed, 0);
    return status;
}

static void end_at_thread_exit(void *batch) {
    /* Some systems have cleared the thread's own variables by now. */
    cuk__open_batch = batch;
    bool sent = end(batch) == CUK_OK;
    cuk__log("a thread exited with a batch open, and without cuk_batch_end. Its work %s%s",
             sent ? "has been sent" : "failed: ", sent ? "" : cuk_last_error());
}

static cuk_status claim_for_a_pass(const char *function, cuk_batch handle, cuk__batch **batch) {
    CUK__TRY(find(function, handle, batch));
    if (cuk__open_batch)
        return cuk__fail(CUK_ERROR_INVALID, "%s: this thread already has a batch open, and batches do not nest",
                         function);
    CUK__TRY(cuk__start());
    if (!cuk__compare_exchange(&(*batch)->is_claimed, 0, 1))
        return cuk__fail(CUK_ERROR_INVALID, "%s: the batch is open on another thread", function);
    return CUK_OK;
}

cuk_status cuk_batch_begin(cuk_batch batch, cuk_stream stream) {
    cuk__batch *found = NULL;
    CUK__TRY(claim_for_a_pass(__func__, batch, &found));
    cuk_status status = cuk__batch_begin(found, stream);
    if (status == CUK_OK)
        cuk__on_thread_exit(end_at_thread_exit, found);
    else
        cuk__store(&found->is_claimed, 0);
    return status;
}

cuk_status cuk_batch_replay(cuk_batch batch, bool *replayed) {
    CUK__REQUIRE(replayed);
    *replayed = false;
    cuk__batch *found = NULL;
    CUK__TRY(claim_for_a_pass(__func__, batch, &found));
    cuk_status status = cuk__batch_replay(found, replayed);
    cuk__store(&found->is_claimed, 0);
    return status;
}

cuk_status cuk_batch_flush(cuk_batch batch) {
    CUK__TRY(require_open(__func__, batch));
    return cuk_flush();
}

cuk_status cuk_batch_end(cuk_batch batch) {
    CUK__TRY(require_open(__func__, batch));
    cuk__on_thread_exit(end_at_thread_exit, NULL);
    return end(cuk__open_batch);
}

cuk_status cuk_batch_destroy(cuk_batch batch) {
    if (!batch)
        return CUK_OK;
    cuk__batch *found = NULL;
    CUK__TRY(find(__func__, batch, &found));
    if (!cuk__compare_exchange(&found->is_claimed, 0, 1))
        return cuk__fail(CUK_ERROR_INVALID, "%s: the batch is open. The thread that began it must end it first",
                         __func__);
    cuk__handle_destroy((cuk__handle *)batch);
    cuk__cache_free(&found->cache);
    cuk__record_free(&found->record);
    free(found);
    return CUK_OK;
}

cuk_status cuk_batch_read_counters(cuk_batch batch, cuk_batch_counters *counters) {
    CUK__REQUIRE(counters);
    cuk__batch *found = NULL;
    CUK__TRY(find(__func__, batch, &found));
    *counters = found->cache.counters;
    return CUK_OK;
}
