/* Shares a launch's blocks out among the launching thread and the pool. */
#include "backend/cpu/engine.h"

#include "backend/cpu/executor.h"
#include "os/thread.h"

#include <stdlib.h>

/* Waking a worker costs about this much, so a launch that is over sooner is better run alone. */
enum { QUICK_NANOSECONDS = 20000 };

/* Enough chunks that workers finish together, and none so long that a fault elsewhere goes unnoticed. */
enum { CHUNKS_A_WORKER = 32, MOST_BLOCKS_A_CHUNK = 256 };

/* ThreadSanitizer spends nearly a megabyte on each fiber, and allows some 8000. Two workers can still race. */
enum { WORKERS_UNDER_TSAN = 2 };

enum { REMEMBERED_KERNELS = 13 };

/* As many as have ever run at once. The list only grows, so it needs no lock, and a host thread may end unannounced. */
static void *executors;

static CUK__THREAD_LOCAL cuk__executor *last_executor;

/* The kernels whose last launch from this thread was quick, by a hash of their address. */
static CUK__THREAD_LOCAL const void *quick_kernels[REMEMBERED_KERNELS];

cuk_status cuk__cpu_load(const cuk__code *code, cuk__loaded *kernel) {
    kernel->function = code->symbol;
    kernel->resources = (cuk_resources){.max_threads = CUK__CPU_MAX_THREADS, .max_shmem = CUK__CPU_MAX_SHMEM};
    kernel->required_cluster = (cuk_dim3){0, 0, 0};
    kernel->multiprocessors = cuk__cpu_workers();
    kernel->can_cooperate = true;
    kernel->can_cluster = false;
    return CUK_OK;
}

/* Shared memory is a host thread's own, so a worker holds one block. */
cuk_status cuk__cpu_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks) {
    *blocks = threads <= kernel->resources.max_threads && shmem <= kernel->resources.max_shmem;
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
    cuk__pool_lock();
    executor->next = executors;
    cuk__store_pointer(&executors, executor);
    cuk__pool_unlock();
    return executor;
}

static cuk_status with_executor(cuk__job *job, cuk_status (*run)(cuk__executor *executor, cuk__job *job)) {
    cuk__executor *executor = claim_executor();
    if (!executor)
        return cuk__fail_host_memory("a CPU worker");
    last_executor = executor;
    cuk_status status = cuk__executor_begin(executor, job);
    if (status == CUK_OK) {
        status = run(executor, job);
        cuk__executor_end(executor);
    }
    cuk__store(&executor->claimed, false);
    return status;
}

/* In rising order, so that a block which waits for an earlier one's result gets it. */
static cuk_status take_chunks(cuk__executor *executor, cuk__job *job) {
    uint64_t start = cuk__nanoseconds();
    for (uint64_t first; (first = cuk__fetch_add(&job->next_block, job->chunk)) < job->blocks;) {
        uint64_t left = job->blocks - first;
        CUK__TRY(cuk__executor_run(executor, first, left < job->chunk ? left : job->chunk));
        if (job->launch->attributes.cooperative)
            cuk__job_report(job, CUK_OK);
    }
    cuk__fetch_add(&job->nanoseconds, cuk__nanoseconds() - start);
    return CUK_OK;
}

static void help(cuk__job *job) {
    if (cuk__load(&job->next_block) >= job->blocks)
        return;
    cuk_status status = with_executor(job, take_chunks);
    if (status != CUK_OK)
        cuk__job_report(job, status);
}

static cuk_status run_together(cuk__executor *executor, cuk__job *job) {
    uint64_t left = job->blocks - job->next_block, workers = cuk__cpu_workers();
    if (executor->kernel->tsan && !job->launch->attributes.cooperative)
        workers = WORKERS_UNDER_TSAN;
    uint64_t chunk = left / (workers * CHUNKS_A_WORKER);
    char message[CUK__MESSAGE_SIZE];
    job->chunk = chunk < 1 ? 1 : chunk < MOST_BLOCKS_A_CHUNK ? chunk : MOST_BLOCKS_A_CHUNK;
    job->seats = (unsigned)(left < workers ? left : workers) - 1;
    job->help = help;
    job->message = message;
    cuk_status status = cuk__job_post(job);
    if (status == CUK_OK) {
        status = take_chunks(executor, job);
        if (status != CUK_OK)
            cuk__job_report(job, status);
        cuk__job_withdraw(job);
        status = job->status == CUK_OK ? CUK_OK : cuk__fail(job->status, "%s", message);
    }
    job->message = NULL;
    return status;
}

static cuk_status run_alone(cuk__executor *executor, cuk__job *job) {
    return cuk__executor_run(executor, 0, job->blocks);
}

/* A kernel that was quick last time starts alone, and calls for help once it proves slow. */
static cuk_status run_adaptively(cuk__executor *executor, cuk__job *job) {
    const void *kernel = job->launch->kernel->function;
    const void **memory = &quick_kernels[(uintptr_t)kernel % REMEMBERED_KERNELS];
    uint64_t start = cuk__nanoseconds();
    while (*memory == kernel) {
        uint64_t done = job->next_block, left = job->blocks - done, count = done + 1 < left ? done + 1 : left;
        CUK__TRY(cuk__executor_run(executor, done, count));
        job->next_block += count;
        if (cuk__nanoseconds() - start > QUICK_NANOSECONDS)
            *memory = NULL;
        if (count == left)
            return CUK_OK;
    }
    bool from_the_start = job->next_block == 0;
    CUK__TRY(run_together(executor, job));
    if (from_the_start && job->nanoseconds < QUICK_NANOSECONDS)
        *memory = kernel;
    return CUK_OK;
}

cuk_status cuk__cpu_run(const cuk__launch *launch) {
    cuk_dim3 grid = launch->shape.grid;
    cuk__job job = {.launch = launch, .blocks = (uint64_t)grid.x * grid.y * grid.z};
    if (job.blocks == 1 || cuk__cpu_workers() == 1)
        return with_executor(&job, run_alone);
    return with_executor(&job, launch->attributes.cooperative ? run_together : run_adaptively);
}
