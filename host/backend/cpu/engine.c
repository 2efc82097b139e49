/* Shares a launch's blocks out among the launching thread and the pool. */
#include "backend/cpu/cpu.h"
#include "backend/cpu/executor.h"

#include <stdlib.h>
#include <string.h>

/* Waking a worker costs about this much, so a launch that is over sooner is better run alone. */
enum { QUICK_NANOSECONDS = 20000 };

/* Enough chunks that workers finish together, and none so long that a fault elsewhere goes unnoticed. */
enum { CHUNKS_A_WORKER = 32, MOST_BLOCKS_A_CHUNK = 256 };

/* ThreadSanitizer spends nearly a megabyte on each fiber, and allows some 8000. Two workers can still race. */
enum { WORKERS_UNDER_TSAN = 2, RESIDENT_FIBERS_UNDER_TSAN = 4096 };

enum { REMEMBERED_KERNELS = 13 };

/* As many as have ever run at once. The list only grows, so it needs no lock, and a host thread may end unannounced. */
static void *executors;

static CUK__THREAD_LOCAL cuk__executor *last_executor;

/* The kernels whose last launch from this thread was quick, by a hash of their address. */
static CUK__THREAD_LOCAL const void *quick_kernels[REMEMBERED_KERNELS];

cuk_status cuk__cpu_load(cuk__loaded *loaded) {
    if (!cuk__is_kernel(loaded->row)) {
        loaded->address = (void *)loaded->code->symbol;
        return cuk__cpu_add_variable(loaded->address, loaded->layouts[0].size);
    }
    const unsigned bound = ((const cuk__cpu_kernel *)loaded->code->symbol)->max_threads;
    loaded->function = loaded->code->symbol;
    loaded->resources.max_threads = bound && bound < CUK__CPU_MAX_THREADS ? bound : CUK__CPU_MAX_THREADS;
    loaded->resources.max_shmem = CUK__CPU_MAX_SHMEM;
    loaded->multiprocessors = cuk__cpu_workers();
    loaded->can_cooperate = true;
    return CUK_OK;
}

/* Shared memory is an executor's own, so a worker holds one block. */
cuk_status cuk__cpu_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks) {
    *blocks = threads <= CUK__CPU_MAX_THREADS && shmem <= kernel->resources.max_shmem;
    return CUK_OK;
}

static bool try_to_claim(cuk__executor *executor) {
    return cuk__compare_exchange(&executor->claimed, false, true);
}

static cuk__executor *claim_executor(void) {
    if (last_executor && try_to_claim(last_executor))
        return last_executor;
    for (cuk__executor *executor = cuk__load_pointer(&executors); executor; executor = executor->next)
        if (try_to_claim(executor))
            return executor;

    cuk__executor *executor = calloc(1, sizeof *executor);
    if (!executor)
        return NULL;
    executor->claimed = true;
    cuk__lock(CUK__LOCK_POOL);
    executor->next = executors;
    cuk__store_pointer(&executors, executor);
    cuk__unlock(CUK__LOCK_POOL);
    return executor;
}

static void give_back(cuk__executor *executor) {
    cuk__store(&executor->claimed, false);
}

/* Makes `last_executor` ready for the job's blocks. */
static cuk_status begin(cuk__job *job) {
    cuk__executor *executor = claim_executor();
    if (!executor)
        return cuk__fail_host_memory("a CPU worker");
    last_executor = executor;
    cuk_status status = cuk__executor_begin(executor, job);
    if (status != CUK_OK)
        give_back(executor);
    return status;
}

/* For a failure that leaves the grid to the other workers. */
static void log_absence(void) {
    static uint64_t logged;
    if (cuk__compare_exchange(&logged, false, true))
        cuk__log("%s. Launches continue with fewer than %u CPU workers, so blocks that wait for each other may hang: "
                 "set CUDAKERNELS_CPU_THREADS lower, or raise the memory limit",
                 cuk_last_error(), cuk__cpu_workers());
}

/* The occupancy promises that so many blocks run at once, so they may wait for each other. */
static bool is_resident(const cuk__job *job) {
    return job->blocks <= cuk__cpu_workers();
}

/* In rising order, so that a block which waits for an earlier one's result gets it. A thread that starts `alone` looks
   at the clock each time that it has run twice as many, and calls for help once the launch proves slow. It takes
   resident blocks singly, since a worker may have to run the next. */
