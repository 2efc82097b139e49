/* Status codes and messages. */
#ifndef CUDAKERNELS_STATUS_H
#define CUDAKERNELS_STATUS_H

#include <cudakernels/detail/linkage.h>

typedef enum cuk_status {
    CUK_OK = 0,
    CUK_ERROR_INVALID = 1,       /* the call was refused, and changed nothing */
    CUK_ERROR_OUT_OF_MEMORY = 2, /* on the device or the host */
    CUK_ERROR_UNSUPPORTED = 3,   /* this back end, device or build cannot do it */
    CUK_ERROR_NO_BACKEND = 4,    /* the requested back end cannot run in this process */
    CUK_ERROR_KERNEL_FAULT = 5,  /* a kernel faulted; the next launch works */
    CUK_ERROR_CONTEXT_LOST = 6,  /* a kernel faulted, and every later call in that GPU context fails */
    CUK_ERROR_SYSTEM = 7         /* any other failure of the driver or the operating system */
} cuk_status;

/* Returns the enumerator's name, such as "CUK_ERROR_INVALID". Never null. */
CUK__API const char *cuk_status_name(cuk_status status);

/* Returns the message of this thread's last failure, or "". The text is valid until the thread's next failure. */
CUK__API const char *cuk_last_error(void);

/* Evaluates `call` once. If it fails, prints file, line and message to stderr and exits with EXIT_FAILURE.
   Use the function to write a macro of your own. */
#define CUK_CHECK(call) cuk_exit_on_error((call), __FILE__, __LINE__)
CUK__API void cuk_exit_on_error(cuk_status status, const char *file, int line);

/* Sends log lines to `log` instead of stderr: the notice of a fallback to the CPU, warnings, the leak list and the
   profile. A line has no newline. Any thread may call `log`. The leak list and the profile are logged after main has
   returned, so `user` must still be valid then. A null `log` restores stderr. */
CUK__API void cuk_set_log(void (*log)(const char *line, void *user), void *user);

#endif
