/* A batch's life, and which work it holds back. */
#include "batch/batch.h"

#include "backend/nvtx.h"
#include "base/settings.h"
#include "batch/capture.h"
#include "batch/pace.h"

#include <stdlib.h>

enum { SCRATCH_PASSES = 4 };

typedef enum way { RECORDED, CAPTURED, DIRECT } way;

struct cuk__batch {
    uint64_t is_open;
    unsigned flags;
    uint64_t passes;
    bool has_warned;
    cuk__record record; /* beside a capture, it holds only the launches that check mode is to inspect */
    cuk__cache cache;
    cuk__capture capture;
    cuk__pace pace;
    uint64_t newest_serial;  /* of the stream-ordered memory that earlier passes copied or filled */
    unsigned scratch_passes; /* how many in a row had newer memory than that */

    /* Of the pass that is open. */
    way way;
    bool is_paced, sent_directly;
    size_t commands, foreign_nodes;
    uint64_t new_serial;
    const cuk__checker *checker;
    cuk__first_failure failure;
};

CUK__THREAD_LOCAL cuk__batch *cuk__open_batch;

/* The pass that this thread ended last. Once the host has waited for it, what the program does next is not its cost. */
static CUK__THREAD_LOCAL struct {
    const cuk__batch *batch; /* only compared, since it may have been destroyed */
    cuk_stream stream;
    uint64_t finished;
} last_pass;

static cuk_status submit_record(void *data) {
    cuk__batch *batch = data;
    if (!batch->checker)
        return cuk__cache_submit(&batch->cache, &batch->record);
    batch->cache.counters.direct++;
    return batch->checker->run(&batch->record, batch->cache.parallel, batch->passes);
}

static cuk_status submit_capture(void *data) {
    cuk__batch *batch = data;
    cuk__capture *capture = &batch->capture;
    CUK__TRY(cuk__capture_submit(capture, &batch->cache.counters));
    batch->foreign_nodes += capture->nodes > capture->commands ? capture->nodes - capture->commands : 0;
    return batch->checker ? batch->checker->inspect(&batch->record) : CUK_OK;
}

