/* The part of the CPU back end that runs kernels. These are its entries in cuk__backend. */
#ifndef CUK_CPU_ENGINE_H
#define CUK_CPU_ENGINE_H

#include "backend/backend.h"
#include "cpu/abi.h"

/* How many threads run blocks at once, the launching one included. Starts none. */
unsigned cuk__cpu_workers(void);

cuk_status cuk__cpu_load(const cuk__code *code, cuk__loaded *kernel);
cuk_status cuk__cpu_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks);

/* Runs the whole grid, then returns. */
cuk_status cuk__cpu_run(const cuk__launch *launch);

void cuk__cpu_after_fork(void);

#endif
