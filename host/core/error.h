/* This thread's failure message, and the log. */
#ifndef CUK_ERROR_H
#define CUK_ERROR_H

#include "os/os.h"

#include <cudakernels/status.h>

enum { CUK__MESSAGE_SIZE = 1024 };

/* Sets the message and returns `status`. The arguments may include cuk_last_error(). */
cuk_status cuk__fail(cuk_status status, const char *format, ...) CUK__PRINTF(2);

/* Adds to the end of the message. */
void cuk__append(const char *format, ...) CUK__PRINTF(1);

/* "function: `argument` is null" */
cuk_status cuk__fail_null(const char *function, const char *argument);

/* "no host memory for `what`" */
cuk_status cuk__fail_host_memory(const char *what);

void cuk__log(const char *format, ...) CUK__PRINTF(1);

/* Returns from the calling function if `call` fails. */
#define CUK__TRY(call)                       \
    do {                                     \
        cuk_status cuk__tried = (call);      \
        if (cuk__tried != CUK_OK)            \
            return cuk__tried;               \
    } while (0)

/* Refuses a null argument of a public function. */
#define CUK__REQUIRE(argument)                          \
    do {                                                \
        if (!(argument))                                \
            return cuk__fail_null(__func__, #argument); \
    } while (0)

#endif
