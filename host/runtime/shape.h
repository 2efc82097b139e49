/* Turns a cuk_config into the shape and attributes of a launch, or says what is wrong with it. */
#ifndef CUK_SHAPE_H
#define CUK_SHAPE_H

#include "backend/backend.h"

/* `launch->kernel` is set. The grid may come out empty. */
cuk_status cuk__shape_launch(const cuk_config *config, cuk__launch *launch);

/* The kernel's own limits on a block. */
cuk_status cuk__check_block_resources(const cuk__loaded *kernel, uint64_t threads, size_t shmem);

/* The kernel's occupancy, which costs little if the question is the same as the last time. */
cuk_status cuk__resident_blocks(cuk__loaded *kernel, unsigned threads, unsigned shmem, unsigned *blocks);

#endif
