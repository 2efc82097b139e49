/* The library's own kernels at their edge sizes, off alignment, and in launches of every shape that they allow.
   Inputs are small whole numbers, so every result is exact. */
#include <cudakernels.h>
#include <fixtures.h>
#include <limits.h>
#include <stdlib.h>

enum { MARGIN = 3, MARK = 0x5a };

/* An array on the host and on the device. There, it starts off alignment and has marked margins. */
typedef struct array {
    void *host, *device;
    size_t bytes, margin;
} array;

static array make_array(size_t count, size_t size) {
    array a = {.host = calloc(count + 1, size), .bytes = count * size, .margin = MARGIN * size};
    assert_non_null(a.host);
    assert_ok(cuk_malloc(&a.device, a.bytes + 2 * a.margin));
    assert_ok(cuk_memset(a.device, MARK, a.bytes + 2 * a.margin));
    a.device = (char *)a.device + a.margin;
    return a;
}

static void *upload(array a) {
    assert_ok(cuk_memcpy(a.device, a.host, a.bytes));
    return a.device;
}

static void *download(array a) {
    assert_ok(cuk_memcpy(a.host, a.device, a.bytes));
    return a.host;
}

static void check_margins_and_free(array a) {
    unsigned char margins[2 * MARGIN * sizeof(double)];
    char *allocation = (char *)a.device - a.margin;
    assert_ok(cuk_memcpy(margins, allocation, a.margin));
    assert_ok(cuk_memcpy(margins + a.margin, (char *)a.device + a.bytes, a.margin));
    for (size_t i = 0; i < 2 * a.margin; i++)
        assert_int_equal(margins[i], MARK);
    assert_ok(cuk_free(allocation));
    free(a.host);
}

/* From 1 to 13, with no short period. */
static float pattern(size_t i) {
    return (float)(1 + (i * 2654435761U >> 7 & 0xffffff) % 13);
}

static array make_floats(size_t count, size_t seed) {
    array a = make_array(count, sizeof(float));
    for (size_t i = 0; i < count; i++)
        ((float *)a.host)[i] = pattern(seed + i);
    upload(a);
    return a;
}

static cuk_config shape(cuk_dim3 grid, cuk_dim3 block) {
    return (cuk_config){.grid = grid, .block = block};
}

static void saxpy_is_right_round_a_block(void **state) {
    (void)state;
    const int sizes[] = {0, 1, 255, 256, 257, 5001};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        int n = sizes[s];
        array x = make_floats(n, 0), y = make_floats(n, 7);
        assert_ok(launch_saxpy(cuk_over(n, NULL), n, 2.0f, x.device, y.device));
        assert_ok(launch_saxpy(cuk_over(n, NULL), -1, 2.0f, x.device, y.device));
        const float *result = download(y);
        for (int i = 0; i < n; i++)
            assert_true(result[i] == 2 * pattern(i) + pattern(7 + i));
        check_margins_and_free(x);
        check_margins_and_free(y);
    }
}

static void check_reductions(cuk_config config, size_t n) {
    array x = make_floats(n, 0), y = make_floats(n, 7), narrow = make_floats(2, 0);
    array wide_x = make_array(n, sizeof(double)), wide_y = make_array(n, sizeof(double));
    array wide = make_array(2, sizeof(double));
    /* Too big for a float to add to exactly. */
    const double big = 1099511627776.0;
    double sum = 0, dot = 0;
    for (size_t i = 0; i < n; i++) {
        ((double *)wide_x.host)[i] = pattern(i) + (i == 0 ? big : 0);
        ((double *)wide_y.host)[i] = pattern(7 + i);
        sum += pattern(i);
        dot += pattern(i) * pattern(7 + i);
    }
    float *narrow_out = narrow.device;
    double *wide_out = upload(wide);
    assert_ok(launch_sum_f32(config, x.device, n, narrow_out));
    assert_ok(launch_dot_f32(config, x.device, y.device, n, narrow_out + 1));
    assert_ok(launch_sum_f64(config, upload(wide_x), n, wide_out));
    assert_ok(launch_dot_f64(config, wide_x.device, upload(wide_y), n, wide_out + 1));

    /* They add to what was there. */
    narrow_out = download(narrow);
    wide_out = download(wide);
    assert_true(narrow_out[0] == pattern(0) + sum);
    assert_true(narrow_out[1] == pattern(1) + dot);
    assert_true(wide_out[0] == sum + (n ? big : 0));
    assert_true(wide_out[1] == dot + (n ? big * pattern(7) : 0));
    array all[] = {x, y, narrow, wide_x, wide_y, wide};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        check_margins_and_free(all[i]);
}

static void reductions_are_right_round_a_tile(void **state) {
    (void)state;
    const size_t sizes[] = {0, 1, 2047, 2048, 2049};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        check_reductions(cuk_over(sizes[s], NULL), sizes[s]);
}

static void reductions_take_any_launch(void **state) {
    (void)state;
    const unsigned shapes[][2] = {{1, 1}, {3, 2}, {2, 33}, {3, 100}, {40, 7}, {1, 1024}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++)
        check_reductions(shape(CUK_DIM(shapes[s][0]), CUK_DIM(shapes[s][1])), 9001);
    check_reductions(cuk_over(64, NULL), 0);
}

