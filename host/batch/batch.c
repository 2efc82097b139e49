/* A batch's life, and which work it holds back. */
#include "batch/batch.h"

#include "base/settings.h"

enum { SCRATCH_PASSES = 4 };

CUK__THREAD_LOCAL cuk__batch *cuk__open_batch;
CUK__THREAD_LOCAL cuk__open_pass cuk__pass;

uint64_t cuk__frees;

/* The pass that this thread ended last. Once the host has waited for it, what the program does next is not its cost. */
static CUK__THREAD_LOCAL struct {
    const cuk__batch *batch; /* only compared, since it may have been destroyed */
    cuk_stream stream;
    uint64_t finished;
} last_pass;

static cuk_status submit_record(cuk__batch *batch) {
    cuk__turn turn;
    cuk__short_turn_begin(&turn, batch->record.stream);
    cuk_status status =
        batch->is_checked ? cuk__check_record(batch) : cuk__cache_submit(&batch->cache, &batch->record, &batch->whole);
    cuk__turn_end(&turn);
    return status;
}

/* The caller may have changed device, with CUDA's own calls, since the work was recorded. */
static cuk_status in_context(cuk__batch *batch, cuk_status (*submit)(cuk__batch *batch)) {
    cuk__context context = batch->record.context, current;
    CUK__TRY(cuk__active->context_current(&current));
    if (current.id == context.id)
        return submit(batch);
    if (!cuk__context_alive(context))
        return cuk__fail(CUK_ERROR_CONTEXT_LOST,
                         "the context of a batch's recorded work was reset or destroyed before it was submitted. Call "
                         "cuk_batch_flush first");
    CUK__TRY(cuk__active->context_select(context));
    cuk_status status = submit(batch);
    CUK__TRY(cuk__active->context_select(current));
    return status;
}

static void submit_held_work(cuk__batch *batch) {
    bool captured = cuk__pass.captured != NULL;
    cuk__message callers;
    cuk__message_save(&callers);
    cuk__pass.captured = NULL;
    cuk_range_push("cudakernels batch");
    cuk_status status = in_context(batch, captured ? cuk__capture_submit : submit_record);
    cuk_range_pop();
    cuk__turn_end(&batch->turn);
    cuk__keep_first(&batch->failure, status);
    cuk__message_restore(&callers);
    cuk__record_clear(&batch->record);
    if (status != CUK_OK)
        batch->whole = NULL;
    if (status != CUK_OK && captured) {
        batch->is_warm = false;
        cuk__pass.way = CUK__DIRECT;
    }
}

void cuk__batch_flush(void) {
    cuk__batch *batch = cuk__open_batch;
    if (cuk__pass.captured || cuk__record_count(&batch->record) > 0)
        submit_held_work(batch);
    else
        batch->cache.counters.direct += cuk__pass.sent > 0;
    batch->commands += cuk__pass.sent;
    cuk__pass.sent = 0;
    /* Every pass ends with a flush. After an earlier one, anyone may have sent work that the batch has not seen. */
    if (batch->flushes++ > 0)
        batch->whole = NULL;
}

cuk_status cuk__batch_collect(void) {
    cuk__batch_flush();
    cuk_status status = cuk__report_first(&cuk__open_batch->failure);
    cuk__open_batch->failure.status = CUK_OK;
    return status;
}

/* A transfer that does not fit must fail at its own call. */
static bool can_wait(const cuk__transfer *transfer, cuk__location *to, cuk__location *from) {
    *to = cuk__active->locate(transfer->to);
    *from = transfer->from ? cuk__active->locate(transfer->from) : (cuk__location){.kind = CUK__DEVICE};
    return !cuk__is_host_copy(to->kind, from->kind) && cuk__fits(*to, transfer->to, cuk__to_span(transfer)) &&
           cuk__fits(*from, transfer->from, cuk__from_span(transfer));
}

/* A transfer ties its graph to one allocation. So where each pass allocates anew, that transfer stays out of the graph.
 */
static bool is_scratch(cuk__batch *batch, cuk__location location) {
    if (location.kind != CUK__STREAM_ORDERED || location.serial <= batch->newest_serial)
        return false;
    batch->new_serial = location.serial > batch->new_serial ? location.serial : batch->new_serial;
    return batch->scratch_passes >= SCRATCH_PASSES && !batch->is_checked;
}

