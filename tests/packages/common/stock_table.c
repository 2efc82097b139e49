#include <cudakernels.h>

#include <stdio.h>

int main(void) {
    float values[] = {1, 2, 3, 10, 20, 30};
    void *memory;
    CUK_CHECK(cuk_malloc(&memory, sizeof values));
    float *x = (float *)memory, *y = x + 3, a = 2;
    int n = 3;
    void *args[] = {&n, &a, &x, &y};
    CUK_CHECK(cuk_memcpy(x, values, sizeof values));
    CUK_CHECK(launch_saxpy(cuk_over(3, NULL), n, a, x, y));
    CUK_CHECK(invoke_kernel(KERNEL_saxpy, CUK_DIM(1), CUK_DIM(n, 1), 0, NULL, args));
    CUK_CHECK(cuk_memcpy(values, y, 3 * sizeof *y));
    CUK_CHECK(cuk_free(memory));
    printf("%g %g %g\n", values[0], values[1], values[2]);
    return 0;
}
