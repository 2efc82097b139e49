/* Status codes and messages. */
#ifndef CUDAKERNELS_STATUS_H
#define CUDAKERNELS_STATUS_H

#include <cudakernels/detail/linkage.h>

typedef enum cuk_status {
    CUK_OK = 0,
    CUK_ERROR_INVALID = 1,       /* the call was refused, and changed nothing */
    CUK_ERROR_OUT_OF_MEMORY = 2, /* on the device or the host */
    CUK_ERROR_UNSUPPORTED = 3,   /* this back end, device or build cannot do it */
    CUK_ERROR_NO_BACKEND = 4,    /* the back end asked for cannot run in this process */
    CUK_ERROR_KERNEL_FAULT = 5,  /* a kernel went wrong; the next launch works */
    CUK_ERROR_CONTEXT_LOST = 6,  /* a kernel went wrong and took the GPU context with it */
    CUK_ERROR_SYSTEM = 7         /* any other failure of the driver or the operating system */
} cuk_status;

/* The enumerator's name, such as "CUK_ERROR_INVALID". Never null. */
CUK__API const char *cuk_status_name(cuk_status status);

/* This thread's last failure, in words; "" if it has had none. The text lasts until the thread's next failure. */
CUK__API const char *cuk_last_error(void);

/* Evaluates `call` once. If it fails, prints file, line and message to stderr and exits with EXIT_FAILURE.
   The function is for a macro of your own. */
#define CUK_CHECK(call) cuk_exit_on_error((call), __FILE__, __LINE__)
CUK__API void cuk_exit_on_error(cuk_status status, const char *file, int line);

/* Takes the lines that would go to stderr: the fall back to the CPU, warnings, and the leak list and profile if they
   are on. Any thread may call it. A line has no newline. The last two come after main has returned, so `user` must
   outlive it. Null restores stderr. */
CUK__API void cuk_set_log(void (*log)(const char *line, void *user), void *user);

#endif
