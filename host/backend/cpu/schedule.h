/* Runs a split block: its warps, and the barriers at which they wait. */
#ifndef CUK_CPU_SCHEDULE_H
#define CUK_CPU_SCHEDULE_H

#include "backend/cpu/state.h"

/* Makes the threads from `first_rank` on ready. The earlier ones have returned. */
void cuk__block_start(cuk__executor *executor, unsigned first_rank);
cuk_status cuk__block_finish(cuk__executor *executor);

#endif
