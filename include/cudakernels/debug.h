/* Check mode, the profile, and named ranges for Nsight. The two switches hold for the whole process, and override their
   environment variables. */
#ifndef CUDAKERNELS_DEBUG_H
#define CUDAKERNELS_DEBUG_H

#include <cudakernels/launch.h>

/* As CUDAKERNELS_CHECK=1: refuses bad pointers, waits for each launch, finds writes just outside the allocations made
   while it is on, and lists leaks at exit. */
CUK__API void cuk_set_check(bool on);

/* Times each launch. CUDAKERNELS_PROFILE=1 does so too, and also prints the figures at exit. */
CUK__API void cuk_set_profile(bool on);

/* A kernel's timed launches so far, and their device time without the cost of timing them. Blocks until they are done.
   Either pointer may be null. */
CUK__API cuk_status cuk_kernel_profile(cuk_kernel_id id, uint64_t *calls, double *milliseconds);

/* Start and end a named range on this thread's timeline in Nsight, as nvtxRangePushA and nvtxRangePop do. Ranges nest.
   The name is copied, and null is an empty name. They never block or fail. They do nothing if no profiler is attached,
   or if the library was built without CUDA's NVTX headers. */
CUK__API void cuk_range_push(const char *name);
CUK__API void cuk_range_pop(void);

#endif
