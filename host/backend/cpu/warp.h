/* Which of a warp's lanes meet, and what they find. */
#ifndef CUK_CPU_WARP_H
#define CUK_CPU_WARP_H

#include "backend/cpu/state.h"

/* A random order of `count` things, a power of two, or the fixed one: the i-th is (i * step + start) % count. */
typedef struct cuk__order {
    unsigned step, start;
} cuk__order;
cuk__order cuk__next_order(cuk__executor *executor);

void cuk__warp_chain(cuk__executor *executor, cuk__warp *warp);
void cuk__warp_announce(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file);

/* After its chain has come home: works out which lanes are ready next. */
cuk_status cuk__warp_settle(cuk__executor *executor, cuk__warp *warp);

/* While all the block's threads go from barrier to barrier together, runs them as one chain, which comes home less
   often. Every warp must be ready, and the order forward. */
cuk_status cuk__warps_run_joined(cuk__executor *executor);

/* Runs it until every lane has returned or waits at a barrier. */
cuk_status cuk__warp_run(cuk__executor *executor, cuk__warp *warp);

#endif
