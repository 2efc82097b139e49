/* A batch, and the one that this thread has open. */
#ifndef CUK_BATCH_H
#define CUK_BATCH_H

#include "runtime/start.h"

typedef struct cuk__batch cuk__batch;

extern CUK__THREAD_LOCAL cuk__batch *cuk__open_batch;

/* Null if there is no memory. */
cuk__batch *cuk__batch_create(unsigned flags);

/* A thread claims a batch before it begins or destroys it. False if it is claimed already. */
bool cuk__batch_claim(cuk__batch *batch);
bool cuk__batch_is_claimed(const cuk__batch *batch);

void cuk__batch_begin(cuk__batch *batch, cuk_stream stream);
void cuk__batch_destroy(cuk__batch *batch);
cuk_batch_counters cuk__batch_counters(const cuk__batch *batch);

/* The rest need an open batch. */

/* Keeps a launch, or a transfer that does not block, for later, if it can. */
cuk_status cuk__batch_record(const cuk__command *command, bool *recorded);

/* Submits the record. A failure is kept for cuk__batch_collect: with no batch it would not have stopped this call. */
void cuk__batch_flush(void);

/* Flushes, and reports the first failure that is kept. */
cuk_status cuk__batch_collect(void);

/* Collects, and gives up the claim. */
cuk_status cuk__batch_end(void);

#endif
