/* The kernels of <cudakernels.h>. */
#include "expect.h"

#include <cudakernels.h>

static void use_floats(void) {
    float grid[9] = {1, 2, 3, 4, 9, 6, 7, 8, 5}, zeros[9] = {0};
    float *in = upload(grid, sizeof grid), *out = upload(zeros, sizeof zeros);
    CUK_CHECK(launch_sum_f32(cuk_over(9, NULL), in, 9, out));
    CUK_CHECK(launch_dot_f32(cuk_over(2, NULL), in, in, 2, out + 1));
    CUK_CHECK(launch_saxpy(cuk_over(1, NULL), 1, 2, in + 2, out + 2));
    CUK_CHECK(launch_heat_step(cuk_over_2d(3, 1, NULL), 3, 3, 0.25f, in, out));
    EXPECT(read_float(out) == 45 && read_float(out + 1) == 5 && read_float(out + 2) == 6 && read_float(out + 4) == 5);
    CUK_CHECK(launch_transpose(cuk_over(256, NULL), 3, 2, in, out));
    EXPECT(read_float(out + 1) == 4 && read_float(out + 4) == 3);
    CUK_CHECK(cuk_free(in));
    CUK_CHECK(cuk_free(out));
}

static void use_doubles(void) {
    double values[] = {3, 4, 0, 0}, *x = upload(values, sizeof values);
    CUK_CHECK(launch_sum_f64(cuk_over(2, NULL), x, 2, x + 2));
    CUK_CHECK(launch_dot_f64(cuk_over(2, NULL), x, x, 2, x + 3));
    CUK_CHECK(cuk_memcpy(values, x, sizeof values));
    EXPECT(values[2] == 7 && values[3] == 25);
    CUK_CHECK(cuk_free(x));
}

static void use_histogram(void) {
    unsigned long long counts[256] = {0}, *out = upload(counts, sizeof counts);
    unsigned char *text = upload("banana", 6);
    CUK_CHECK(launch_histogram(cuk_over(6, NULL), text, 6, out));
    CUK_CHECK(cuk_memcpy(counts, out, sizeof counts));
    EXPECT(counts['a'] == 3 && counts['n'] == 2 && counts['z'] == 0);
    CUK_CHECK(cuk_free(text));
    CUK_CHECK(cuk_free(out));
}

void use_stock_kernels(void) {
    EXPECT(cuk_table_kernel(TABLE_cudakernels, 0) == KERNEL_saxpy);
    use_floats();
    use_doubles();
    use_histogram();
}
