/* cmocka, and the helpers that every test program shares. None of them needs CUDA. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <cudakernels/runtime.h>

/* Starts the back end that CUDAKERNELS_BACKEND names. If it cannot start, says why and exits with 77, a skip. */
void start_backend_or_skip(void);

bool on_backend(const char *wanted);
bool on_cpu(void);

#define assert_ok(call) check_status((call), CUK_OK, (const char *const[]){NULL}, __FILE__, __LINE__)

/* The call gives `status`, and its message holds each of the strings that follow. */
#define assert_fails(call, status, ...) \
    check_status((call), (status), (const char *const[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)

void check_status(cuk_status actual, cuk_status expected, const char *const *phrases, const char *file, int line);

#endif
