#include <mykernels.h>

#include <stdio.h>

int main(void) {
    float values[] = {1, 2, 3};
    void *on_device;
    CUK_CHECK(cuk_malloc(&on_device, sizeof values));
    CUK_CHECK(cuk_memcpy(on_device, values, sizeof values));
    CUK_CHECK(launch_scale(cuk_over(3, NULL), 3, 2, (float *)on_device));
    CUK_CHECK(cuk_memcpy(values, on_device, sizeof values));
    CUK_CHECK(cuk_free(on_device));
    printf("%g %g %g\n", values[0], values[1], values[2]);
    return 0;
}
