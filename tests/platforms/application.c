/* One application, compiled as C99, C11 and C++ with warnings as errors. It launches in both ways. */
#include <cudakernels.h>

#include <stdio.h>

int main(void) {
    float values[] = {1, 2, 3, 4}, a = 2;
    int n = 2;
    void *memory = NULL;
    CUK_CHECK(cuk_malloc(&memory, sizeof values));
    CUK_CHECK(cuk_memcpy(memory, values, sizeof values));

    float *x = (float *)memory, *y = x + 2;
    void *args[] = {&n, &a, &x, &y};
    CUK_CHECK(launch_saxpy(cuk_over(2, NULL), n, a, x, y));
    CUK_CHECK(invoke_kernel(KERNEL_saxpy, CUK_DIM(1), CUK_DIM(32), 0, NULL, args));

    CUK_CHECK(cuk_memcpy(values, memory, sizeof values));
    CUK_CHECK(cuk_free(memory));
    printf("%g %g\n", (double)values[2], (double)values[3]);
    return values[2] == 7 && values[3] == 12 ? 0 : 1;
}
