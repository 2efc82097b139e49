/* A batch's life, and which work it records. */
#include "batch/batch.h"

#include "base/handles.h"
#include "base/sizes.h"
#include "batch/cache.h"

#include <stdlib.h>

struct cuk__batch {
    uint64_t is_open;
    cuk__record record;
    cuk__cache cache;
    cuk__first_failure failure;
};

CUK__THREAD_LOCAL cuk__batch *cuk__open_batch;

/* The caller may have changed device, with CUDA's own calls, since the work was recorded. */
static cuk_status submit_in_its_context(cuk__batch *batch) {
    cuk__context recorded = batch->record.context, current;
    CUK__TRY(cuk__active->context_current(&current));
    if (current.id == recorded.id)
        return cuk__cache_submit(&batch->cache, &batch->record);
    if (!cuk__active->context_alive(recorded))
        return cuk__fail(CUK_ERROR_CONTEXT_LOST,
                         "the context of a batch's recorded work was reset or destroyed before it was submitted. Call "
                         "cuk_batch_flush first");
    CUK__TRY(cuk__active->context_select(recorded));
    cuk_status status = cuk__cache_submit(&batch->cache, &batch->record);
    CUK__TRY(cuk__active->context_select(current));
    return status;
}

void cuk__batch_flush(void) {
    cuk__batch *batch = cuk__open_batch;
    if (cuk__record_count(&batch->record) == 0)
        return;
    cuk__message callers;
    cuk__message_save(&callers);
    cuk_status status = cuk__start();
    cuk__keep_first(&batch->failure, status == CUK_OK ? submit_in_its_context(batch) : status);
    cuk__message_restore(&callers);
    cuk__record_clear(&batch->record);
}

cuk_status cuk__batch_collect(void) {
    cuk__batch_flush();
    cuk_status status = cuk__report_first(&cuk__open_batch->failure);
    cuk__open_batch->failure.status = CUK_OK;
    return status;
}

/* Says whether work may join the record, which it flushes first if that is what it takes. */
static cuk_status make_way(cuk__record *record, cuk__context context, cuk_stream stream, bool *may_join) {
    *may_join = stream == record->stream;
    if (!*may_join)
        return CUK_OK;
    if (context.id != record->context.id || cuk__record_is_full(record))
        cuk__batch_flush();
    if (cuk__record_count(record) > 0)
        return CUK_OK;
    bool captured = false;
    CUK__TRY(cuk__active->stream_is_captured(stream, &captured));
    *may_join = !captured;
    record->context = context;
    return CUK_OK;
}

cuk_status cuk__batch_launch(const cuk__launch *launch, cuk_stream stream) {
    cuk__record *record = &cuk__open_batch->record;
    bool may_join = false;
    CUK__TRY(make_way(record, launch->kernel->context, stream, &may_join));
    if (may_join && cuk__record_launch(record, launch))
        return CUK_OK;
    cuk__batch_flush();
    return cuk__active->launch(launch, stream);
}

/* A copy that involves pageable memory, or stays on the host, is done with it when it returns. One that does not fit
   must fail at its own call. */
static bool can_wait(const cuk__transfer *transfer, cuk__location to, cuk__location from) {
    if (to.kind == CUK__PAGEABLE || !cuk__fits(to, transfer->to, cuk__to_span(transfer)))
        return false;
    return !transfer->from || (from.kind != CUK__PAGEABLE && (from.kind != CUK__PINNED || to.kind != CUK__PINNED) &&
                               cuk__fits(from, transfer->from, cuk__from_span(transfer)));
}

cuk_status cuk__batch_transfer(const cuk__transfer *transfer, cuk_stream stream) {
    cuk__record *record = &cuk__open_batch->record;
    cuk__context context;
    bool may_join = false;
    CUK__TRY(cuk__active->context_current(&context));
    CUK__TRY(make_way(record, context, stream, &may_join));
    if (may_join) {
        cuk__location to = cuk__active->locate(transfer->to);
        cuk__location from = transfer->from ? cuk__active->locate(transfer->from) : (cuk__location){0};
        if (can_wait(transfer, to, from) && cuk__record_transfer(record, transfer, to, from))
            return CUK_OK;
    }
    cuk__batch_flush();
    return cuk__active->transfer(transfer, stream, false);
}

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
                     cuk__load(&batch->is_open) ? "open on another thread" : "not open. Call cuk_batch_begin first");
}

cuk_status cuk_batch_create(cuk_batch *batch, unsigned flags) {
    CUK__REQUIRE(batch);
    *batch = NULL;
    if (flags & ~(unsigned)CUK_BATCH_PARALLEL)
        return cuk__fail(CUK_ERROR_INVALID, "%s: `flags` is %#x; it may be 0 or CUK_BATCH_PARALLEL", __func__, flags);
    CUK__TRY(cuk__start());
    cuk__batch *created = calloc(1, sizeof *created);
    cuk__handle *handle = created ? cuk__handle_create(CUK__BATCH_HANDLE) : NULL;
    if (!handle) {
        free(created);
        return cuk__fail_host_memory("a batch");
    }
    created->cache.parallel = flags != 0;
    handle->as.object = created;
    *batch = (cuk_batch)handle;
    return CUK_OK;
}

cuk_status cuk_batch_begin(cuk_batch batch, cuk_stream stream) {
    cuk__batch *found = NULL;
    CUK__TRY(find(__func__, batch, &found));
    if (cuk__open_batch)
        return cuk__fail(CUK_ERROR_INVALID, "%s: this thread already has a batch open, and batches do not nest",
                         __func__);
    CUK__TRY(cuk__start());
    if (!cuk__compare_exchange(&found->is_open, 0, 1))
        return cuk__fail(CUK_ERROR_INVALID, "%s: the batch is open on another thread", __func__);
    found->record.stream = stream;
    cuk__open_batch = found;
    return CUK_OK;
}

cuk_status cuk_batch_flush(cuk_batch batch) {
    CUK__TRY(require_open(__func__, batch));
    return cuk__batch_collect();
}

cuk_status cuk_batch_end(cuk_batch batch) {
    CUK__TRY(require_open(__func__, batch));
    cuk_status status = cuk__batch_collect();
    cuk__store(&cuk__open_batch->is_open, 0);
    cuk__open_batch = NULL;
    return status;
}

cuk_status cuk_batch_destroy(cuk_batch batch) {
    if (!batch)
        return CUK_OK;
    cuk__batch *found = NULL;
    CUK__TRY(find(__func__, batch, &found));
    if (!cuk__compare_exchange(&found->is_open, 0, 1))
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
