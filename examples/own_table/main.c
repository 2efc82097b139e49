/* Evaluates x^2 - 2x - 3 at seven points, and clamps the values, with kernels from this folder's table. */
#include <curve_kernels.h>
#include <stdio.h>

enum { N = 7 };

int main(void) {
    const float coefficients[] = {-3, -2, 1};
    CUK_CHECK(cuk_variable_write(VARIABLE_coefficients, 0, coefficients, sizeof coefficients));

    float *ys;
    CUK_CHECK(cuk_malloc_managed((void **)&ys, N * sizeof *ys));
    range xs = {.first = -1, .step = 1, .count = N};
    CUK_CHECK(launch_evaluate(cuk_over(N, NULL), xs, ys));
    CUK_CHECK(launch_clamp_f32(cuk_over(N, NULL), N, -3.5f, 10, ys));
    CUK_CHECK(cuk_synchronize());

    for (int i = 0; i < N; i++)
        printf("%g%c", ys[i], i < N - 1 ? ' ' : '\n');
    CUK_CHECK(cuk_free(ys));
    return 0;
}
