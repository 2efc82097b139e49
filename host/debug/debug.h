/* Check mode and the profile. */
#ifndef CUK_DEBUG_H
#define CUK_DEBUG_H

#include "base/settings.h"
#include "runtime/kernel.h"

/* Refuses a launch that is given a host, freed or misaligned pointer, and a copy or fill that touches freed memory or
   passes the end of an allocation. */
cuk_status cuk__check_command(const cuk__command *command);
cuk_status cuk__check_span(const char *function, const char *name, const void *pointer, size_t bytes); /* one end */

/* Sends a command, through the profile if that is on. With `checking` it waits for a launch and inspects the guards,
   and gives an allocation guards. */
cuk_status cuk__send_watched(const cuk__command *command, bool checking);

/* Its parts. */
cuk_status cuk__timed_launch(const cuk__command *command); /* adds its time to the kernel's profile */
cuk_status cuk__guarded_allocate(const cuk__command *command);
cuk_status cuk__guarded_release(const cuk__command *command); /* of any allocation, guarded or not */

/* Reports a write to a guard of an allocation that the launch is given, as the doing of `culprit`. */
cuk_status cuk__check_guards(const cuk__launch *launch, cuk_stream stream, const char *culprit);

/* Waits for the timed launches, and gives one kernel's figures. Either pointer may be null. */
cuk_status cuk__profile_read(const cuk__kernel *kernel, uint64_t *calls, double *milliseconds);

/* Adds the versions compiled so far to the printed profile, if there are any. */
void cuk__log_versions(void);

extern uint64_t cuk__guarded_count;

/* Finds check mode's allocation that has `pointer` inside it or inside its guards, and gives it without them. */
bool cuk__guarded_find(const void *pointer, cuk__location *guarded);

/* Reads the guards on `stream`. If they were written, it mends them, and fails with CUK_ERROR_KERNEL_FAULT and the end
   of a message: "at byte offset 100, past the end of an allocation of 100 bytes". */
cuk_status cuk__guards_inspect(cuk__location guarded, cuk_stream stream);

/* The call that allocated, and the call of the function that made it, which may be empty. They are text, because a
 * library may be unloaded before its leaks are listed. */
typedef struct cuk__origin {
    char call[900], outer_call[900];
} cuk__origin;

/* `caller` is where that call returns to. */
cuk__origin cuk__describe_origin(const void *caller);

/* The leaks are gathered at exit, and then their largest groups and their total are logged. */
void cuk__leaks_add(const cuk__origin *origin, cuk__memory_kind kind, size_t bytes);
void cuk__leaks_log(void);

#endif
