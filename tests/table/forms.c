#include "results.h"

#include <table_forms.h>

int count_host_calls(void);
cuk_status launch_from_source(int *out, cuk_stream stream, unsigned depth);
cuk_status launch_with_wrong_type(void *out);
void doubled_the_old_way(int *value);

#define assert_gives(launch, expected)             \
    do {                                           \
        assert_ok(launch);                         \
        assert_int_equal(take_result(), expected); \
    } while (0)

static void every_form_of_kernel_runs(void **state) {
    (void)state;
    assert_gives(launch_plain(single(NULL), results), 1);
    assert_gives(launch_c_linkage(single(NULL), results), 3);
    assert_gives(launch_overload_int(single(NULL), results, 7), 7);
    assert_gives(launch_overload_double(single(NULL), results, -8), 8);
    assert_gives(launch_scaled_by_3(single(NULL), results, 5), 15);
    assert_gives(launch_deduced(single(NULL), results, 0), sizeof(double));
    assert_gives(launch_unnamed_namespace(single(NULL), results), 5);
    assert_gives(launch_complex(single(NULL), results), 1);
}

static void each_source_keeps_its_own_definitions(void **state) {
    (void)state;
    assert_gives(launch_file_static(single(NULL), results), 111);
    assert_gives(launch_other_static(single(NULL), results), 222);
    assert_gives(launch_recurring(single(NULL), results, NULL), 6);
    assert_gives(launch_other_recurring(single(NULL), results, NULL), 7);
}

static void an_id_is_an_address_constant(void **state) {
    (void)state;
    static const cuk_kernel_id ids[] = {KERNEL_plain, KERNEL_c_linkage};
    void *args[] = {&results};
    assert_gives(invoke_kernel(ids[1], CUK_DIM(1), CUK_DIM(1), 0, NULL, args), 3);
}

static void both_empty_lists_mean_no_parameters(void **state) {
    (void)state;
    assert_ok(launch_tick(single(NULL)));
    assert_ok(launch_tick_too(single(NULL)));
    assert_int_equal(first_word_of(VARIABLE_ticks), 2);
}

static void sixty_four_parameters_arrive_in_order(void **state) {
    (void)state;
    int expected[63];
    for (int i = 0; i < 63; i++)
        expected[i] = i + 1;
    assert_ok(launch_sixty_four(single(NULL), results, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
                                19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40,
                                41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62,
                                63));
    assert_results(expected, sizeof expected);
}

static void scalars_are_converted_and_arrive_whole(void **state) {
    (void)state;
    const int an_int = 12;
    const double expected[] = {'c', 1, 0, GREEN, 0x1p40, 12, 3, -4};
    assert_ok(launch_scalars(single(NULL), results, 'c', an_int, false, GREEN, 1ULL << 40, an_int, 3, -4));
    assert_results(expected, sizeof expected);
}

static void structs_arrive_by_value(void **state) {
    (void)state;
    const double expected[] = {'t', -1.5, 2.5, 1, 8, 9};
    assert_ok(launch_structs(single(NULL), results, (struct box){'t', -1.5, 2.5, NULL}, (tile){{[0] = 8, [63] = 9}}));
    assert_results(expected, sizeof expected);
}

static void vectors_and_complex_numbers_arrive_by_value(void **state) {
    (void)state;
    const double expected[] = {3, 5, 6, 9, 10, 13, 15, 18, 20, 21};
    assert_ok(launch_vectors(single(NULL), results, (cuk_char3){1, 2, 3}, (cuk_float2){4, 5}, (cuk_int4){6, 7, 8, 9},
                             (cuk_float4){10, 11, 12, 13}, (cuk_double2){14, 15}, CUK_DIM(16, 17, 18),
                             (cuk_float2){19, 20}, (cuk_double2){21, 22}));
    assert_results(expected, sizeof expected);
}

static void halves_arrive_by_value(void **state) {
    (void)state;
    const float expected[] = {1, 2, -2, 1, 2};
    assert_ok(launch_halves(single(NULL), results, (cuk_half){0x3c00}, (cuk_half2){{0x4000}, {0xc000}},
                            (cuk_bfloat16){0x3f80}, (cuk_bfloat162){{0}, {0x4000}}));
    assert_results(expected, sizeof expected);
}

static void qualifiers_arrays_and_missing_names_do_no_harm(void **state) {
    (void)state;
    const int numbers[] = {1, 2, 3, 4};
    int *in = (int *)results + 8;
    assert_ok(cuk_memcpy(in, numbers, sizeof numbers));
    assert_gives(launch_qualified(single(NULL), results, in, (const int(*)[2])in, 1), 2 + 4);
    assert_gives(launch_nameless(single(NULL), results, NULL, 9, (struct box){0}), 9);
    assert_gives(launch_takes_function(single(NULL), NULL, results), 1);
}

