/* This thread's failure message, and the log. */
#ifndef CUK_ERROR_H
#define CUK_ERROR_H

#include "os/os.h"

#include <cudakernels/status.h>

enum { CUK__MESSAGE_SIZE = 2048 };

/* Sets the message and returns `status`. The arguments may include cuk_last_error(). */
CUK__COLD cuk_status cuk__fail(cuk_status status, const char *format, ...) CUK__PRINTF(2);

/* Adds to the end of the message. */
CUK__COLD void cuk__append(const char *format, ...) CUK__PRINTF(1);

/* "function: `argument` is null" */
CUK__COLD cuk_status cuk__fail_null(const char *function, const char *argument);

/* For a region or an allocation that has rows but no slices. */
CUK__COLD cuk_status cuk__fail_depth(const char *function);

/* "no host memory for `what`" */
CUK__COLD cuk_status cuk__fail_host_memory(const char *what);

/* For a failure that the library gets over by itself, and that must not replace the caller's message. */
typedef struct cuk__message {
    char text[CUK__MESSAGE_SIZE];
} cuk__message;
void cuk__message_save(cuk__message *saved);
void cuk__message_restore(const cuk__message *saved);

/* For work that goes on after a failure. `status` starts as CUK_OK. */
typedef struct cuk__first_failure {
    cuk_status status;
    cuk__message message;
} cuk__first_failure;
void cuk__keep_first(cuk__first_failure *first, cuk_status status);
cuk_status cuk__report_first(const cuk__first_failure *first);

/* The names of the kernels that this thread launched last, the latest first. A GPU reports a fault at some later call,
 * whose message names them. */
enum { CUK__RECENT_KERNELS = 4 };
extern CUK__THREAD_LOCAL const char *cuk__recent_kernels[CUK__RECENT_KERNELS];

/* `name` lasts as long as the process. */
static inline void cuk__note_launch(const char *name) {
    const char *moved = name;
    for (int i = 0; i < CUK__RECENT_KERNELS; i++) {
        const char *displaced = cuk__recent_kernels[i];
        cuk__recent_kernels[i] = moved;
        if (displaced == name)
            break;
        moved = displaced;
    }
}

void cuk__log(const char *format, ...) CUK__PRINTF(1);

/* Returns from the calling function if `call` fails. */
#define CUK__TRY(call)                  \
    do {                                \
        cuk_status cuk__tried = (call); \
        if (cuk__tried != CUK_OK)       \
            return cuk__tried;          \
    } while (0)

/* Refuses a null argument of a public function. */
#define CUK__REQUIRE(argument)                          \
    do {                                                \
        if (!(argument))                                \
            return cuk__fail_null(__func__, #argument); \
    } while (0)

#endif