static cuk_status record(cuk__batch *batch, const cuk__command *command, cuk__context context, bool *recorded) {
    cuk__record *record = &batch->record;
    if (cuk__record_count(record) > 0 && (context.id != record->context.id || cuk__record_is_full(record)))
        cuk__batch_flush();
    if (cuk__record_count(record) == 0) {
        CUK__TRY(cuk__describe_in_turn(record->stream, &record->stream_info));
        record->context = context;
        if (record->stream_info.is_captured || record->stream_info.in_other_context)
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

cuk_status cuk__batch_record(const cuk__command *command, bool checking, bool *recorded) {
    cuk__batch *batch = cuk__open_batch;
    *recorded = false;
    if (command->stream != batch->record.stream) {
        /* A flush would come before a forked stream has joined the capture again. */
        if (!cuk__pass.captured || !cuk__capture_includes(command->stream))
            cuk__batch_flush();
        return CUK_OK;
    }
    if (checking != batch->is_checked && cuk__record_count(&batch->record) > 0)
        cuk__batch_flush();
    if (cuk__pass.way == CUK__DIRECT) {
        cuk__pass.sent++;
        return CUK_OK;
    }
    batch->commands++;
    batch->is_checked = checking;

    cuk__context context;
    if (command->kind == CUK__LAUNCH)
        context = command->as.launch.kernel->context;
    else
        CUK__TRY(cuk__active->context_current(&context));
    cuk__location to, from;
    if (cuk__pass.way == CUK__CAPTURED)
        *recorded = (command->kind == CUK__LAUNCH || can_wait(&command->as.transfer, &to, &from)) &&
                    cuk__capture_add(batch, command, context);
    else
        CUK__TRY(record(batch, command, context, recorded));
    if (!*recorded)
        cuk__batch_flush();
    return CUK_OK;
}

void cuk__batch_note_wait(cuk_stream stream) {
    if (!last_pass.finished && last_pass.batch && (!stream || stream == last_pass.stream))
        last_pass.finished = cuk__nanoseconds();
}

/* It never goes by the clock, since NCCL's ranks must agree. Libraries allocate at their first call, which a capture
   forbids, so a pass is captured only after one that worked. */
static cuk__way choose_captured_way(cuk__batch *batch) {
    bool was_warm = batch->is_warm;
    batch->is_warm = true;
    if (!cuk__active->capture_begin)
        return CUK__DIRECT;
    cuk__expect_captures();
    return was_warm && !cuk__mode_on(CUK__PROFILE) ? CUK__CAPTURED : CUK__DIRECT;
}

static cuk__way choose_recorded_way(cuk__batch *batch) {
    /* The CPU's batches are there to show mistakes, and check mode must always hold work back. */
    batch->is_paced = cuk__active->is_gpu && !batch->wants_replays && !cuk__mode_on(CUK__CHECK | CUK__PROFILE);
    uint64_t finished = last_pass.batch == batch ? last_pass.finished : 0;
    return batch->is_paced && cuk__pace_begin(&batch->pace, cuk__nanoseconds(), finished) ? CUK__DIRECT : CUK__RECORDED;
}

cuk_status cuk__batch_begin(cuk__batch *batch, cuk_stream stream) {
    static uint64_t suggested;
    bool captures = (batch->flags & CUK_BATCH_CAPTURE) != 0;
    if (captures && cuk__is_legacy(stream))
        return cuk__fail(CUK_ERROR_INVALID,
                         "cuk_batch_begin: CUK_BATCH_CAPTURE cannot capture the legacy default stream. Give the batch, "
                         "the launches and the other libraries (cublasSetStream) a stream from cuk_stream_create, or "
                         "cudaStreamPerThread");
    if (!batch->flags && cuk__first_time(&suggested))
        cuk__log("a batch with flags 0 sends its work directly. For a graph, create it with CUK_BATCH_CAPTURE, or with "
                 "CUK_BATCH_EXCLUSIVE if only this library queues work in a pass");
    batch->record.stream = stream;
    batch->commands = cuk__pass.sent = 0;
    batch->frees_before = cuk__load(&cuk__frees);
    batch->whole = NULL;
    batch->is_checked = false;
    cuk__pass.way = captures ? choose_captured_way(batch) : batch->flags ? choose_recorded_way(batch) : CUK__DIRECT;
    cuk__context context;
    bool is_late = cuk__pass.way == CUK__CAPTURED &&
                   (cuk__active->context_current(&context) != CUK_OK || !cuk__capture_begin(batch, context));
    /* If a later command starts a capture, that will not hold the whole pass. */
    batch->flushes = is_late;
    cuk__open_batch = batch;
    return CUK_OK;
}

void cuk__batch_end(void) {
    cuk__batch *batch = cuk__open_batch;
    if (batch->new_serial > batch->newest_serial)
        batch->scratch_passes += batch->scratch_passes < SCRATCH_PASSES;
    else if (cuk__pass.way == CUK__RECORDED)
        batch->scratch_passes = 0;
    batch->newest_serial = batch->new_serial;
    batch->passes++;
    last_pass.batch = batch;
    last_pass.stream = batch->record.stream;
    last_pass.finished = 0;
    if (batch->is_paced)
        cuk__pace_end(&batch->pace, cuk__nanoseconds(), batch->commands);
    /* Only a forked child that has lost the GPU still has work here. */
    cuk__record_clear(&batch->record);
    cuk__open_batch = NULL;
    cuk__pass = (cuk__open_pass){0};
}

static cuk_status replay(const cuk__batch *batch, bool *replayed) {
    /* Check mode and the profile must see each launch. */
    if (!batch->whole || batch->frees_before != cuk__load(&cuk__frees) || cuk__mode_on(CUK__CHECK | CUK__PROFILE))
        return CUK_OK;
    cuk__context context;
    bool captured = false;
    CUK__TRY(cuk__active->context_current(&context));
    if (context.id != batch->whole->record.context.id)
        return CUK_OK;
    CUK__TRY(cuk__active->stream_is_captured(batch->record.stream, &captured));
    if (captured)
        return CUK_OK;
    CUK__TRY(cuk__cached_launch(batch->whole));
    *replayed = true;
    return CUK_OK;
}

cuk_status cuk__batch_replay(cuk__batch *batch, bool *replayed) {
    cuk__turn turn;
    batch->wants_replays = true;
    cuk__short_turn_begin(&turn, batch->record.stream);
    cuk_status status = replay(batch, replayed);
    cuk__turn_end(&turn);
    if (status != CUK_OK)
        batch->whole = NULL;
    batch->cache.counters.replayed += *replayed;
    return status;
}
