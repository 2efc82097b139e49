#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static CUK__THREAD_LOCAL cuk__message message;
CUK__THREAD_LOCAL const char *cuk__recent_kernels[CUK__RECENT_KERNELS];

static void (*log_callback)(const char *line, void *user);
static void *log_user;

const char *cuk_last_error(void) {
    return message.text;
}

cuk_status cuk__fail(cuk_status status, const char *format, ...) {
    cuk__message next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    cuk__message_restore(&next);
    return status;
}

void cuk__append(const char *format, ...) {
    size_t length = strlen(message.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text + length, sizeof message.text - length, format, arguments);
    va_end(arguments);
}

cuk_status cuk__fail_null(const char *function, const char *argument) {
    return cuk__fail(CUK_ERROR_INVALID, "%s: `%s` is null", function, argument);
}

cuk_status cuk__fail_depth(const char *function) {
    return cuk__fail(CUK_ERROR_INVALID, "%s: `depth` is 0, but a dimension that is not used must be 1", function);
}

cuk_status cuk__fail_host_memory(const char *what) {
    return cuk__fail(CUK_ERROR_OUT_OF_MEMORY, "no host memory for %s", what);
}

void cuk__message_save(cuk__message *saved) {
    memcpy(saved->text, message.text, strlen(message.text) + 1);
}

void cuk__message_restore(const cuk__message *saved) {
    memcpy(message.text, saved->text, strlen(saved->text) + 1);
}

void cuk__keep_first(cuk__first_failure *first, cuk_status status) {
    if (status != CUK_OK && first->status == CUK_OK) {
        first->status = status;
        cuk__message_save(&first->message);
    }
}

cuk_status cuk__report_first(const cuk__first_failure *first) {
    if (first->status != CUK_OK)
        cuk__message_restore(&first->message);
    return first->status;
}

void cuk_set_log(void (*log)(const char *line, void *user), void *user) {
    cuk__lock(CUK__LOCK_LOG);
    log_callback = log;
    log_user = user;
    cuk__unlock(CUK__LOCK_LOG);
}

void cuk__log(const char *format, ...) {
    cuk__message line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);

    cuk__lock(CUK__LOCK_LOG);
    void (*callback)(const char *, void *) = log_callback;
    void *user = log_user;
    cuk__unlock(CUK__LOCK_LOG);
    if (callback)
        callback(line.text, user);
    else
        fprintf(stderr, "cudakernels: %s\n", line.text);
}
