#include "api/submit.h"

#include "debug/debug.h"

/* What a command means for this thread's open batch. */
typedef enum policy {
    FLUSH,   /* it must follow the recorded work, or could disturb it */
    COLLECT, /* likewise, and the caller may then take that work as done, so it reports that work's failure */
    RECORD,  /* it can wait in the record */
    BYPASS   /* it cannot affect the recorded work */
} policy;

/* All zero is right for any command that uses one stream. */
typedef struct traits {
    policy policy;
    cuk__reach reach; /* which of other threads' captures it must not meet */
    bool waits;       /* for its stream or its device */
    bool frees;       /* memory or a stream */
} traits;

/* A free waits for any work that may use the memory. */
static const traits traits_by_kind[CUK__COMMAND_KINDS] = {
    [CUK__LAUNCH] = {.policy = RECORD},
    [CUK__TRANSFER] = {.policy = RECORD},
    [CUK__ALLOCATE] = {.policy = BYPASS, .reach = CUK__NO_STREAM},
    [CUK__FREE] = {.reach = CUK__WHOLE_DEVICE, .frees = true},
    [CUK__FREE_ASYNC] = {.frees = true},
    [CUK__PIN] = {.reach = CUK__NO_STREAM},
    [CUK__UNPIN] = {.reach = CUK__WHOLE_DEVICE, .frees = true},
    [CUK__DESTROY_STREAM] = {.frees = true},
    [CUK__SELECT_DEVICE] = {.reach = CUK__NO_STREAM},
    [CUK__FLUSH] = {.reach = CUK__NO_STREAM},
    [CUK__COLLECT] = {.policy = COLLECT, .reach = CUK__NO_STREAM},
    [CUK__SYNCHRONIZE_DEVICE] = {.policy = COLLECT, .reach = CUK__WHOLE_DEVICE, .waits = true},
    [CUK__SYNCHRONIZE_STREAM] = {.policy = COLLECT, .waits = true},
    [CUK__SYNCHRONIZE_EVENT] = {.policy = COLLECT, .reach = CUK__NO_STREAM},
    [CUK__QUERY_STREAM] = {.policy = COLLECT},
    [CUK__QUERY_EVENT] = {.policy = COLLECT, .reach = CUK__NO_STREAM},
    [CUK__TIME_EVENTS] = {.policy = COLLECT, .reach = CUK__NO_STREAM},
};

static inline traits traits_of(const cuk__command *command, bool checking) {
    /* The profile times each launch by itself, as check mode does when it runs a record. */
    if (command->kind == CUK__LAUNCH && cuk__mode_on(CUK__PROFILE) && !checking)
        return (traits){.policy = FLUSH};
    if (command->kind == CUK__TRANSFER && command->blocks)
        return traits_by_kind[CUK__SYNCHRONIZE_STREAM];
    /* A capture would turn it into a node, whose memory does not exist yet. Check mode fills what it allocates. */
    if (command->kind == CUK__ALLOCATE && (command->as.allocation.kind == CUK__STREAM_ORDERED || checking))
        return (traits){.policy = cuk__pass.captured ? FLUSH : BYPASS};
    return traits_by_kind[command->kind];
}

/* A call that takes long may still be going on when another thread first captures. */
static cuk_status send_in_turn(const cuk__command *command, traits it, bool checking) {
    cuk__turn turn;
    if (cuk__others_capture() || it.waits || it.reach == CUK__WHOLE_DEVICE || cuk__mode_on(CUK__CHECK | CUK__PROFILE))
        cuk__turn_begin(&turn, it.reach, command->stream, command->kind == CUK__FREE ? command->as.pointer : NULL);
    if (it.frees)
        cuk__fetch_add(&cuk__frees, 1);
    cuk_status status = cuk__send_watched(command, checking);
    cuk__turn_end(&turn);
    if (it.waits && status == CUK_OK && !checking)
        cuk__batch_note_wait(command->stream);
    return status;
}

static inline cuk_status route(const cuk__command *command, bool checking) {
    const traits it = traits_of(command, checking);
    bool recorded = false;
    switch (cuk__open_batch ? it.policy : BYPASS) {
    case RECORD:
        CUK__TRY(cuk__batch_record(command, checking, &recorded));
        break;
    case COLLECT:
        CUK__TRY(cuk__batch_collect());
        break;
    case FLUSH:
        cuk__batch_flush();
        break;
    case BYPASS:
        /* The batch's own capture forbids every allocation, to catch other libraries' frees. */
        if (cuk__pass.captured)
            return cuk__send_relaxed(cuk__active->send, command);
        break;
    }
    return recorded ? CUK_OK : send_in_turn(command, it, checking);
}

cuk_status cuk__submit(const cuk__command *command) {
    CUK__TRY(cuk__start());
    if (cuk__watching)
        cuk__watch_stop();
    if (!cuk__mode_on(CUK__CHECK))
        return route(command, false);
    cuk_status status = cuk__check_command(command);
    if (status == CUK_OK)
        status = route(command, true);
    cuk__watch_start();
    return status;
}
