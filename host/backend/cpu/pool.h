/* The worker threads. They start when a job first wants them, and sleep between jobs. */
#ifndef CUK_CPU_POOL_H
#define CUK_CPU_POOL_H

#include "backend/backend.h"
#include "base/error.h"

/* How many threads run blocks at once, the launching one included. Starts none. */
unsigned cuk__cpu_workers(void);

void cuk__cpu_after_fork(void);

/* A launch, as the host threads that run its blocks share it. */
typedef struct cuk__job cuk__job;
struct cuk__job {
    const cuk__launch *launch;
    uint64_t blocks, chunk; /* in all; taken at a time */
    uint64_t next_block;    /* atomic */
    uint64_t nanoseconds;   /* atomic: of every thread together */
    void (*help)(cuk__job *job);
    bool is_posted; /* only the launching thread uses it */

    /* The rest is under the pool's lock. */
    unsigned seats, helpers; /* workers still wanted; workers in `help` */
    unsigned naps;           /* how many more of the watching worker's it stays quiet for */
    cuk__job *next;

    unsigned arrived; /* blocks at the grid's barrier */
    uint64_t meetings;
    bool block_ended;

    cuk__first_failure *failure;
};

/* Has up to `job->seats` workers call `job->help`, starting them if need be. Earlier jobs are served first, so every
   seat is taken in the end. `quietly`, they come only if the job is still there after a millisecond or two, or is
   posted again. One worker keeps watch while such jobs keep coming, so posting them usually wakes nobody. */
cuk_status cuk__job_post(cuk__job *job, bool quietly);

/* Wants no more workers, and waits for those that came. */
void cuk__job_withdraw(cuk__job *job);

/* The grid's barrier. Returns false if a block has ended, and so can never come. */
bool cuk__job_meet(cuk__job *job);

/* After a block of a cooperative launch, and after any failure, whose message is this thread's. */
void cuk__job_report(cuk__job *job, cuk_status status);

#endif
