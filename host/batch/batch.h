/* Where the core hands work to this thread's open batch. */
#ifndef CUK_BATCH_H
#define CUK_BATCH_H

#include "core/start.h"

typedef struct cuk__batch cuk__batch;

extern CUK__THREAD_LOCAL cuk__batch *cuk__open_batch;

/* These three need an open batch. What cannot be recorded runs at once, after a flush. */
cuk_status cuk__batch_launch(const cuk__launch *launch, cuk_stream stream);
cuk_status cuk__batch_transfer(const cuk__transfer *transfer, cuk_stream stream);
cuk_status cuk__batch_flush(void);

/* How each call starts that could observe or disturb recorded work. */
static inline cuk_status cuk__start_and_flush(void) {
    CUK__TRY(cuk__start());
    return cuk__open_batch ? cuk__batch_flush() : CUK_OK;
}

#endif
