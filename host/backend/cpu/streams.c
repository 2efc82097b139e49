/* Streams and events. An event's value is the time of its last record, or 0. */
#include "backend/cpu/cpu.h"
#include "base/handles.h"
#include "os/atomic.h"

cuk_status cuk__cpu_check_stream(cuk_stream stream) {
    if (cuk__is_built_in(stream) || cuk__handle_find(stream, CUK__STREAM_HANDLE))
        return CUK_OK;
    return cuk__fail(CUK_ERROR_INVALID, "the stream %p was destroyed, or never created", (void *)stream);
}

cuk_status cuk__cpu_check_event(cuk_event event) {
    if (cuk__handle_find(event, CUK__EVENT_HANDLE))
        return CUK_OK;
    return cuk__fail(CUK_ERROR_INVALID, "the event %p was destroyed, or never created", (void *)event);
}

cuk_status cuk__cpu_stream_create(cuk_stream *stream, bool non_blocking, int priority) {
    (void)non_blocking;
    (void)priority;
    *stream = (cuk_stream)cuk__handle_create(CUK__STREAM_HANDLE);
    return *stream ? CUK_OK : cuk__fail_host_memory("a stream");
}

cuk_status cuk__cpu_stream_destroy(cuk_stream stream) {
    CUK__TRY(cuk__cpu_check_stream(stream));
    cuk__handle_destroy((cuk__handle *)stream);
    return CUK_OK;
}

cuk_status cuk__cpu_stream_query(cuk_stream stream, bool *done) {
    CUK__TRY(cuk__cpu_check_stream(stream));
    *done = true;
    return CUK_OK;
}

cuk_status cuk__cpu_stream_wait(cuk_stream stream, cuk_event event) {
    CUK__TRY(cuk__cpu_check_stream(stream));
    return cuk__cpu_check_event(event);
}

cuk_status cuk__cpu_stream_callback(cuk_stream stream, void (*callback)(void *), void *user) {
    CUK__TRY(cuk__cpu_check_stream(stream));
    callback(user);
    return CUK_OK;
}

cuk_status cuk__cpu_stream_is_captured(cuk_stream stream, bool *captured) {
    *captured = false;
    return cuk__cpu_check_stream(stream);
}

cuk_status cuk__cpu_stream_describe(cuk_stream stream, cuk__stream_info *info) {
    *info = (cuk__stream_info){.id = (uintptr_t)stream};
    return cuk__cpu_check_stream(stream);
}

cuk_status cuk__cpu_event_create(cuk_event *event) {
    *event = (cuk_event)cuk__handle_create(CUK__EVENT_HANDLE);
    return *event ? CUK_OK : cuk__fail_host_memory("an event");
}

cuk_status cuk__cpu_event_destroy(cuk_event event) {
    CUK__TRY(cuk__cpu_check_event(event));
    cuk__handle_destroy((cuk__handle *)event);
    return CUK_OK;
}

static uint64_t *time_of(cuk_event event) {
    return &((cuk__handle *)event)->as.value;
}

cuk_status cuk__cpu_event_record(cuk_event event, cuk_stream stream) {
    CUK__TRY(cuk__cpu_stream_wait(stream, event));
    cuk__store(time_of(event), cuk__nanoseconds());
    return CUK_OK;
}

cuk_status cuk__cpu_event_query(cuk_event event, bool *done) {
    CUK__TRY(cuk__cpu_check_event(event));
    *done = true;
    return CUK_OK;
}

cuk_status cuk__cpu_event_elapsed(cuk_event start, cuk_event end, float *milliseconds) {
    CUK__TRY(cuk__cpu_check_event(start));
    CUK__TRY(cuk__cpu_check_event(end));
    uint64_t started = cuk__load(time_of(start)), ended = cuk__load(time_of(end));
    if (!started || !ended)
        return cuk__fail(CUK_ERROR_INVALID, "cuk_event_elapsed: the event `%s` was never recorded",
                         started ? "end" : "start");
    *milliseconds = (float)((double)(int64_t)(ended - started) * 1e-6);
    return CUK_OK;
}