void cuk__batch_flush(void) {
    cuk__batch *batch = cuk__open_batch;
    bool captured = batch->capture.active;
    batch->cache.counters.direct += batch->sent_directly;
    batch->sent_directly = batch->capture.active = false;
    if (!captured && cuk__record_count(&batch->record) == 0)
        return;
    cuk__message callers;
    cuk__message_save(&callers);
    cuk__nvtx_push("cudakernels batch");
    /* The caller may have changed device, with CUDA's own calls, since the work was recorded. */
    cuk_status status = captured ? cuk__in_context(batch->capture.context, submit_capture, batch)
                                 : cuk__in_context(batch->record.context, submit_record, batch);
    cuk__nvtx_pop();
    if (captured)
        cuk__fetch_add(&cuk__captures, UINT64_MAX);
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

/* A copy that involves pageable memory, or stays on the host, is done with it when it returns. One that does not fit
   must fail at its own call. */
static bool can_wait(const cuk__transfer *transfer, cuk__location *to, cuk__location *from) {
    *to = cuk__active->locate(transfer->to);
    *from = transfer->from ? cuk__active->locate(transfer->from) : (cuk__location){0};
    if (to->kind == CUK__PAGEABLE || !cuk__fits(*to, transfer->to, cuk__to_span(transfer)))
        return false;
    return !transfer->from || (from->kind != CUK__PAGEABLE && (from->kind != CUK__PINNED || to->kind != CUK__PINNED) &&
                               cuk__fits(*from, transfer->from, cuk__from_span(transfer)));
}

/* A transfer ties its graph to one allocation. So where each pass allocates anew, that transfer stays out of the graph.
 */
static bool is_scratch(cuk__batch *batch, cuk__location location) {
    if (location.kind != CUK__STREAM_ORDERED || location.serial <= batch->newest_serial)
        return false;
    batch->new_serial = location.serial > batch->new_serial ? location.serial : batch->new_serial;
    return batch->scratch_passes >= SCRATCH_PASSES && !batch->checker;
}

static cuk_status record(cuk__batch *batch, const cuk__command *command, cuk__context context, bool *recorded) {
    cuk__record *record = &batch->record;
    if (context.id != record->context.id || cuk__record_is_full(record))
        cuk__batch_flush();
    if (cuk__record_count(record) == 0) {
        CUK__TRY(cuk__active->stream_describe(record->stream, &record->stream_info));
        record->context = context;
        if (record->stream_info.refuses_graphs)
            return CUK_OK;
    }
    if (command->kind == CUK__LAUNCH) {
        *recorded = cuk__record_launch(record, &command->as.launch);
        return CUK_OK;
    }
    cuk__location to, from;
    *recorded = can_wait(&command->as.transfer, &to, &from) && !is_scratch(batch, to) && !is_scratch(batch, from) &&
                cuk__record_transfer(record, &command->as.transfer, to, from);
    return CUK_OK;
}

/* A flush ends the capture, so that the call which follows it is not captured. Our next command starts another. */
static bool capture(cuk__batch *batch, const cuk__command *command, cuk__context context) {
    cuk__capture *capture = &batch->capture;
    cuk__location to, from;
    if (command->kind == CUK__TRANSFER && !can_wait(&command->as.transfer, &to, &from))
        return false;
    if (capture->active ? context.id != capture->context.id : !cuk__capture_begin(capture, context, command->stream))
        return false;
    if (!cuk__capture_add(capture, command))
        return false;
    if (batch->checker && command->kind == CUK__LAUNCH)
        cuk__record_launch(&batch->record, &command->as.launch);
    return true;
}

/* Another library may have forked the capture to this stream. A flush would come before it has joined again. */
static bool is_forked(const cuk__batch *batch, cuk_stream stream) {
    bool captured = false;
    return batch->capture.active && !cuk__is_built_in(stream) &&
           cuk__active->stream_is_captured(stream, &captured) == CUK_OK && captured;
}

cuk_status cuk__batch_record(const cuk__command *command, const cuk__checker *checker, bool *recorded) {
    cuk__batch *batch = cuk__open_batch;
    *recorded = false;
    if (command->stream != batch->record.stream) {
        if (!is_forked(batch, command->stream))
            cuk__batch_flush();
        return CUK_OK;
    }
    batch->commands++;
    if (batch->way == DIRECT) {
        batch->sent_directly = true;
        return CUK_OK;
    }
    if (checker != batch->checker && cuk__record_count(&batch->record) > 0)
        cuk__batch_flush();
    batch->checker = checker;

    cuk__context context;
    if (command->kind == CUK__LAUNCH)
        context = command->as.launch.kernel->context;
    else
        CUK__TRY(cuk__active->context_current(&context));
    if (batch->way == CAPTURED)
        *recorded = capture(batch, command, context);
    else
        CUK__TRY(record(batch, command, context, recorded));
    if (!*recorded)
        cuk__batch_flush();
    return CUK_OK;
}

bool cuk__batch_is_capturing(void) {
    return cuk__open_batch->capture.active;
}

const cuk__record *cuk__batch_held_back(void) {
    const cuk__record *record = &cuk__open_batch->record;
    return cuk__open_batch->way == RECORDED && cuk__record_count(record) > 0 ? record : NULL;
}

bool *cuk__batch_warned(void) {
    return &cuk__open_batch->has_warned;
}

void cuk__batch_note_wait(cuk_stream stream) {
    if (!last_pass.finished && last_pass.batch && (!stream || stream == last_pass.stream))
        last_pass.finished = cuk__nanoseconds();
}

cuk__batch *cuk__batch_create(unsigned flags) {
    cuk__batch *batch = calloc(1, sizeof *batch);
    if (batch) {
        batch->flags = flags;
        batch->cache.parallel = flags == CUK_BATCH_PARALLEL;
    }
    return batch;
}

bool cuk__batch_claim(cuk__batch *batch) {
    return cuk__compare_exchange(&batch->is_open, 0, 1);
}

bool cuk__batch_is_claimed(const cuk__batch *batch) {
    return cuk__load(&batch->is_open);
}

cuk_status cuk__batch_begin(cuk__batch *batch, cuk_stream stream) {
    bool captures = (batch->flags & CUK_BATCH_CAPTURE) != 0;
    if (captures && cuk__is_built_in(stream)) {
        cuk__store(&batch->is_open, 0);
        return cuk__fail(CUK_ERROR_INVALID,
                         "cuk_batch_begin: CUK_BATCH_CAPTURE cannot capture the default stream. Make a stream with "
                         "cuk_stream_create, and give it to the batch, the launches and the other libraries "
                         "(cublasSetStream)");
    }
    batch->record.stream = stream;
    /* A pass that has only other libraries' work must be timed too. */
    batch->commands = captures;
    batch->foreign_nodes = 0;
    batch->checker = NULL;
    /* The CPU's batches are there to show mistakes, and check mode must always hold work back. */
    batch->is_paced = cuk__active->is_gpu && !cuk__mode_on(CUK__CHECK | CUK__PROFILE);
    if (batch->is_paced &&
        cuk__pace_begin(&batch->pace, cuk__nanoseconds(), last_pass.batch == batch ? last_pass.finished : 0))
        batch->way = DIRECT;
    else
        batch->way = !captures                                                   ? RECORDED
                     : cuk__active->capture_begin && !cuk__mode_on(CUK__PROFILE) ? CAPTURED
                                                                                 : DIRECT;
    cuk__context context;
    if (batch->way == CAPTURED && cuk__active->context_current(&context) == CUK_OK)
        cuk__capture_begin(&batch->capture, context, stream);
    cuk__open_batch = batch;
    return CUK_OK;
}

void cuk__batch_end(void) {
    cuk__batch *batch = cuk__open_batch;
    if (batch->new_serial > batch->newest_serial)
        batch->scratch_passes += batch->scratch_passes < SCRATCH_PASSES;
    else if (batch->way == RECORDED)
        batch->scratch_passes = 0;
    batch->newest_serial = batch->new_serial;
    batch->passes++;
    last_pass.batch = batch;
    last_pass.stream = batch->record.stream;
    last_pass.finished = 0;
    if (batch->is_paced)
        cuk__pace_end(&batch->pace, cuk__nanoseconds(), batch->commands, batch->commands + batch->foreign_nodes);
    /* Only a forked child that has lost the GPU still has work here. */
    cuk__record_clear(&batch->record);
    batch->capture.active = false;
    cuk__open_batch = NULL;
    cuk__store(&batch->is_open, 0);
}

void cuk__batch_destroy(cuk__batch *batch) {
    cuk__cache_free(&batch->cache);
    cuk__capture_free(&batch->capture);
    cuk__record_free(&batch->record);
    free(batch);
}

cuk_batch_counters cuk__batch_counters(const cuk__batch *batch) {
    return batch->cache.counters;
}
