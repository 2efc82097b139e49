/* What the CPU back end's pool needs from the operating system: threads, one lock and its two conditions. */
#ifndef CUK_THREAD_H
#define CUK_THREAD_H

#include <stdbool.h>

typedef struct cuk__thread cuk__thread;

/* It may run on any of the process's cores. Returns null if the system refuses. */
cuk__thread *cuk__thread_start(void (*run)(void));
void cuk__thread_join(cuk__thread *thread);

/* Frees the handle of a thread that a fork has left behind. */
void cuk__thread_forget(cuk__thread *thread);

/* Calls `handler` at exit or when the library is unloaded, on systems where it could then join a thread. */
void cuk__before_unload(void (*handler)(void));

typedef enum cuk__condition { CUK__WORK_POSTED, CUK__WORK_ADVANCED } cuk__condition;

void cuk__pool_lock(void);
void cuk__pool_unlock(void);
void cuk__pool_wait(cuk__condition condition);
void cuk__pool_wait_at_most(cuk__condition condition, unsigned milliseconds);
void cuk__pool_wake_one(cuk__condition condition);
void cuk__pool_wake_all(cuk__condition condition);

/* In the child of a fork: the lock is free and nothing waits. */
void cuk__pool_lock_reset(void);

#endif
