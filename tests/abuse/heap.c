#include "heap.h"

#include <errno.h>
#include <string.h>

atomic_long heap_requests, heap_blocks;
static atomic_long failing_request;

static void arm(long nth) {
    failing_request = nth ? heap_requests + nth : 0;
}

static bool disarm(void) {
    long request = atomic_exchange(&failing_request, 0);
    return request && heap_requests >= request;
}

static bool is_explained(cuk_status status) {
    return status == CUK_ERROR_OUT_OF_MEMORY && strstr(cuk_last_error(), "memory");
}

static long held(void) {
    return heap_blocks;
}

const workout failing_heap = {.arm = arm, .disarm = disarm, .is_explained = is_explained, .held = held};

#define WRAP(type, name, parameters) \
    type __real_##name parameters;   \
    type __wrap_##name parameters;   \
    type __wrap_##name parameters

static bool grant(void) {
    return ++heap_requests != failing_request;
}

static void *counted(void *block) {
    heap_blocks += block != NULL;
    return block;
}

WRAP(void *, malloc, (size_t bytes)) {
    return grant() ? counted(__real_malloc(bytes)) : NULL;
}

WRAP(void *, calloc, (size_t count, size_t bytes)) {
    return grant() ? counted(__real_calloc(count, bytes)) : NULL;
}

WRAP(void *, realloc, (void *old, size_t bytes)) {
    if (!grant())
        return NULL;
    return old ? __real_realloc(old, bytes) : counted(__real_realloc(NULL, bytes));
}

WRAP(int, posix_memalign, (void **block, size_t alignment, size_t bytes)) {
    int error = grant() ? __real_posix_memalign(block, alignment, bytes) : ENOMEM;
    heap_blocks += error == 0;
    return error;
}

WRAP(void, free, (void *block)) {
    heap_blocks -= block != NULL;
    __real_free(block);
}
