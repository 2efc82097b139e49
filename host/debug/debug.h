/* Check mode and the profile. */
#ifndef CUK_DEBUG_H
#define CUK_DEBUG_H

#include "base/settings.h"
#include "runtime/kernel.h"

/* Refuses a launch that is given a host, freed or misaligned pointer, and a copy or fill that touches freed memory or
   passes the end of an allocation. */
cuk_status cuk__check_command(const cuk__command *command);

/* These stand in for the back end's `send`, under cuk__send_relaxed. */
cuk_status cuk__checked_launch(const cuk__command *command); /* waits for it, and inspects the guards */
cuk_status cuk__timed_launch(const cuk__command *command);   /* adds its time to the kernel's profile */
cuk_status cuk__guarded_allocate(const cuk__command *command);
cuk_status cuk__guarded_release(const cuk__command *command); /* of any allocation, guarded or not */

/* Reports a write to a guard of an allocation that the launch is given, as the doing of `culprit`. */
cuk_status cuk__check_guards(const cuk__launch *launch, cuk_stream stream, const char *culprit);

/* Waits for the timed launches, and gives one kernel's figures. Either pointer may be null. */
cuk_status cuk__profile_read(const cuk__kernel *kernel, uint64_t *calls, double *milliseconds);

/* Adds the versions compiled so far to the printed profile, if there are any. */
void cuk__log_versions(void);

/* An allocation that was made in check mode, as its user sees it. */
typedef struct cuk__guarded {
    char *start;
    size_t bytes;
    bool freed;
} cuk__guarded;

extern uint64_t cuk__guarded_count;

/* Finds the allocation that has `pointer` inside it or inside its guards. */
bool cuk__guarded_find(const void *pointer, cuk__guarded *guarded);

/* Reads the guards on `stream`. If they were written, it mends them, and fails with CUK_ERROR_KERNEL_FAULT and the end
   of a message: "at byte offset 100, past the end of an allocation of 100 bytes". */
cuk_status cuk__guards_inspect(cuk__guarded guarded, cuk_stream stream);

#endif
