#include "backend/cpu/lockstep.h"

#include <string.h>

static cuk__executor *executor_of(cuk__cpu_thread *thread) {
    return (cuk__executor *)(void *)((char *)(thread - thread->place.rank) - offsetof(cuk__executor, threads));
}

static void wait_at(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file) {
    cuk__warp_announce(block, thread, key, file);
    cuk__switch_to((cuk__executor *)block, thread, thread->next);
}

static void fiber_main(cuk__cpu_context *context) {
    cuk__cpu_thread *self = (cuk__cpu_thread *)context;
    cuk__executor *executor = executor_of(self);
    cuk__finish_switch(executor, self);
    for (;;) {
        if (executor->split) {
            executor->kernel->thread(self);
        } else {
            executor->kernel->loop(&executor->block);
            self = executor->running;
        }
        if (executor->split)
            wait_at(&executor->block, self, CUK__CPU_EXIT, NULL);
        else
            cuk__switch_to(executor, self, &executor->threads[CUK__HOME]);
    }
}

static cuk_status park_fibers(cuk__executor *executor, unsigned count) {
    for (; executor->parked < count; executor->parked++) {
        executor->threads[executor->parked].place.rank = executor->parked;
        CUK__TRY(cuk__start_fiber(executor, executor->parked, fiber_main));
    }
    return CUK_OK;
}

static void index_threads(cuk__executor *executor) {
    cuk_dim3 size = executor->job->launch->shape.block;
    if (memcmp(&size, &executor->indexed, sizeof size) == 0)
        return;
    executor->indexed = size;
    cuk__cpu_thread *thread = executor->threads;
    for (unsigned z = 0; z < size.z; z++)
        for (unsigned y = 0; y < size.y; y++)
            for (unsigned x = 0; x < size.x; x++, thread++)
                thread->place.x = x, thread->place.y = y, thread->place.z = z;
}

static cuk_status give_threads_fibers(cuk__executor *executor) {
    CUK__TRY(park_fibers(executor, executor->thread_count));
    index_threads(executor);
    const cuk__cpu_tsan *tsan = executor->kernel->tsan;
    for (unsigned rank = 0; tsan && rank < executor->thread_count; rank++)
        if (!executor->fibers[rank].tsan_fiber)
            executor->fibers[rank].tsan_fiber = tsan->create(0);
    executor->split = true;
    return CUK_OK;
}

/* Goes home for good. */
static void abandon(cuk__executor *executor, cuk_status status) {
    executor->status = status;
    cuk__cpu_thread *self = executor->kernel->switches_inline ? &executor->threads[0] : executor->running;
    cuk__switch_to(executor, self, &executor->threads[CUK__HOME]);
}

static void fail(cuk__cpu_block *block, unsigned block_x, unsigned rank, const char *what, const char *file,
                 unsigned line) {
    cuk__executor *executor = (cuk__executor *)block;
    block->index[0] = block_x;
    abandon(executor, cuk__fault(executor, rank, what, file, line));
}

static void refuse(cuk__cpu_block *block, unsigned max_threads) {
    cuk__executor *executor = (cuk__executor *)block;
    abandon(executor, cuk__fail(CUK_ERROR_INVALID,
                                "kernel `%s`: a block has %u threads, and the limit of its __launch_bounds__ is %u",
                                executor->job->launch->kernel->row->name, executor->thread_count, max_threads));
}

static void on_trap(void *user, cuk__trap_kind kind, const void *address) {
    cuk__executor *executor = user;
    if (executor->running->place.rank != CUK__HOME)
        abandon(executor, cuk__fault_trap(executor, kind, address));
}

static cuk__cpu_thread *split(cuk__cpu_block *block, unsigned block_x, unsigned rank) {
    cuk__executor *executor = (cuk__executor *)block;
    cuk_status status = give_threads_fibers(executor);
    if (status == CUK_OK && rank != 0) {
        /* This thread keeps the fiber that the loop is running on. */
        const cuk__fiber running = executor->fibers[0];
        executor->fibers[0] = executor->fibers[rank];
        executor->fibers[rank] = running;
        executor->running = &executor->threads[rank];
        status = cuk__start_fiber(executor, 0, fiber_main);
    }
    if (status != CUK_OK)
        abandon(executor, status);

    block->index[0] = block_x;
    cuk__block_start(executor, rank);
    cuk__round_start(executor);
    return &executor->threads[rank];
}

static cuk__cpu_thread *step_in(cuk__cpu_block *block, cuk__cpu_twin *twin, unsigned block_x, unsigned rank) {
    cuk__executor *executor = (cuk__executor *)block;
    if (!executor->twin && cuk__wants_lockstep(executor, twin, block_x) && !cuk__lockstep_begin(executor, twin))
        abandon(executor, cuk__fault_memory(executor));
    if (!executor->twin)
        return NULL;
    executor->running = executor->split ? &executor->threads[rank] : split(block, block_x, rank);
    return executor->running;
}

