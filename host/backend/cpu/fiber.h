/* An executor's fibers: starting them, switching between them, and telling the sanitizers. */
#ifndef CUK_CPU_FIBER_H
#define CUK_CPU_FIBER_H

#include "backend/cpu/state.h"

/* Sets a stack aside for each of the block's threads, so that no block can run out half way. */
cuk_status cuk__reserve_stacks(cuk__executor *executor);

/* After a job: gives up those that it reserved and did not use, if they are scarce. */
void cuk__spare_stacks(cuk__executor *executor);

/* After a job: finds an overflow that did not trap. */
cuk_status cuk__check_stacks(cuk__executor *executor);

void cuk__swap_fibers(cuk__executor *executor, unsigned rank, unsigned other_rank);

/* Abandons whatever the thread's fiber was doing. `entry` first calls cuk__finish_switch, and never returns. */
cuk_status cuk__start_fiber(cuk__executor *executor, unsigned rank, void (*entry)(cuk__cpu_context *self));
void cuk__finish_switch(cuk__executor *executor, const cuk__cpu_thread *self);

/* Goes on in `next`, and returns when something switches back to `self`. */
void cuk__switch_to(cuk__executor *executor, cuk__cpu_thread *self, cuk__cpu_thread *next);

/* Runs the chain that starts at `thread`, and returns when it comes home. */
void cuk__run_chain(cuk__executor *executor, cuk__cpu_thread *thread);

/* Tells ThreadSanitizer that these threads have met: `lanes` of each warp from `first`, for `count` warps. */
void cuk__synchronize_fibers(cuk__executor *executor, const cuk__warp *first, unsigned count, uint32_t lanes,
                             bool with_home);

/* Tells the sanitizers that the frames which a failed block left behind are gone. */
void cuk__forget_frames(cuk__executor *executor);

#endif