static void a_reference_is_passed_as_a_pointer(void **state) {
    (void)state;
    struct box *box = (struct box *)results + 1;
    int *in = (int *)results + 1;
    assert_ok(cuk_memcpy(box, &(struct box){.tag = 40}, sizeof *box));
    assert_ok(cuk_memcpy(in, &(int){2}, sizeof *in));
    assert_gives(launch_by_reference(single(NULL), results, box, in), 42);
    void **handle = (void **)box;
    assert_ok(cuk_memcpy(handle, &in, sizeof in));
    assert_ok(cuk_memcpy(in, &(int){2}, sizeof *in));
    assert_gives(launch_by_handle(single(NULL), results, handle), 3);
}

/* The threads of the grid, 100 more for each of 8 in its second layer, and 1 from the other source's kernel. */
static int from_source(unsigned depth) {
    return 24 * (int)depth + (depth > 1 ? 800 : 0) + 1;
}

static void a_source_launches_rows_also_in_a_batch(void **state) {
    (void)state;
    cuk_stream stream = new_stream(0);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_gives(launch_from_source(results, NULL, 1), from_source(1));
    for (unsigned pass = 0; pass < 8; pass++) {
        assert_ok(cuk_synchronize());
        assert_ok(cuk_batch_begin(batch, stream));
        assert_ok(launch_from_source(results, stream, 2 + pass / 4));
        assert_ok(cuk_batch_end(batch));
        assert_ok(cuk_stream_synchronize(stream));
        assert_int_equal(take_result(), from_source(2 + pass / 4));
    }
    assert_int_equal(submissions_of(batch), 8);
    assert_true(counters_of(batch).direct < 8);
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_stream_destroy(stream));
    assert_fails(launch_from_source(results, NULL, 70000), CUK_ERROR_INVALID, "`count_threads`", "70000");
}

static void a_source_that_sees_a_type_wrongly_is_refused_by_name(void **state) {
    (void)state;
    for (int launch = 0; launch < 2; launch++)
        assert_fails(launch_with_wrong_type(results), CUK_ERROR_INVALID, "`wrong_in_source`", "has size 8",
                     "launching");
    assert_gives(launch_wrong_in_source((cuk_config){CUK_DIM(1), CUK_DIM(2), .shmem = 2 * sizeof(int)}, results), 2);
}

static void a_layout_that_differs_is_refused_by_name(void **state) {
    (void)state;
    record entry = {0};
    assert_fails(launch_wrong_size(single(NULL), results, entry), CUK_ERROR_INVALID, "`wrong_size`", "`entry`",
                 "size 4", "size 8");
    assert_fails(launch_wrong_typedef(single(NULL), results, 0), CUK_ERROR_INVALID, "`start`");
    assert_fails(launch_wrong_macro(single(NULL), results, 0), CUK_ERROR_INVALID, "`scale`");
    assert_int_equal(take_result(), 0);
}

static void a_variable_in_a_namespace_has_a_row(void **state) {
    (void)state;
    short grid[2][3];
    assert_ok(cuk_variable_read(VARIABLE_grid, 0, grid, sizeof grid));
    assert_int_equal(grid[1][2], 6);
}

static void a_host_function_exists_once(void **state) {
    (void)state;
    assert_int_equal(count_host_calls(), 1);
    assert_int_equal(count_host_calls(), 2);
}

static void a_gpu_source_runs_on_a_gpu_alone(void **state) {
    (void)state;
    assert_ok(launch_c_linkage(single(NULL), results));
    cuk_status status = launch_doubled(single(NULL), results, (cuk_float4){0});
    if (on_cpu()) {
        assert_fails(status, CUK_ERROR_UNSUPPORTED, "`doubled`", "GPU_SOURCES");
        assert_int_equal(take_result(), 3);
        return;
    }
    assert_ok(status);
#ifdef WITH_GPU
    doubled_the_old_way(results);
#endif
    assert_int_equal(take_result(), 12);
}

int test_forms(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_kernel_runs),
        cmocka_unit_test(each_source_keeps_its_own_definitions),
        cmocka_unit_test(an_id_is_an_address_constant),
        cmocka_unit_test(both_empty_lists_mean_no_parameters),
        cmocka_unit_test(sixty_four_parameters_arrive_in_order),
        cmocka_unit_test(scalars_are_converted_and_arrive_whole),
        cmocka_unit_test(structs_arrive_by_value),
        cmocka_unit_test(vectors_and_complex_numbers_arrive_by_value),
        cmocka_unit_test(halves_arrive_by_value),
        cmocka_unit_test(qualifiers_arrays_and_missing_names_do_no_harm),
        cmocka_unit_test(a_reference_is_passed_as_a_pointer),
        cmocka_unit_test(a_source_launches_rows_also_in_a_batch),
        cmocka_unit_test(a_source_that_sees_a_type_wrongly_is_refused_by_name),
        cmocka_unit_test(a_layout_that_differs_is_refused_by_name),
        cmocka_unit_test(a_variable_in_a_namespace_has_a_row),
        cmocka_unit_test(a_host_function_exists_once),
        cmocka_unit_test(a_gpu_source_runs_on_a_gpu_alone),
    };
    return cmocka_run_group_tests_name("forms", tests, NULL, NULL);
}
