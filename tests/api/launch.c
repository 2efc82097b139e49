/* The shape of a launch, and every launch that is refused. */
#include "api.h"

#include <limits.h>

static void assert_shape(cuk_config config, cuk_dim3 grid, cuk_dim3 block) {
    cuk_dim3 shape[2];
    unsigned *reported = device_zeros(sizeof shape);
    assert_ok(launch_report_shape(config, reported));
    assert_ok(cuk_memcpy(shape, reported, sizeof shape));
    assert_memory_equal(&shape[0], &grid, sizeof grid);
    assert_memory_equal(&shape[1], &block, sizeof block);
    assert_ok(cuk_free(reported));
}

static void assert_each_visited_once(cuk_config config, size_t width, size_t height, size_t depth) {
    size_t count = width * height * depth;
    unsigned *visits = device_zeros(count * sizeof *visits);
    unsigned *seen = test_malloc(count * sizeof *seen);
    assert_ok(launch_visit(config, width, height, depth, visits));
    assert_ok(cuk_memcpy(seen, visits, count * sizeof *seen));
    for (size_t i = 0; i < count; i++)
        assert_int_equal(seen[i], 1);
    test_free(seen);
    assert_ok(cuk_free(visits));
}

/* No refused launch ran, and the next one does. */
static void assert_unharmed(unsigned *word) {
    assert_ok(launch_append_digit(single(NULL), word, 7));
    assert_int_equal(word_at(word), 7);
}

static cuk_status append_with(cuk_dim3 grid, cuk_dim3 block, unsigned *word) {
    return launch_append_digit((cuk_config){.grid = grid, .block = block}, word, 1);
}

static void the_three_ways_to_launch_agree(void **state) {
    unsigned *word = *state;
    unsigned digit = 2;
    void *args[] = {&word, &digit};
    assert_ok(launch_append_digit(single(NULL), word, 1));
    assert_ok(invoke_kernel(KERNEL_append_digit, CUK_DIM(1), CUK_DIM(1), 0, NULL, args));
    digit = 3;
    assert_ok(cuk_launch(KERNEL_append_digit, single(NULL), args));
    digit = 4;
    assert_int_equal(word_at(word), 123);
}

static void a_kernel_without_parameters_needs_no_args(void **state) {
    (void)state;
    assert_ok(invoke_kernel(KERNEL_nothing, CUK_DIM(1), CUK_DIM(1), 0, NULL, NULL));
    assert_ok(launch_nothing(single(NULL)));
    assert_ok(cuk_synchronize());
}

static void wide_arguments_arrive_whole(void **state) {
    (void)state;
    const uint64_t wide = ((uint64_t)1 << 40) + 5;
    uint64_t seen[2];
    uint64_t *out = device_zeros(sizeof seen);
    assert_ok(launch_store_wide(single(NULL), out, wide, wide + 1));
    assert_ok(cuk_memcpy(seen, out, sizeof seen));
    assert_int_equal(seen[0], wide);
    assert_int_equal(seen[1], wide + 1);
    assert_ok(cuk_free(out));
}

static void dim_fills_with_ones_and_saturates(void **state) {
    (void)state;
    const cuk_dim3 made[] = {CUK_DIM(5), CUK_DIM(5, 6), CUK_DIM(5, 6, 7), CUK_DIM(-1, (int64_t)1 << 32, SIZE_MAX)};
    const cuk_dim3 expected[] = {{5, 1, 1}, {5, 6, 1}, {5, 6, 7}, {UINT_MAX, UINT_MAX, UINT_MAX}};
    assert_memory_equal(made, expected, sizeof made);
}