static void check_histogram(cuk_config config, size_t n, unsigned values) {
    array bytes = make_array(n, 1), counts = make_array(256, sizeof(unsigned long long));
    unsigned long long expected[256];
    /* The counts start where one more carries into the upper half. */
    for (size_t bin = 0; bin < 256; bin++)
        expected[bin] = ((unsigned long long *)counts.host)[bin] = UINT32_MAX;
    for (size_t i = 0; i < n; i++)
        expected[((unsigned char *)bytes.host)[i] = (unsigned char)(255 - (i * i / 3 + i) % values)]++;
    assert_ok(launch_histogram(config, upload(bytes), n, upload(counts)));
    assert_memory_equal(download(counts), expected, sizeof expected);
    check_margins_and_free(bytes);
    check_margins_and_free(counts);
}

static void histogram_is_right_in_any_launch(void **state) {
    (void)state;
    const size_t sizes[] = {0, 1, 16383, 16384, 16385};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        check_histogram(cuk_over(sizes[s], NULL), sizes[s], 256);
    check_histogram(shape(CUK_DIM(1), CUK_DIM(1)), 40000, 256);
    check_histogram(shape(CUK_DIM(2), CUK_DIM(300)), 70000, 256);
    check_histogram(shape(CUK_DIM(2), CUK_DIM(33)), 40000, 1);
}

static void check_transpose(cuk_config config, size_t width, size_t height) {
    array in = make_array(width * height, sizeof(float)), out = make_array(width * height, sizeof(float));
    for (size_t i = 0; i < width * height; i++)
        ((float *)in.host)[i] = (float)i;
    assert_ok(launch_transpose(config, width, height, upload(in), out.device));
    const float *result = download(out);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            assert_true(result[x * height + y] == (float)(y * width + x));
    check_margins_and_free(in);
    check_margins_and_free(out);
}

static void check_heat_step(cuk_config config, size_t width, size_t height) {
    array in = make_floats(width * height, 0), out = make_floats(width * height, 7);
    assert_ok(launch_heat_step(config, width, height, 0.125f, in.device, out.device));
    const float *before = in.host, *result = download(out);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t i = y * width + x;
            if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
                assert_true(result[i] == pattern(7 + i));
            else
                assert_true(result[i] ==
                            before[i] / 2 +
                                (before[i - 1] + before[i + 1] + before[i - width] + before[i + width]) / 8);
        }
    }
    check_margins_and_free(in);
    check_margins_and_free(out);
}

static void check_2d_kernel(void (*check)(cuk_config config, size_t width, size_t height)) {
    const size_t sizes[][2] = {{0, 5},  {5, 0},   {1, 1},   {2, 2},   {3, 3},   {1, 70}, {70, 1},
                               {33, 9}, {34, 10}, {35, 11}, {63, 65}, {64, 64}, {65, 63}};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        check(cuk_over_2d(sizes[s][0], sizes[s][1], NULL), sizes[s][0], sizes[s][1]);
        check(cuk_over(5, NULL), sizes[s][0], sizes[s][1]);
    }
    check(shape(CUK_DIM(1), CUK_DIM(1)), 131, 133);
    check(shape(CUK_DIM(2, 2), CUK_DIM(7, 3)), 195, 133);
    check(shape(CUK_DIM(1, 3), CUK_DIM(1, 100)), 67, 261);
}

static void transpose_is_right_in_any_launch(void **state) {
    (void)state;
    check_2d_kernel(check_transpose);
}

static void heat_step_is_right_in_any_launch(void **state) {
    (void)state;
    check_2d_kernel(check_heat_step);
}

static float read_float(const float *device) {
    float value;
    assert_ok(cuk_memcpy(&value, device, sizeof value));
    return value;
}

/* One cell near the end, past 2^32, goes through each kernel. It needs a GPU with 35 GB free. */
static void indices_do_not_wrap(void **state) {
    (void)state;
    const size_t side = 65600, n = side * side, cell = (side - 2) * side + side - 3;
    size_t free_bytes;
    assert_ok(cuk_device_memory(&free_bytes, NULL));
    if (on_cpu() || free_bytes < (2 * n + n / 8) * sizeof(float))
        skip();
    float *a = device_zeros(n * sizeof *a), *b = device_zeros(n * sizeof *b), *total = device_zeros(sizeof *total);
    assert_ok(cuk_memcpy(a + cell, &(float){8}, sizeof *a));

    assert_ok(launch_transpose(cuk_over_2d(2048, 2048, NULL), side, side, a, b));
    assert_true(read_float(b + cell - side + 1) == 8);
    assert_ok(launch_heat_step(cuk_over_2d(2048, 2048, NULL), side, side, 0.125f, a, b));
    assert_true(read_float(b + cell) == 4);
    assert_ok(launch_sum_f32(cuk_over(1 << 20, NULL), b, n, total));
    assert_true(read_float(total) == 7); /* one neighbour is in the last row, which is left alone */

    /* 384 does not divide 2^31, so the last block reaches past INT_MAX. */
    cuk_config config = cuk_over(INT_MAX, NULL);
    config.block = CUK_DIM(384);
    size_t first = cell + 1 - INT_MAX;
    assert_ok(launch_saxpy(config, INT_MAX, 2, a + first, b + first));
    assert_true(read_float(b + cell) == 20);
    assert_ok(cuk_free(a));
    assert_ok(cuk_free(b));
    assert_ok(cuk_free(total));
}

int main(void) {
    start_backend_or_skip();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saxpy_is_right_round_a_block),
        cmocka_unit_test(reductions_are_right_round_a_tile),
        cmocka_unit_test(reductions_take_any_launch),
        cmocka_unit_test(histogram_is_right_in_any_launch),
        cmocka_unit_test(transpose_is_right_in_any_launch),
        cmocka_unit_test(heat_step_is_right_in_any_launch),
        cmocka_unit_test(indices_do_not_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
