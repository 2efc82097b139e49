/* The stream is idle when the watch starts, so if it is busy at the end, someone else has used it. Short work would be
   over by then, so a gate holds it up: a callback, on a stream that the batch's stream implicitly waits for. A stream
   capture would see the work too, but it makes correct calls fail, such as a copy on the default stream. */
#include "batch/batch.h"

/* In nanoseconds. The gate opens by itself, because a correct call may be waiting behind it. */
enum { GATE_TIME = 10000000, PROBE_TIME = 20000000 };

static uint64_t gate_opens; /* a time. Threads share it, so one may open another's gate early */
static uint64_t gates_mislead;

CUK__THREAD_LOCAL bool cuk__watching;

/* A stream of the caller's waits for the default stream, which has the gate. The default stream waits for `gated`, and
   `probe` for the default stream. */
static CUK__THREAD_LOCAL struct gate {
    cuk_stream gated, probe;
    cuk_event passed, probed;
} gate;

static void stay_closed(void *unused) {
    (void)unused;
    cuk__ignore_this_thread();
    while (cuk__nanoseconds() < cuk__load(&gate_opens))
        continue;
}

static bool is_uncaptured(cuk_stream stream) {
    bool captured = true;
    return cuk__active->stream_is_captured(stream, &captured) == CUK_OK && !captured;
}

static bool is_busy(cuk_stream stream) {
    bool done = true;
    return is_uncaptured(stream) && CUK__SEND(CUK__QUERY_STREAM, .stream = stream, .as.query.done = &done) == CUK_OK &&
           !done;
}

static cuk_status close_gate(cuk_stream stream) {
    if (cuk__is_legacy(stream)) {
        CUK__TRY(cuk__active->stream_create(&gate.gated, false, 0));
        CUK__TRY(cuk__active->stream_create(&gate.probe, false, 0));
        CUK__TRY(cuk__active->event_create(&gate.probed));
    }
    CUK__TRY(cuk__active->event_create(&gate.passed));
    cuk__store(&gate_opens, cuk__nanoseconds() + GATE_TIME);
    CUK__TRY(CUK__SEND(CUK__CALLBACK, .stream = gate.gated, .as.callback = {stay_closed, NULL}));
    return CUK__SEND(CUK__RECORD_EVENT, .stream = gate.gated, .as.event = gate.passed);
}

static void open_gate(void) {
    cuk__store(&gate_opens, 0);
    if (gate.passed) {
        CUK__SEND(CUK__SYNCHRONIZE_EVENT, .as.event = gate.passed);
        cuk__active->event_destroy(gate.passed);
    }
    if (gate.probed)
        cuk__active->event_destroy(gate.probed);
    if (gate.probe)
        CUK__SEND(CUK__DESTROY_STREAM, .stream = gate.probe);
    if (gate.gated)
        CUK__SEND(CUK__DESTROY_STREAM, .stream = gate.gated);
    gate = (struct gate){0};
}

/* A query of the default stream would count the gate itself. The probe is held up only if there is work between the
 * two. */
static bool has_work(cuk_stream stream) {
    if (!gate.probed)
        return is_busy(stream);
    uint64_t start = cuk__nanoseconds();
    cuk__store(&gate_opens, start + PROBE_TIME);
    bool waited = is_uncaptured(stream) &&
                  CUK__SEND(CUK__RECORD_EVENT, .stream = gate.probe, .as.event = gate.probed) == CUK_OK &&
                  CUK__SEND(CUK__SYNCHRONIZE_EVENT, .as.event = gate.probed) == CUK_OK &&
                  cuk__nanoseconds() - start >= PROBE_TIME;
    cuk__store(&gate_opens, cuk__nanoseconds() + GATE_TIME);
    return waited;
}

static bool start(cuk_stream stream) {
    if (!is_uncaptured(stream) || CUK__SEND(CUK__SYNCHRONIZE_STREAM, .stream = stream) != CUK_OK)
        return false;
    /* With other work before it, the gate would make the stream wait for that work. */
    if (cuk__load(&gates_mislead) || !is_uncaptured(NULL) || is_busy(NULL))
        return true;
    if (close_gate(stream) != CUK_OK) {
        open_gate();
    } else if (has_work(stream)) {
        /* These streams share one of the GPU's queues, or this driver counts the gate as the stream's own work. */
        cuk__store(&gates_mislead, 1);
        open_gate();
        return false;
    }
    return true;
}

static bool stop(cuk_stream stream) {
    bool found = has_work(stream);
    open_gate();
    return found;
}

/* So that the step disturbs neither a capture nor the caller's message. */
static bool unnoticed(bool (*step)(cuk_stream stream), cuk_stream stream) {
    cuk__message callers;
    cuk__message_save(&callers);
    cuk__turn turn;
    int mode = cuk__swap_capture_mode(CUK__RELAXED_CAPTURE);
    cuk__turn_begin(&turn, CUK__WHOLE_DEVICE, NULL, NULL);
    bool result = step(stream);
    cuk__turn_end(&turn);
    cuk__swap_capture_mode(mode);
    cuk__message_restore(&callers);
    return result;
}

/* The work that others' work on the stream would overtake. Null if there is none. */
static const cuk__record *held_back(void) {
    const cuk__record *record = cuk__pass.way == CUK__RECORDED ? &cuk__open_batch->record : NULL;
    return record && cuk__record_count(record) > 0 && cuk__context_alive(record->context) ? record : NULL;
}

void cuk__watch_start(void) {
    const cuk__record *record = held_back();
    if (cuk__active->is_gpu && record && !cuk__open_batch->has_warned)
        cuk__watching = unnoticed(start, record->stream);
}

void cuk__watch_stop(void) {
    const cuk__record *record = held_back();
    cuk__watching = false;
    if (!record) {
        gate = (struct gate){0};
        return;
    }
    bool found = unnoticed(stop, record->stream);
    cuk__open_batch->has_warned = found;
    /* Every thread may use the default stream. The names of the driver's other threads start with "cuda". */
    if (found && (!cuk__is_legacy(record->stream) || cuk__is_only_thread("cuda")))
        cuk__log("someone else (cuBLAS, CUDA or another library) queued work on the stream of an open batch without a "
                 "flush, so it runs before the launches that the batch is holding back. Call cuk_flush() before such a "
                 "call, as CUK_BATCH_EXCLUSIVE promises, or create the batch with CUK_BATCH_CAPTURE");
}
