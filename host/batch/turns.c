#include "batch/turns.h"

enum { SEVERAL_THREADS = 1 };

CUK__THREAD_LOCAL cuk__turn *cuk__own_turn;
uint64_t cuk__capturing_thread;

/* Those that are going on and those that wait, the earliest first. Under CUK__LOCK_TURNS. */
static cuk__turn *turns;

void cuk__expect_captures(void) {
    if (!cuk__load(&cuk__capturing_thread))
        cuk__compare_exchange(&cuk__capturing_thread, 0, (uintptr_t)&cuk__own_turn);
    if (cuk__others_capture())
        cuk__store(&cuk__capturing_thread, SEVERAL_THREADS);
}

static bool disturbs(const cuk__turn *call, const cuk__turn *capture) {
    if (capture->reach < CUK__BLOCKING_CAPTURE)
        return false;
    if (call->reach == CUK__WHOLE_DEVICE)
        return call->device == capture->device;
    if (cuk__is_legacy(call->stream))
        return call->device == capture->device && capture->reach == CUK__BLOCKING_CAPTURE;
    /* cudaStreamPerThread is another stream on each thread. */
    return call->stream == capture->stream && !cuk__is_built_in(call->stream);
}

static bool must_wait(const cuk__turn *turn) {
    for (const cuk__turn *earlier = turns; earlier != turn; earlier = earlier->next)
        if (disturbs(turn, earlier) || disturbs(earlier, turn))
            return true;
    return false;
}

static cuk__turn **link_to(const cuk__turn *turn) {
    cuk__turn **link = &turns;
    while (*link != turn)
        link = &(*link)->next;
    return link;
}

/* If there is none, the call that follows will say so. */
static int device_of(const void *freed) {
    cuk__location location = freed && cuk__others_capture() ? cuk__active->locate(freed) : (cuk__location){0};
    if (location.kind == CUK__DEVICE || location.kind == CUK__STREAM_ORDERED)
        return location.device;
    cuk__message callers;
    cuk__message_save(&callers);
    if (cuk__active->device_current(&location.device) != CUK_OK)
        cuk__message_restore(&callers);
    return location.device;
}

void cuk__turn_begin(cuk__turn *turn, cuk__reach reach, cuk_stream stream, const void *freed) {
    if (reach == CUK__NO_STREAM || cuk__own_turn || !cuk__active->capture_begin)
        return;
    *turn = (cuk__turn){reach, stream, device_of(freed), NULL};
    cuk__lock(CUK__LOCK_TURNS);
    *link_to(NULL) = cuk__own_turn = turn;
    while (must_wait(turn))
        cuk__await(CUK__TURN_ENDED, CUK__LOCK_TURNS, 0);
    cuk__unlock(CUK__LOCK_TURNS);
}

void cuk__turn_end(cuk__turn *turn) {
    if (turn != cuk__own_turn)
        return;
    cuk__own_turn = NULL;
    cuk__lock(CUK__LOCK_TURNS);
    *link_to(turn) = turn->next;
    if (turn->next)
        cuk__wake_all(CUK__TURN_ENDED);
    cuk__unlock(CUK__LOCK_TURNS);
}

cuk_status cuk__describe_in_turn(cuk_stream stream, cuk__stream_info *info) {
    cuk__turn turn;
    cuk__short_turn_begin(&turn, stream);
    *info = (cuk__stream_info){.id = (uintptr_t)stream};
    cuk_status status = cuk__active->stream_is_captured(stream, &info->is_captured);
    if (status == CUK_OK && !info->is_captured && cuk__active->stream_describe)
        status = cuk__active->stream_describe(stream, info);
    cuk__turn_end(&turn);
    return status;
}
