/* Check mode, the profile, and named ranges for Nsight. cuk_set_check and cuk_set_profile apply to the whole process,
   override their environment variables, and never fail. */
#ifndef CUDAKERNELS_DEBUG_H
#define CUDAKERNELS_DEBUG_H

#include <cudakernels/launch.h>

/* Turns check mode on or off, like CUDAKERNELS_CHECK. Check mode refuses bad pointers and waits for each launch. For
   the allocations that are made while it is on, it finds out-of-bounds writes, and lists leaks at exit. */
CUK__API void cuk_set_check(bool on);

/* Turns the timing of each launch on or off. CUDAKERNELS_PROFILE=1 turns it on, and also prints the results at exit. */
CUK__API void cuk_set_profile(bool on);

/* Gets the number of a kernel's timed launches, and their total device time without the cost of timing. Blocks until
   the timed launches are done. `calls` and `milliseconds` may be null. */
CUK__API cuk_status cuk_kernel_profile(cuk_kernel_id id, uint64_t *calls, double *milliseconds);

/* Start and end a named range on this thread's timeline in Nsight, as nvtxRangePushA and nvtxRangePop do. Ranges nest.
   The name is copied, and null is an empty name. They never block or fail. They do nothing if no profiler is attached,
   or if the library was built without CUDA's NVTX headers. */
CUK__API void cuk_range_push(const char *name);
CUK__API void cuk_range_pop(void);

#endif
