#ifndef CUK_SUBMIT_H
#define CUK_SUBMIT_H

#include "base/settings.h"
#include "batch/batch.h"

/* The one way from a public function to a device. It starts a back end, and decides whether the command is checked,
   recorded in this thread's batch, or sent after a flush. */
cuk_status cuk__submit(const cuk__command *command);

/* Whether cuk__submit would only hand a launch to the back end, and count it in cuk__pass. */
static inline bool cuk__is_way_clear(const cuk__loaded *kernel, cuk_stream stream) {
    if (!CUK__LIKELY(!cuk__mode_on(CUK__CHECK | CUK__PROFILE)))
        return false;
    return CUK__LIKELY(cuk__pass.way == CUK__DIRECT)
               ? !cuk__others_capture()
               : stream && stream == cuk__pass.captured && kernel->context.id == cuk__pass.context;
}

#endif
