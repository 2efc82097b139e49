/* Where the core hands work to this thread's open batch. */
#ifndef CUK_BATCH_H
#define CUK_BATCH_H

#include "runtime/start.h"

typedef struct cuk__batch cuk__batch;

extern CUK__THREAD_LOCAL cuk__batch *cuk__open_batch;

/* These four need an open batch. What cannot be recorded runs at once, after a flush. */
cuk_status cuk__batch_launch(const cuk__launch *launch, cuk_stream stream);
cuk_status cuk__batch_transfer(const cuk__transfer *transfer, cuk_stream stream);

/* Submits the record. A failure is kept for cuk__batch_collect: with no batch it would not have stopped this call. */
void cuk__batch_flush(void);

/* Flushes, and reports the first failure that is kept. */
cuk_status cuk__batch_collect(void);

/* How each call starts that could disturb recorded work, or must follow it. */
static inline cuk_status cuk__start_and_flush(void) {
    CUK__TRY(cuk__start());
    if (cuk__open_batch)
        cuk__batch_flush();
    return CUK_OK;
}

/* How each call starts after which the caller may take recorded work as done. */
static inline cuk_status cuk__start_and_collect(void) {
    CUK__TRY(cuk__start());
    return cuk__open_batch ? cuk__batch_collect() : CUK_OK;
}

#endif
