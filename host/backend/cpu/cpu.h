/* The CPU back end's entries in cuk__backend, and the work of its commands. */
#ifndef CUK_CPU_H
#define CUK_CPU_H

#include "backend/backend.h"
#include "backend/cpu/pool.h"
#include "cpu/abi.h"

cuk_status cuk__cpu_load(cuk__loaded *loaded);
cuk_status cuk__cpu_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks);

/* Runs the whole grid, then returns. */
cuk_status cuk__cpu_run(const cuk__launch *launch);

cuk_status cuk__cpu_add_variable(void *start, size_t bytes);
cuk_status cuk__cpu_allocate(void **pointer, size_t bytes, cuk__memory_kind kind);
cuk_status cuk__cpu_release(void *pointer, cuk__command_kind how); /* frees or unpins */
cuk__location cuk__cpu_locate(const void *pointer);
cuk_status cuk__cpu_pin(void *pointer, size_t bytes);
cuk_status cuk__cpu_transfer(const cuk__transfer *transfer);

#endif
