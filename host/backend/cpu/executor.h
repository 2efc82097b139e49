/* Runs a job's blocks on this host thread. */
#ifndef CUK_CPU_EXECUTOR_H
#define CUK_CPU_EXECUTOR_H

#include "backend/cpu/state.h"

/* The blocks of one job run between these two. The first obtains all that they will need, and the second returns
   how they ended. */
cuk_status cuk__executor_begin(cuk__executor *executor, cuk__job *job);
cuk_status cuk__executor_end(cuk__executor *executor);
cuk_status cuk__executor_run(cuk__executor *executor, uint64_t first_block, uint64_t blocks);

#endif
