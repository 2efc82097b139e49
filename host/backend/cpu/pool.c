#include "backend/cpu/pool.h"

#include "backend/cpu/os/allowance.h"
#include "base/settings.h"

/* The first of a quiet job's naps may be nearly over. */
enum { NAP_MILLISECONDS = 1, QUIET_NAPS = 2 };

/* All under the pool's lock. */
static cuk__thread *workers[CUK__MAX_CPU_THREADS];
static unsigned started;
static cuk__job *jobs; /* oldest first */
static bool stopping, will_stop;
static bool watching, must_watch; /* a worker naps between looks at the quiet jobs; one should */

unsigned cuk__cpu_workers(void) {
    static uint64_t cores;
    if (cuk__the_settings.cpu_threads)
        return cuk__the_settings.cpu_threads;
    if (!cuk__load(&cores)) {
        unsigned count = cuk__core_count();
        cuk__store(&cores, count < CUK__MAX_CPU_THREADS ? count : CUK__MAX_CPU_THREADS);
    }
    return (unsigned)cuk__load(&cores);
}

/* With null, the end of the list. */
static cuk__job **link_to(const cuk__job *job) {
    cuk__job **link = &jobs;
    while (*link != job)
        link = &(*link)->next;
    return link;
}

/* It goes last. Else it could take workers from a job that has some already, and whose blocks wait for each other. */
static void end_quiet(cuk__job *job) {
    job->naps = 0;
    *link_to(job) = job->next;
    job->next = NULL;
    *link_to(NULL) = job;
    if (job->seats >= started)
        cuk__wake_all(CUK__WORK_POSTED);
    else
        for (unsigned i = 0; i < job->seats; i++)
            cuk__wake_one(CUK__WORK_POSTED);
}

static void watch(void) {
    watching = true;
    must_watch = false;
    cuk__await(CUK__WORK_POSTED, CUK__LOCK_POOL, NAP_MILLISECONDS);
    watching = false;
    for (cuk__job *job = jobs, *next; job; job = next) {
        next = job->next;
        if (job->naps && --job->naps == 0)
            end_quiet(job);
        must_watch |= job->naps != 0;
    }
}

static void work(void) {
    cuk__lock(CUK__LOCK_POOL);
    while (!stopping) {
        cuk__job *job = jobs;
        while (job && (!job->seats || job->naps))
            job = job->next;
        if (!job) {
            if (must_watch && !watching)
                watch();
            else
                cuk__await(CUK__WORK_POSTED, CUK__LOCK_POOL, 0);
            continue;
        }
        job->seats--;
        job->helpers++;
        cuk__unlock(CUK__LOCK_POOL);
        job->help(job);
        cuk__lock(CUK__LOCK_POOL);
        if (--job->helpers == 0)
            cuk__wake_all(CUK__WORK_ADVANCED);
    }
    cuk__unlock(CUK__LOCK_POOL);
}

/* So that no thread outlives the library's code, and leak checkers find none. A later launch starts them again. */
static void stop_workers(void) {
    cuk__lock(CUK__LOCK_POOL);
    will_stop = false;
    if (!jobs) {
        stopping = true;
        cuk__wake_all(CUK__WORK_POSTED);
        cuk__unlock(CUK__LOCK_POOL);
        for (unsigned i = 0; i < started; i++)
            cuk__thread_join(workers[i]);
        cuk__lock(CUK__LOCK_POOL);
        started = 0;
        stopping = false;
        cuk__wake_all(CUK__WORK_ADVANCED);
    }
    cuk__unlock(CUK__LOCK_POOL);
}

/* Lists the job, as yet quiet, with a worker for each seat of every job. */
static cuk_status enlist(cuk__job *job) {
    while (stopping)
        cuk__await(CUK__WORK_ADVANCED, CUK__LOCK_POOL, 0);
    if (!will_stop)
        cuk__before_unload(stop_workers);
    will_stop = true;
    unsigned seats = job->seats;
    for (const cuk__job *other = jobs; other; other = other->next)
        seats += other->seats + other->helpers;
    for (; started < seats && started + 1 < cuk__cpu_workers(); started++) {
        workers[started] = cuk__thread_start(work);
        if (!workers[started])
            return cuk__fail(CUK_ERROR_OUT_OF_MEMORY,
                             "no host memory or thread is available for CPU worker %u of %u: "
                             "set CUDAKERNELS_CPU_THREADS lower",
                             started + 2, cuk__cpu_workers());
        cuk__give_all_cores(workers[started]);
    }
    *link_to(NULL) = job;
    job->naps = QUIET_NAPS;
    job->is_posted = true;
    return CUK_OK;
}

cuk_status cuk__job_post(cuk__job *job, bool quietly) {
    cuk__lock(CUK__LOCK_POOL);
    cuk_status status = job->is_posted ? CUK_OK : enlist(job);
    if (job->naps && !quietly)
        end_quiet(job);
    must_watch |= job->naps != 0;
    if (job->naps && !watching)
        cuk__wake_one(CUK__WORK_POSTED);
    cuk__unlock(CUK__LOCK_POOL);
    return status;
}

void cuk__job_withdraw(cuk__job *job) {
    if (!job->is_posted)
        return;
    cuk__lock(CUK__LOCK_POOL);
    job->seats = 0;
    while (job->helpers)
        cuk__await(CUK__WORK_ADVANCED, CUK__LOCK_POOL, 0);
    *link_to(job) = job->next;
    cuk__unlock(CUK__LOCK_POOL);
}

bool cuk__job_meet(cuk__job *job) {
    cuk__lock(CUK__LOCK_POOL);
    uint64_t meeting = job->meetings;
    if (++job->arrived == job->blocks) {
        job->arrived = 0;
        job->meetings++;
        cuk__wake_all(CUK__WORK_ADVANCED);
    }
    while (job->meetings == meeting && !job->block_ended)
        cuk__await(CUK__WORK_ADVANCED, CUK__LOCK_POOL, 0);
    bool met = job->meetings != meeting;
    cuk__unlock(CUK__LOCK_POOL);
    return met;
}

void cuk__job_report(cuk__job *job, cuk_status status) {
    cuk__lock(CUK__LOCK_POOL);
    cuk__keep_first(job->failure, status);
    if (status != CUK_OK)
        cuk__store(&job->next_block, job->blocks);
    job->block_ended = true;
    cuk__wake_all(CUK__WORK_ADVANCED);
    cuk__unlock(CUK__LOCK_POOL);
}

void cuk__cpu_after_fork(void) {
    started = 0;
    jobs = NULL;
    stopping = watching = must_watch = false;
}