cuk_status cuk__executor_begin(cuk__executor *executor, cuk__job *job) {
    const cuk__launch *launch = job->launch;
    const cuk__cpu_kernel *kernel = launch->kernel->function;
    cuk__cpu_block *block = &executor->block;
    memcpy(block->grid_size, &launch->shape.grid, sizeof block->grid_size);
    memcpy(block->size, &launch->shape.block, sizeof block->size);
    block->cooperative = launch->attributes.cooperative;
    block->watched = executor->checks = cuk__mode_on(CUK__CHECK);
    block->args = launch->args;
    block->split = split;
    block->announce = cuk__warp_announce;
    block->wait = wait_at;
    block->fail = fail;
    block->refuse = refuse;
    block->step_in = step_in;

    executor->job = job;
    executor->kernel = kernel;
    executor->status = CUK_OK;
    executor->split = false;
    executor->launch_bit = 0;
    executor->thread_count = block->size[0] * block->size[1] * block->size[2];
    executor->warp_count = (executor->thread_count + CUK__CPU_WARP - 1) / CUK__CPU_WARP;
    executor->threads[CUK__HOME].place.rank = CUK__HOME;
    executor->running = &executor->threads[CUK__HOME];

    CUK__TRY(cuk__reserve_stacks(executor));
    /* A sanitizer's own report says more. */
    const bool traps = executor->checks && !kernel->asan && !kernel->tsan;
    if (!cuk__fibers_begin(traps ? on_trap : NULL, executor))
        return cuk__fail_host_memory(traps ? "check mode's fault handler" : "a fiber");
    if (kernel->tsan)
        executor->fibers[CUK__HOME].tsan_fiber = kernel->tsan->current();
    cuk__shared_begin(executor);
    cuk__float_mode_begin(&executor->callers_float_mode);
    return CUK_OK;
}

cuk_status cuk__executor_end(cuk__executor *executor) {
    cuk__float_mode_end(&executor->callers_float_mode);
    executor->kernel->enter(NULL);
    cuk__finish_fibers(executor);
    cuk__shared_end(executor);
    cuk__fibers_end();
    return executor->status;
}

/* Runs `block.run` blocks as a plain loop. If one splits, it is finished, and the run is cut short after it. */
static cuk_status run_loop(cuk__executor *executor) {
    cuk__cpu_block *block = &executor->block;
    unsigned first_x = block->index[0];
    CUK__TRY(park_fibers(executor, 1));
    cuk__switch_to(executor, &executor->threads[CUK__HOME], &executor->threads[0]);
    if (executor->status != CUK_OK || !executor->split)
        return executor->status;
    CUK__TRY(cuk__round_settle(executor));
    CUK__TRY(cuk__block_finish(executor));
    block->run = block->index[0] - first_x + 1;
    return CUK_OK;
}

static cuk_status run_fibers(cuk__executor *executor) {
    if (!executor->split)
        CUK__TRY(give_threads_fibers(executor));
    cuk__block_start(executor, 0);
    cuk__synchronize_fibers(executor, executor->warps, executor->warp_count, UINT32_MAX, true);
    cuk_status status = cuk__block_finish(executor);
    cuk__synchronize_fibers(executor, executor->warps, executor->warp_count, UINT32_MAX, true);
    return status;
}

/* How many of the next `blocks` the plain loop can take. It stays in one row, and counts threads in an int. */
static unsigned longest_run(const cuk__cpu_block *block, uint64_t blocks) {
    const unsigned row_left = block->grid_size[0] - block->index[0];
    unsigned run = blocks < row_left ? (unsigned)blocks : row_left;
    while (run && (uint64_t)(block->index[0] + run) * block->size[0] > CUK__CPU_LOOP_LIMIT)
        run /= 2;
    return run;
}

cuk_status cuk__executor_run(cuk__executor *executor, uint64_t first_block, uint64_t blocks) {
    cuk__cpu_block *block = &executor->block;
    /* The plain loop has one order, and to ThreadSanitizer or a trap it is one thread. */
    bool may_loop = cuk__the_settings.cpu_order == CUK__ORDER_FORWARD && !executor->kernel->tsan && !block->watched;

    for (uint64_t number = first_block, end = first_block + blocks; number < end && executor->status == CUK_OK;
         number += block->run) {
        const uint64_t row = number < block->grid_size[0] ? 0 : number / block->grid_size[0];
        block->index[0] = (unsigned)(number - row * block->grid_size[0]);
        block->index[1] = (unsigned)row % block->grid_size[1];
        block->index[2] = (unsigned)row / block->grid_size[1];
        const unsigned run = may_loop && !executor->split ? longest_run(block, end - number) : 0;
        block->run = run ? run : 1;
        if (block->watched)
            cuk__shared_spoil(executor);
        executor->random = number;
        executor->kernel->enter(block);
        executor->status = run ? run_loop(executor) : run_fibers(executor);
        if (executor->twin) {
            if (executor->status == CUK_OK)
                executor->status = cuk__judge_block(executor);
            cuk__lockstep_end(executor);
        }
    }
    return executor->status;
}
