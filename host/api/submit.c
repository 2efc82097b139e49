#include "api/submit.h"

#include "base/settings.h"
#include "batch/batch.h"
#include "debug/debug.h"
#include "debug/guards.h"
#include "runtime/send.h"

/* What a command means for this thread's open batch. */
typedef enum policy {
    FLUSH,   /* it must follow the recorded work, or could disturb it */
    COLLECT, /* likewise, and the caller may then take that work as done, so it reports that work's failure */
    RECORD,  /* it can wait in the record */
    BYPASS   /* it cannot affect the recorded work */
} policy;

/* A kind that is not named here flushes, which is always right. */
static policy policy_of(const cuk__command *command) {
    switch (command->kind) {
    case CUK__LAUNCH:
        return cuk__mode_on(CUK__CHECK | CUK__PROFILE) ? FLUSH : RECORD;
    case CUK__TRANSFER:
        return command->blocks ? COLLECT : cuk__mode_on(CUK__CHECK) ? FLUSH : RECORD;
    case CUK__ALLOCATE:
        return BYPASS;
    case CUK__SYNCHRONIZE_DEVICE:
    case CUK__SYNCHRONIZE_STREAM:
    case CUK__SYNCHRONIZE_EVENT:
    case CUK__QUERY_STREAM:
    case CUK__QUERY_EVENT:
    case CUK__TIME_EVENTS:
        return COLLECT;
    default:
        return FLUSH;
    }
}

static cuk_status send_watched(const cuk__command *command) {
    switch (command->kind) {
    case CUK__LAUNCH:
        if (cuk__mode_on(CUK__CHECK | CUK__PROFILE))
            return cuk__watched_launch(&command->as.launch, command->stream);
        break;
    case CUK__ALLOCATE:
        if (cuk__mode_on(CUK__CHECK))
            return cuk__guarded_allocate(command->as.allocation.pointer, command->as.allocation.bytes,
                                         command->as.allocation.kind, command->stream);
        break;
    case CUK__FREE:
    case CUK__FREE_ASYNC:
        if (cuk__has_guarded())
            return cuk__guarded_release(command->as.pointer, command->kind == CUK__FREE_ASYNC, command->stream);
        break;
    default:
        break;
    }
    return cuk__send(command);
}

cuk_status cuk__submit(const cuk__command *command) {
    CUK__TRY(cuk__start());
    if (command->kind == CUK__TRANSFER && cuk__mode_on(CUK__CHECK))
        CUK__TRY(cuk__check_transfer(command->function, &command->as.transfer, command->stream));
    policy chosen = cuk__open_batch ? policy_of(command) : BYPASS;
    if (chosen == RECORD) {
        bool recorded = false;
        CUK__TRY(cuk__batch_record(command, &recorded));
        if (recorded)
            return CUK_OK;
    }
    if (chosen == COLLECT)
        CUK__TRY(cuk__batch_collect());
    else if (chosen != BYPASS)
        cuk__batch_flush();
    return send_watched(command);
}
