/* conv-2d.cu is in three tables here: table_forms as edition 1, a static table as 20, and a shared one as 300. */
#include "results.h"

#include <table_forms.h>
#include <table_prefixed.h>
#include <table_shared.h>
#ifdef WITH_RELOCATABLE
#include <table_relocatable.h>
#endif

static void a_prefix_keeps_tables_apart(void **state) {
    (void)state;
    const cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(2), .shmem = 2 * sizeof(int)};
    assert_ok(launch_edition_template(config, results));
    assert_int_equal(take_result(), 2);
    assert_ok(p_launch_edition_template(config, results));
    assert_int_equal(take_result(), 40);
    assert_ok(s_launch_edition_template(config, results));
    assert_int_equal(take_result(), 600);

    cuk_kernel_id found = NULL;
    assert_ok(cuk_table_find(TABLE_table_prefixed, "edition", &found));
    assert_ptr_equal(found, p_KERNEL_edition);
    assert_ok(cuk_table_find(TABLE_table_shared, "edition", &found));
    assert_ptr_equal(found, s_KERNEL_edition);
}

/* A batch belongs to one runtime, so a table with a runtime of its own would launch past it. */
static void tables_share_streams_memory_and_batches(void **state) {
    (void)state;
    const int bonus = 4000;
    cuk_config config = single(new_stream(0));
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_ok(cuk_variable_write(s_VARIABLE_taps, sizeof(int), &bonus, sizeof bonus));

    assert_ok(cuk_batch_begin(batch, config.stream));
    assert_ok(launch_plain(config, results));
    assert_ok(s_launch_edition(config, results));
    assert_ok(p_launch_edition(config, results));
    assert_ok(cuk_batch_end(batch));
    assert_ok(cuk_stream_synchronize(config.stream));
    assert_int_equal(take_result(), 4321);

    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_stream_destroy(config.stream));
}

static void a_shared_tables_error_reaches_the_program(void **state) {
    (void)state;
    const cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(4321)};
    assert_fails(s_launch_edition(config, results), CUK_ERROR_INVALID, "`edition`", "4321");
}

static void relocatable_code_calls_across_sources(void **state) {
    (void)state;
#ifdef WITH_RELOCATABLE
    const int bias = 100;
    int values[64], expected[64];
    for (int i = 0; i < 64; i++) {
        values[i] = i;
        expected[i] = 63 - i + bias;
    }
    assert_ok(cuk_memcpy(results, values, sizeof values));
    assert_ok(cuk_variable_write(VARIABLE_bias, 0, &bias, sizeof bias));
    assert_ok(launch_reverse((cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(64)}, results));
    assert_results(expected, sizeof expected);
#else
    skip();
#endif
}

int test_several_tables(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefix_keeps_tables_apart),
        cmocka_unit_test(tables_share_streams_memory_and_batches),
        cmocka_unit_test(a_shared_tables_error_reaches_the_program),
        cmocka_unit_test(relocatable_code_calls_across_sources),
    };
    return cmocka_run_group_tests_name("several tables", tests, NULL, NULL);
}