static cuk_status take_chunks(cuk__executor *executor, cuk__job *job, bool alone) {
    /* A cooperative launch needs every worker, so no block starts until they all have their memory. */
    if (job->launch->attributes.cooperative && !cuk__job_meet(job))
        return CUK_OK;
    const uint64_t start = cuk__nanoseconds();
    for (uint64_t done = 0;;) {
        const uint64_t count = alone && !is_resident(job) ? done + 1 : job->chunk;
        const uint64_t first = cuk__fetch_add(&job->next_block, count), left = job->blocks - first;
        if (first >= job->blocks)
            break;
        CUK__TRY(cuk__executor_run(executor, first, left < count ? left : count));
        if (job->launch->attributes.cooperative)
            cuk__job_report(job, CUK_OK);
        done += count;
        if (alone && left > count && (done & (done + 1)) == 0) {
            alone = cuk__nanoseconds() - start < QUICK_NANOSECONDS;
            if (!alone && cuk__job_post(job, false) != CUK_OK)
                log_absence();
        }
    }
    cuk__fetch_add(&job->nanoseconds, cuk__nanoseconds() - start);
    return CUK_OK;
}

static void help(cuk__job *job) {
    if (cuk__load(&job->next_block) >= job->blocks)
        return;
    cuk_status status = begin(job);
    if (status == CUK_OK) {
        cuk__executor *executor = last_executor;
        (void)take_chunks(executor, job, false);
        status = cuk__executor_end(executor);
        cuk__spare_stacks(executor);
        give_back(executor);
    } else if (!job->launch->attributes.cooperative) {
        log_absence();
        return;
    }
    if (status != CUK_OK)
        cuk__job_report(job, status);
}

static void share_out(const cuk__executor *executor, cuk__job *job) {
    uint64_t workers = is_resident(job) ? job->blocks : cuk__cpu_workers();
    if (executor->kernel->tsan && !job->launch->attributes.cooperative &&
        (!is_resident(job) || workers * executor->thread_count > RESIDENT_FIBERS_UNDER_TSAN))
        workers = WORKERS_UNDER_TSAN;
    uint64_t chunk = job->blocks / (workers * CHUNKS_A_WORKER);
    job->chunk = chunk < 1 ? 1 : chunk < MOST_BLOCKS_A_CHUNK ? chunk : MOST_BLOCKS_A_CHUNK;
    job->seats = (unsigned)workers - 1;
    job->help = help;
}

/* A kernel that was quick last time starts alone. If its blocks are resident, the first may wait for the others, so
   the job must be where an idle worker will find it. */
static cuk_status run_together(cuk__executor *executor, cuk__job *job) {
    const void *kernel = job->launch->kernel->function;
    const void **memory = &quick_kernels[(uintptr_t)kernel % REMEMBERED_KERNELS];
    const bool was_quick = *memory == kernel && !job->launch->attributes.cooperative;
    share_out(executor, job);
    if (!was_quick || is_resident(job))
        CUK__TRY(cuk__job_post(job, was_quick));
    cuk_status status = take_chunks(executor, job, was_quick);
    if (status != CUK_OK)
        cuk__job_report(job, status);
    cuk__job_withdraw(job);
    CUK__TRY(cuk__report_first(job->failure));
    if (job->nanoseconds < QUICK_NANOSECONDS)
        *memory = kernel;
    else if (was_quick)
        *memory = NULL;
    return CUK_OK;
}

static cuk_status run_aligned(const cuk__launch *launch) {
    cuk__first_failure failure;
    failure.status = CUK_OK;
    cuk__job job = {.launch = launch, .blocks = cuk__volume(launch->shape.grid), .failure = &failure};
    CUK__TRY(begin(&job));
    cuk__executor *executor = last_executor;
    cuk_status status = job.blocks == 1 || cuk__cpu_workers() == 1 ? cuk__executor_run(executor, 0, job.blocks)
                                                                   : run_together(executor, &job);
    cuk_status ending = cuk__executor_end(executor);
    give_back(executor);
    return status != CUK_OK ? status : ending;
}

/* CUDA copies arguments as bytes, so a caller may keep them anywhere. A kernel on the CPU reads them by their types. */
cuk_status cuk__cpu_run(const cuk__launch *launch) {
    const cuk__layout *layouts = launch->kernel->layouts;
    uintptr_t stray_bits = 0;
    size_t bytes = 0;
    for (unsigned i = 0; i < launch->kernel->row->count; i++) {
        stray_bits |= (uintptr_t)launch->args[i] & (layouts[i].alignment - 1U);
        bytes += layouts[i].alignment + layouts[i].size;
    }
    if (!stray_bits)
        return run_aligned(launch);

    char *room = malloc(bytes), *next = room;
    if (!room)
        return cuk__fail_host_memory("a launch's arguments");
    void *args[CUK__MAX_PARAMETERS];
    for (unsigned i = 0; i < launch->kernel->row->count; i++) {
        next += (0 - (uintptr_t)next) % layouts[i].alignment;
        args[i] = memcpy(next, launch->args[i], layouts[i].size);
        next += layouts[i].size;
    }
    cuk__launch copy = *launch;
    copy.args = args;
    cuk_status status = run_aligned(&copy);
    free(room);
    return status;
}
