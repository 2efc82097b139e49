#include <cudakernels/runtime.h>

void leak(void);

void leak(void) {
    void *staging = NULL;
    CUK_CHECK(cuk_malloc_pinned(&staging, 3000)); /* in the library */
}
