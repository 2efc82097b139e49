/* Links one table and loads another, which works on the same stream and memory. */
#include <cudakernels.h>

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef cuk_status (*scale_launcher)(cuk_config, int, float, float *);

static int fail(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    return 1;
}

int main(int argc, char **argv) {
    void *library = dlopen(argv[argc - 1], RTLD_NOW);
    if (!library)
        return fail(dlerror());
    const scale_launcher *launch_scale = dlsym(library, "launch_scale__mykernels");
    cuk_kernel_id id;
    CUK_CHECK(cuk_table_find(dlsym(library, "TABLE_mykernels"), "scale", &id));
    if (!launch_scale || id != dlsym(library, "KERNEL_scale"))
        return fail("the library lacks launch_scale or KERNEL_scale");
    if ((*launch_scale)(cuk_over(SIZE_MAX, NULL), 0, 0, NULL) == CUK_OK || !strstr(cuk_last_error(), "scale"))
        return fail("the library has a runtime of its own");

    float values[] = {1, 2, 3, 10, 20, 30}, factor = 10;
    int n = 3;
    void *memory;
    cuk_stream stream;
    CUK_CHECK(cuk_stream_create(&stream));
    CUK_CHECK(cuk_malloc(&memory, sizeof values));
    float *x = memory, *y = x + n;
    void *args[] = {&n, &factor, &y};
    CUK_CHECK(cuk_memcpy(x, values, sizeof values));
    CUK_CHECK((*launch_scale)(cuk_over(3, stream), n, 2, x));
    CUK_CHECK(launch_saxpy(cuk_over(3, stream), n, 1, x, y));
    CUK_CHECK(cuk_launch(id, cuk_over(3, stream), args));
    dlclose(library);
    CUK_CHECK(cuk_memcpy(values, y, 3 * sizeof *y));
    CUK_CHECK(cuk_free(memory));
    CUK_CHECK(cuk_stream_destroy(stream));
    printf("%g %g %g\n", values[0], values[1], values[2]);
    return 0;
}
