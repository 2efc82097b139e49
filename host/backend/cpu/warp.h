/* The turns that warps take, which of a warp's lanes meet, and what they find. */
#ifndef CUK_CPU_WARP_H
#define CUK_CPU_WARP_H

#include "backend/cpu/state.h"

/* Chains every ready thread of the block. Returns false if there is none. */
bool cuk__round_start(cuk__executor *executor);

/* Runs the chain, again and again while its threads keep together, and settles it. */
cuk_status cuk__round_run(cuk__executor *executor);

/* After the chain has come home: works out which lanes are ready next. It leaves barriers to the scheduler. */
cuk_status cuk__round_settle(cuk__executor *executor);

void cuk__warp_announce(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file);

#endif
