/* Status codes, messages and the version. */
#include "base/error.h"

#include <cudakernels/detail/macros.h>
#include <cudakernels/version.h>

#include <stdio.h>
#include <stdlib.h>

const char *cuk_version(void) {
    return CUK__TEXT(CUK_VERSION_MAJOR) "." CUK__TEXT(CUK_VERSION_MINOR) "." CUK__TEXT(CUK_VERSION_PATCH);
}

const char *cuk_status_name(cuk_status status) {
    static const char *const names[] = {
        "CUK_OK",
        "CUK_ERROR_INVALID",
        "CUK_ERROR_OUT_OF_MEMORY",
        "CUK_ERROR_UNSUPPORTED",
        "CUK_ERROR_NO_BACKEND",
        "CUK_ERROR_KERNEL_FAULT",
        "CUK_ERROR_CONTEXT_LOST",
        "CUK_ERROR_SYSTEM",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "an unknown cuk_status";
}

void cuk_exit_on_error(cuk_status status, const char *file, int line) {
    if (status == CUK_OK)
        return;
    fprintf(stderr, "%s:%d: %s: %s\n", file ? file : "?", line, cuk_status_name(status), cuk_last_error());
    exit(EXIT_FAILURE);
}
