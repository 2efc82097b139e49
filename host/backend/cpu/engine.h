/* The part of the CPU back end that runs kernels. These are its entries in cuk__backend. */
#ifndef CUK_CPU_ENGINE_H
#define CUK_CPU_ENGINE_H

#include "backend/backend.h"
#include "backend/cpu/pool.h"
#include "cpu/abi.h"

cuk_status cuk__cpu_load(const cuk__code *code, cuk__loaded *kernel);
cuk_status cuk__cpu_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks);

/* Runs the whole grid, then returns. */
cuk_status cuk__cpu_run(const cuk__launch *launch);

#endif
