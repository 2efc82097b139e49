/* A batch's life, and which work it records. */
#include "batch/batch.h"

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

static cuk_status submit_record(void *data) {
    cuk__batch *batch = data;
    return cuk__cache_submit(&batch->cache, &batch->record);
}

void cuk__batch_flush(void) {
    cuk__batch *batch = cuk__open_batch;
    if (cuk__record_count(&batch->record) == 0)
        return;
    cuk__message callers;
    cuk__message_save(&callers);
    cuk_status status = cuk__start();
    /* The caller may have changed device, with CUDA's own calls, since the work was recorded. */
    if (status == CUK_OK)
        status = cuk__in_context(batch->record.context, submit_record, batch);
    cuk__keep_first(&batch->failure, status);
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

/* A copy that involves pageable memory, or stays on the host, is done with it when it returns. One that does not fit
   must fail at its own call. */
static bool can_wait(const cuk__transfer *transfer, cuk__location to, cuk__location from) {
    if (to.kind == CUK__PAGEABLE || !cuk__fits(to, transfer->to, cuk__to_span(transfer)))
        return false;
    return !transfer->from || (from.kind != CUK__PAGEABLE && (from.kind != CUK__PINNED || to.kind != CUK__PINNED) &&
                               cuk__fits(from, transfer->from, cuk__from_span(transfer)));
}

static bool record_transfer(cuk__record *record, const cuk__transfer *transfer) {
    cuk__location to = cuk__active->locate(transfer->to);
    cuk__location from = transfer->from ? cuk__active->locate(transfer->from) : (cuk__location){0};
    return can_wait(transfer, to, from) && cuk__record_transfer(record, transfer, to, from);
}

cuk_status cuk__batch_record(const cuk__command *command, bool *recorded) {
    cuk__record *record = &cuk__open_batch->record;
    bool is_launch = command->kind == CUK__LAUNCH;
    cuk__context context;
    if (is_launch)
        context = command->as.launch.kernel->context;
    else
        CUK__TRY(cuk__active->context_current(&context));
    CUK__TRY(make_way(record, context, command->stream, recorded));
    if (*recorded)
        *recorded = is_launch ? cuk__record_launch(record, &command->as.launch)
                              : record_transfer(record, &command->as.transfer);
    return CUK_OK;
}

cuk__batch *cuk__batch_create(unsigned flags) {
    cuk__batch *batch = calloc(1, sizeof *batch);
    if (batch)
        batch->cache.parallel = flags != 0;
    return batch;
}

bool cuk__batch_claim(cuk__batch *batch) {
    return cuk__compare_exchange(&batch->is_open, 0, 1);
}

bool cuk__batch_is_claimed(const cuk__batch *batch) {
    return cuk__load(&batch->is_open);
}

void cuk__batch_begin(cuk__batch *batch, cuk_stream stream) {
    batch->record.stream = stream;
    cuk__open_batch = batch;
}

cuk_status cuk__batch_end(void) {
    cuk_status status = cuk__batch_collect();
    cuk__store(&cuk__open_batch->is_open, 0);
    cuk__open_batch = NULL;
    return status;
}

void cuk__batch_destroy(cuk__batch *batch) {
    cuk__cache_free(&batch->cache);
    cuk__record_free(&batch->record);
    free(batch);
}

cuk_batch_counters cuk__batch_counters(const cuk__batch *batch) {
    return batch->cache.counters;
}
