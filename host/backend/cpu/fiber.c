#include "backend/cpu/executor.h"

enum { TSAN_NO_SYNC = 1 };

static cuk_status fail_for_stacks(const cuk__executor *executor, cuk_status status) {
    return cuk__fail(status, "kernel `%s`: no host memory for the stacks of a block of %u threads",
                     executor->job->launch->kernel->row->name, executor->thread_count);
}

cuk_status cuk__reserve_stacks(cuk__executor *executor) {
    unsigned before = executor->reserved_before = executor->reserved;
    if (before >= executor->thread_count)
        return CUK_OK;
    if (!cuk__fibers_reserve(&executor->fibers[before], executor->thread_count - before))
        return fail_for_stacks(executor, CUK_ERROR_OUT_OF_MEMORY);
    executor->reserved = executor->thread_count;
    return CUK_OK;
}

void cuk__spare_stacks(cuk__executor *executor) {
    unsigned kept = executor->reserved_before ? executor->reserved_before : 1;
    if (!executor->split && kept < executor->reserved &&
        cuk__fibers_spare(&executor->fibers[kept], executor->reserved - kept))
        executor->reserved = kept;
}

cuk_status cuk__start_fiber(cuk__executor *executor, unsigned rank, void (*entry)(cuk__cpu_context *self)) {
    cuk__fiber *fiber = &executor->fibers[rank];
    /* Part of the grid may have run, so this cannot be CUK_ERROR_OUT_OF_MEMORY. */
    if (!cuk__fiber_start(fiber, &executor->threads[rank].context, entry))
        return fail_for_stacks(executor, CUK_ERROR_KERNEL_FAULT);
    executor->must_ask_guards |= fiber->guard == CUK__GUARD_RECORDS;
    fiber->asan_bottom = fiber->memory;
    fiber->asan_size = CUK__STACK_BYTES;
    return CUK_OK;
}

void cuk__finish_switch(cuk__executor *executor, const cuk__cpu_thread *self) {
    if (!executor->kernel->asan)
        return;
    cuk__fiber *previous = &executor->fibers[executor->previous->place.rank];
    executor->kernel->asan->finish_switch(executor->fibers[self->place.rank].asan_fake_stack, &previous->asan_bottom,
                                          &previous->asan_size);
}

void cuk__switch_to(cuk__executor *executor, cuk__cpu_thread *self, cuk__cpu_thread *next) {
    const cuk__cpu_kernel *kernel = executor->kernel;
    const cuk__fiber *target = &executor->fibers[next->place.rank];
    executor->previous = self;
    executor->running = next;
    if (kernel->asan)
        kernel->asan->start_switch(&executor->fibers[self->place.rank].asan_fake_stack, target->asan_bottom,
                                   target->asan_size);
    if (kernel->tsan)
        kernel->tsan->become(target->tsan_fiber, TSAN_NO_SYNC);
    cuk__fiber_switch(&self->context, &next->context);
    cuk__finish_switch(executor, self);
}

/* Everyone releases before anyone acquires. The clock is the first thread's, so it holds nothing from another meeting
   that this thread did not know already. */
void cuk__synchronize_fibers(cuk__executor *executor, const cuk__warp *first, unsigned count, uint32_t lanes,
                             bool with_home) {
    const cuk__cpu_tsan *tsan = executor->kernel->tsan;
    if (!tsan)
        return;
    void *clock = with_home ? executor : NULL;
    void (*const steps[])(void *) = {tsan->release, tsan->acquire};
    for (unsigned step = 0; step < 2; step++) {
        for (const cuk__warp *warp = first; warp < first + count; warp++) {
            CUK__EACH_LANE (lane, lanes) {
                cuk__cpu_thread *thread = &warp->threads[lane];
                if (thread->place.rank >= executor->thread_count)
                    break;
                clock = clock ? clock : thread;
                tsan->become(executor->fibers[thread->place.rank].tsan_fiber, TSAN_NO_SYNC);
                steps[step](clock);
            }
        }
        tsan->become(executor->fibers[CUK__HOME].tsan_fiber, TSAN_NO_SYNC);
        if (with_home)
            steps[step](clock);
    }
}

/* Tells the sanitizers that the frames which a failed block left behind are gone. */
static void forget_frames(cuk__executor *executor) {
    const cuk__cpu_kernel *kernel = executor->kernel;
    for (unsigned rank = 0; rank < executor->parked; rank++) {
        cuk__fiber *fiber = &executor->fibers[rank];
        if (kernel->asan)
            kernel->asan->unpoison(fiber->memory, CUK__STACK_BYTES);
        if (kernel->tsan && fiber->tsan_fiber) {
            kernel->tsan->destroy(fiber->tsan_fiber);
            fiber->tsan_fiber = NULL;
        }
    }
}

void cuk__finish_fibers(cuk__executor *executor) {
    unsigned used = !executor->must_ask_guards ? 0 : executor->split ? executor->thread_count : 1;
    for (unsigned rank = 0; rank < used; rank++)
        if (cuk__fiber_overflowed(&executor->fibers[rank]))
            executor->status =
                cuk__fail(CUK_ERROR_KERNEL_FAULT, "kernel `%s`: a stack overflow: a thread used more than %d KiB",
                          executor->job->launch->kernel->row->name, CUK__STACK_BYTES / 1024);
    if (executor->status != CUK_OK)
        forget_frames(executor);
    if (executor->status != CUK_OK || (executor->split && executor->kernel->switches_inline))
        executor->parked = 0;
}
