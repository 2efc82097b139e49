/* Streams and events. */
#include "api/submit.h"

cuk_status cuk_stream_create(cuk_stream *stream) {
    CUK__REQUIRE(stream);
    return cuk_stream_create_with(stream, 0, 0);
}

cuk_status cuk_stream_create_with(cuk_stream *stream, unsigned flags, int priority) {
    CUK__REQUIRE(stream);
    *stream = NULL;
    if (flags & ~(unsigned)CUK_STREAM_NON_BLOCKING)
        return cuk__fail(CUK_ERROR_INVALID, "%s: `flags` is %#x; it may be 0 or CUK_STREAM_NON_BLOCKING", __func__,
                         flags);
    CUK__TRY(cuk__start());
    return cuk__active->stream_create(stream, flags != 0, priority);
}

cuk_status cuk_stream_destroy(cuk_stream stream) {
    if (!stream)
        return CUK_OK;
    if (cuk__is_built_in(stream))
        return cuk__fail(CUK_ERROR_INVALID, "%s: a default stream cannot be destroyed", __func__);
    return cuk__submit(&(cuk__command){.kind = CUK__DESTROY_STREAM, .stream = stream});
}

cuk_status cuk_stream_synchronize(cuk_stream stream) {
    return cuk__submit(&(cuk__command){.kind = CUK__SYNCHRONIZE_STREAM, .stream = stream});
}

cuk_status cuk_stream_query(cuk_stream stream, bool *done) {
    CUK__REQUIRE(done);
    *done = false;
    return cuk__submit(&(cuk__command){.kind = CUK__QUERY_STREAM, .stream = stream, .as.query.done = done});
}

cuk_status cuk_stream_wait(cuk_stream stream, cuk_event event) {
    CUK__REQUIRE(event);
    return cuk__submit(&(cuk__command){.kind = CUK__WAIT_FOR_EVENT, .stream = stream, .as.event = event});
}

cuk_status cuk_stream_callback(cuk_stream stream, void (*callback)(void *user), void *user) {
    CUK__REQUIRE(callback);
    return cuk__submit(&(cuk__command){.kind = CUK__CALLBACK, .stream = stream, .as.callback = {callback, user}});
}

cuk_status cuk_event_create(cuk_event *event) {
    CUK__REQUIRE(event);
    *event = NULL;
    CUK__TRY(cuk__start());
    return cuk__active->event_create(event);
}

cuk_status cuk_event_destroy(cuk_event event) {
    if (!event)
        return CUK_OK;
    CUK__TRY(cuk__start());
    return cuk__active->event_destroy(event);
}

cuk_status cuk_event_record(cuk_event event, cuk_stream stream) {
    CUK__REQUIRE(event);
    return cuk__submit(&(cuk__command){.kind = CUK__RECORD_EVENT, .stream = stream, .as.event = event});
}

cuk_status cuk_event_synchronize(cuk_event event) {
    CUK__REQUIRE(event);
    return cuk__submit(&(cuk__command){.kind = CUK__SYNCHRONIZE_EVENT, .as.event = event});
}

cuk_status cuk_event_query(cuk_event event, bool *done) {
    CUK__REQUIRE(event);
    CUK__REQUIRE(done);
    *done = false;
    return cuk__submit(&(cuk__command){.kind = CUK__QUERY_EVENT, .as.query = {event, done}});
}

cuk_status cuk_event_elapsed(cuk_event start, cuk_event end, float *milliseconds) {
    CUK__REQUIRE(start);
    CUK__REQUIRE(end);
    CUK__REQUIRE(milliseconds);
    return cuk__submit(&(cuk__command){.kind = CUK__TIME_EVENTS, .as.timing = {start, end, milliseconds}});
}
