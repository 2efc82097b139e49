/* The comings and goings of the program's own threads. */
#ifndef CUK_PRESENCE_H
#define CUK_PRESENCE_H

#include <stdbool.h>

/* Has this thread call `handler(value)` as it exits. A null `value` cancels that. There is one such handler. */
void cuk__on_thread_exit(void (*handler)(void *value), void *value);

/* Leaves this thread out of the count below, in place of the last thread that called this. */
void cuk__ignore_this_thread(void);

/* Whether the process has at most one thread whose name does not start with `ignored`. False if the system cannot say.
 */
bool cuk__is_only_thread(const char *ignored);

#endif
