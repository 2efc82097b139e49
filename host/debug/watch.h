/* In check mode, between two of this library's calls, a GPU's stream is watched for work that someone else queues on it
   while a batch is holding work back. */
#ifndef CUK_WATCH_H
#define CUK_WATCH_H

#include "os/atomic.h"

/* How many threads are watching. */
extern uint64_t cuk__watchers;

/* Starts to watch, if this thread's open batch is holding work back. */
void cuk__watch_start(void);

/* Ends this thread's watch, and any other that this thread's work would disturb. A finding goes to the batch or the
 * log. */
void cuk__watch_stop(void);

#endif
