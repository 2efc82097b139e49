#ifndef EXPECT_H
#define EXPECT_H

#include <cudakernels/runtime.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __FILE__, __LINE__)

static inline void expect(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: this held in release 1.0: %s\nlast error: %s\n", file, line, condition,
                cuk_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Returns the back end's name. Exits with 77, a skip, if it cannot start. */
static inline const char *start(void) {
    const char *name = "", *reason = NULL;
    cuk_status status = cuk_backend(&name, &reason);
    if (status == CUK_ERROR_NO_BACKEND) {
        fprintf(stderr, "not run: %s\n", cuk_last_error());
        exit(77);
    }
    cuk_exit_on_error(status, __FILE__, __LINE__);
    EXPECT(reason != NULL);
    return name;
}

static inline bool on_cpu(void) {
    return strcmp(start(), "cpu") == 0;
}

/* A copy of `values` in device memory. */
static inline void *upload(const void *values, size_t bytes) {
    void *memory = NULL;
    CUK_CHECK(cuk_malloc(&memory, bytes));
    CUK_CHECK(cuk_memcpy(memory, values, bytes));
    return memory;
}

static inline int read_int(const int *from) {
    int value = 0;
    CUK_CHECK(cuk_memcpy(&value, from, sizeof value));
    return value;
}

static inline float read_float(const float *from) {
    float value = 0;
    CUK_CHECK(cuk_memcpy(&value, from, sizeof value));
    return value;
}

void use_launches(void);
void use_memory(void);
void use_stock_kernels(void);

#endif