static void a_given_shape_reaches_the_kernel(void **state) {
    (void)state;
    const cuk_dim3 shapes[][2] = {{{2, 3, 4}, {5, 6, 7}},
                                  {{1, 65535, 1}, {1, 1, 1}},
                                  {{1, 1, 65535}, {1, 1, 1}},
                                  {{1, 1, 1}, {1, 1024, 1}},
                                  {{1, 1, 1}, {16, 1, 64}}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_shape((cuk_config){.grid = shapes[i][0], .block = shapes[i][1]}, shapes[i][0], shapes[i][1]);
}

static void an_extent_rounds_up_to_whole_blocks(void **state) {
    (void)state;
    assert_shape(cuk_over(256, NULL), CUK_DIM(1), CUK_DIM(256));
    assert_shape(cuk_over(257, NULL), CUK_DIM(2), CUK_DIM(256));
    cuk_config config = cuk_over_3d(9, 8, 7, NULL);
    config.block = CUK_DIM(4, 4, 2);
    assert_shape(config, CUK_DIM(3, 2, 4), config.block);
}

static void an_extent_is_covered(void **state) {
    (void)state;
    assert_each_visited_once(cuk_over(1, NULL), 1, 1, 1);
    assert_each_visited_once(cuk_over(1001, NULL), 1001, 1, 1);
    assert_each_visited_once(cuk_over_2d(67, 35, NULL), 67, 35, 1);
    assert_each_visited_once(cuk_over_2d(1, 300, NULL), 1, 300, 1);
    assert_each_visited_once(cuk_over_3d(33, 9, 5, NULL), 33, 9, 5);
    assert_each_visited_once(cuk_over_3d(1, 1, 70, NULL), 1, 1, 70);
}

static void an_extent_of_int_max_gets_its_grid(void **state) {
    (void)state;
    if (on_cpu())
        skip(); /* two billion threads */
    assert_shape(cuk_over(INT_MAX, NULL), CUK_DIM(1 << 23), CUK_DIM(256));
}

static void no_work_is_success(void **state) {
    unsigned *word = *state;
    assert_ok(launch_append_digit(cuk_over(0, NULL), word, 1));
    assert_ok(launch_append_digit(cuk_over_2d(5, 0, NULL), word, 1));
    assert_ok(launch_append_digit(cuk_over_3d(5, 5, 0, NULL), word, 1));
    assert_ok(append_with(CUK_DIM(0), CUK_DIM(1), word));
    assert_ok(append_with(CUK_DIM(1, 0), CUK_DIM(1), word));
    assert_unharmed(word);
}

static void a_dimension_left_zero_is_explained(void **state) {
    unsigned *word = *state;
    assert_fails(append_with((cuk_dim3){4, 0, 0}, CUK_DIM(1), word), CUK_ERROR_INVALID, "append_digit", "grid",
                 "CUK_DIM");
    assert_fails(append_with(CUK_DIM(1), (cuk_dim3){32, 0, 0}, word), CUK_ERROR_INVALID, "append_digit", "block",
                 "CUK_DIM");
    assert_fails(append_with(CUK_DIM(1), CUK_DIM(0), word), CUK_ERROR_INVALID, "append_digit", "block");
    assert_fails(append_with(CUK_DIM(1), CUK_DIM(1, 0), word), CUK_ERROR_INVALID, "append_digit", "block");
    assert_fails(append_with(CUK_DIM(1), CUK_DIM(0, 0, 0), word), CUK_ERROR_INVALID, "append_digit", "block");
    assert_fails(launch_append_digit((cuk_config){0}, word, 1), CUK_ERROR_INVALID, "append_digit");
    cuk_config config = cuk_over(100, NULL);
    config.block.x = 32;
    assert_fails(launch_append_digit(config, word, 1), CUK_ERROR_INVALID, "append_digit", "block");
    assert_unharmed(word);
}

static void an_oversized_dimension_names_value_and_limit(void **state) {
    const struct {
        cuk_dim3 grid, block;
        const char *field, *value, *limit;
    } cases[] = {
        {{2147483648U, 1, 1}, {1, 1, 1}, "grid", "2147483648", "2147483647"},
        {CUK_DIM((int64_t)1 << 32), {1, 1, 1}, "grid", "4294967295", "2147483647"},
        {CUK_DIM(-1), {1, 1, 1}, "grid", "4294967295", "2147483647"},
        {{1, 65536, 1}, {1, 1, 1}, "grid", "65536", "65535"},
        {{1, 1, 70000}, {1, 1, 1}, "grid", "70000", "65535"},
        {{1, 1, 1}, {2048, 1, 1}, "block", "2048", "1024"},
        {{1, 1, 1}, {1, 1025, 1}, "block", "1025", "1024"},
        {{1, 1, 1}, {1, 1, 65}, "block", "65", "64"},
        {{1, 1, 1}, {32, 32, 2}, "block", "2048", "1024"},
        {{1, 1, 1}, {65536, 65536, 1}, "block", "65536", "1024"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(append_with(cases[i].grid, cases[i].block, *state), CUK_ERROR_INVALID, "append_digit",
                     cases[i].field, cases[i].value, cases[i].limit);
    assert_unharmed(*state);
}

static void an_oversized_extent_names_the_limit(void **state) {
    unsigned *word = *state;
    assert_fails(launch_append_digit(cuk_over(SIZE_MAX, NULL), word, 1), CUK_ERROR_INVALID, "append_digit",
                 decimal(SIZE_MAX), "2147483647");
    assert_fails(launch_append_digit(cuk_over((size_t)1 << 40, NULL), word, 1), CUK_ERROR_INVALID, "2147483647");
    assert_fails(launch_append_digit(cuk_over_2d(1, INT_MAX, NULL), word, 1), CUK_ERROR_INVALID, "65535");
    assert_fails(launch_append_digit(cuk_over_3d(1, 1, SIZE_MAX, NULL), word, 1), CUK_ERROR_INVALID, "65535");
    assert_unharmed(word);
}

static void an_extent_with_a_grid_is_refused(void **state) {
    cuk_config config = cuk_over(100, NULL);
    config.grid = CUK_DIM(1);
    assert_fails(launch_append_digit(config, *state, 1), CUK_ERROR_INVALID, "append_digit", "grid");
    assert_unharmed(*state);
}

static void null_args_are_refused(void **state) {
    unsigned *word = *state;
    void *args[] = {&word, NULL};
    assert_fails(invoke_kernel(KERNEL_append_digit, CUK_DIM(1), CUK_DIM(1), 0, NULL, NULL), CUK_ERROR_INVALID,
                 "append_digit", "args", "null");
    assert_fails(invoke_kernel(KERNEL_store, CUK_DIM(1), CUK_DIM(1), 0, NULL, args), CUK_ERROR_INVALID, "store",
                 "value", "null");
    assert_unharmed(word);
}

static void a_gpu_source_is_named_on_the_cpu(void **state) {
    if (!on_cpu())
        skip();
    cuk_resources resources;
    assert_fails(launch_bounded(single(NULL), *state), CUK_ERROR_UNSUPPORTED, "bounded", "GPU_SOURCES");
    assert_fails(cuk_kernel_resources(KERNEL_bounded, &resources), CUK_ERROR_UNSUPPORTED, "bounded");
    assert_fails(cuk_variable_read(VARIABLE_gpu_tally, 0, &resources, 1), CUK_ERROR_UNSUPPORTED, "gpu_tally");
    assert_unharmed(*state);
}

int test_launch(void) {
    const struct CMUnitTest tests[] = {
        test_with_word(the_three_ways_to_launch_agree),
        cmocka_unit_test(a_kernel_without_parameters_needs_no_args),
        cmocka_unit_test(wide_arguments_arrive_whole),
        cmocka_unit_test(dim_fills_with_ones_and_saturates),
        cmocka_unit_test(a_given_shape_reaches_the_kernel),
        cmocka_unit_test(an_extent_rounds_up_to_whole_blocks),
        cmocka_unit_test(an_extent_is_covered),
        cmocka_unit_test(an_extent_of_int_max_gets_its_grid),
        test_with_word(no_work_is_success),
        test_with_word(a_dimension_left_zero_is_explained),
        test_with_word(an_oversized_dimension_names_value_and_limit),
        test_with_word(an_oversized_extent_names_the_limit),
        test_with_word(an_extent_with_a_grid_is_refused),
        test_with_word(null_args_are_refused),
        test_with_word(a_gpu_source_is_named_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
