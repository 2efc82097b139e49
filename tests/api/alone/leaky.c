/* Leaks from known lines, for leak_callers.sh. The argument is leaky_module.c's library. */
#include <cudakernels/runtime.h>

#include <dlfcn.h>
#include <stdlib.h>

enum { SKIP = 77 };

static __attribute__((noinline)) void *make_array(size_t bytes) {
    void *array = NULL;
    CUK_CHECK(cuk_malloc(&array, bytes)); /* in the wrapper */
    return array;
}

int main(int argc, char **argv) {
    if (cuk_backend(NULL, NULL) != CUK_OK)
        return SKIP;
    void *module = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    void (*leak)(void) = NULL;
    *(void **)&leak = module ? dlsym(module, "leak") : NULL;
    if (!leak)
        return EXIT_FAILURE;
    for (volatile int i = 0; i < 200; i++)
        make_array(10); /* in the loop */
    make_array(7);      /* once */
    CUK_CHECK(cuk_free(make_array(5000)));
    leak();
    return dlclose(module);
}
