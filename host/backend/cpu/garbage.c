#include "backend/cpu/garbage.h"

#include <stdlib.h>
#include <string.h>

enum { GARBAGE = 0xcd };

static void *variable(const cuk__cpu_kernel *kernel, unsigned index, size_t *bytes) {
    return kernel->static_shared ? kernel->static_shared(index, bytes) : NULL;
}

void *cuk__shared_save(const cuk__cpu_kernel *kernel) {
    size_t total = 0, bytes;
    for (unsigned i = 0; variable(kernel, i, &bytes); i++)
        total += bytes;
    char *saved = malloc(total + 1), *next = saved;
    const void *start;
    for (unsigned i = 0; saved && (start = variable(kernel, i, &bytes)) != NULL; i++, next += bytes)
        memcpy(next, start, bytes);
    return saved;
}

void cuk__shared_restore(const cuk__cpu_kernel *kernel, void *saved) {
    const char *next = saved;
    size_t bytes;
    void *start;
    for (unsigned i = 0; (start = variable(kernel, i, &bytes)) != NULL; i++, next += bytes)
        memcpy(start, next, bytes);
    free(saved);
}

void cuk__shared_spoil(const cuk__cpu_kernel *kernel, size_t dynamic_bytes) {
    void *start = kernel->dynamic_shared ? kernel->dynamic_shared() : NULL;
    if (start)
        memset(start, GARBAGE, dynamic_bytes);
    size_t bytes;
    for (unsigned i = 0; (start = variable(kernel, i, &bytes)) != NULL; i++)
        memset(start, GARBAGE, bytes);
}
