#include "fixtures.h"
#include "scenarios.h"

#include <stdlib.h>
#include <string.h>
#include <unmoved.h>

SCENARIO(launches_take_what_a_call_takes)
SCENARIO(any_kernel_can_be_launched)
SCENARIO(launches_by_address)
SCENARIO(a_bad_launch_sets_the_last_error)
SCENARIO(copies_and_memsets)
SCENARIO(kinds_of_memory)
SCENARIO(pitched_copies)
SCENARIO(symbols)
SCENARIO(streams_and_events)
SCENARIO(device_and_kernel_queries)
SCENARIO(a_fault_stays_until_a_reset)

static void a_wrapper_and_a_row_share_memory(void **state) {
    (void)state;
    int *values = device_zeros(100 * sizeof *values);
    assert_int_equal(add_to_all(100, 2, values), 0);
    assert_ok(launch_add(cuk_over(100, NULL), 100, 40, values));
    assert_int_equal(word_at(values + 99), 42);
    assert_ok(cuk_free(values));
}

#ifdef CPU_ALONE
static int start_afresh(void **state) {
    (void)state;
    collected_log();
    return reset_device();
}

static void what_the_cpu_lacks_is_logged_once(void **state) {
    (void)state;
    assert_null(what_the_cpu_lacks_fails());
    const char *logged = collected_log();
    assert_non_null(strstr(logged, "cudaStreamBeginCapture: not supported"));
    const char *first = strstr(logged, "cublasSscal");
    assert_non_null(first);
    assert_null(strstr(first + 1, "cublasSscal"));
}

static void a_kernel_cannot_launch_another(void **state) {
    (void)state;
    assert_int_equal(launch_from_a_kernel(), 719);
    const char *logged = collected_log();
    assert_non_null(strstr(logged, "kernel `parent`"));
    assert_non_null(strstr(logged, "only a GPU"));
}

static const char *has_no_error(unsigned index) {
    (void)index;
    return peek_at_last_error() ? "another thread's error" : NULL;
}

static void sources_share_a_threads_last_error(void **state) {
    (void)state;
    start_empty_grid();
    assert_int_equal(peek_at_last_error(), 9);
    run_threads(1, has_no_error);
}

static void check_mode_refuses_a_host_pointer(void **state) {
    (void)state;
    int value = 0;
    const bool checking = getenv("CUDAKERNELS_CHECK") != NULL;
    assert_int_equal(add_to_all(1, 5, &value), checking);
    assert_int_equal(value, checking ? 0 : 5);
    assert_int_equal(strstr(collected_log(), "kernel `add`: parameter `values` (int *)") != NULL, checking);
}

static void a_launch_keeps_its_place_in_a_batch(void **state) {
    (void)state;
    int *value = NULL;
    assert_ok(cuk_malloc_managed((void **)&value, sizeof *value));
    cuk_batch batch = new_batch(CUK_BATCH_PARALLEL);
    for (int pass = 0; pass < 4; pass++) {
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(cuk_memset_async(value, 0, sizeof *value, NULL));
        assert_int_equal(add_to_all(1, 2, value), 0);
        assert_int_equal(*value, 2);
        assert_ok(launch_add(single(NULL), 1, 40, value));
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(word_at(value), 42);
    }
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_free(value));
}
#endif

int main(void) {
    start_backend_or_skip();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_launches_take_what_a_call_takes),
        cmocka_unit_test(test_any_kernel_can_be_launched),
        cmocka_unit_test(test_launches_by_address),
        cmocka_unit_test(test_a_bad_launch_sets_the_last_error),
        cmocka_unit_test(test_copies_and_memsets),
        cmocka_unit_test(test_kinds_of_memory),
        cmocka_unit_test(test_pitched_copies),
        cmocka_unit_test(test_symbols),
        cmocka_unit_test(test_streams_and_events),
        cmocka_unit_test(test_device_and_kernel_queries),
        cmocka_unit_test(a_wrapper_and_a_row_share_memory),
#ifdef CPU_ALONE
        cmocka_unit_test(a_launch_keeps_its_place_in_a_batch),
        cmocka_unit_test_setup_teardown(what_the_cpu_lacks_is_logged_once, start_afresh, start_afresh),
        cmocka_unit_test_setup_teardown(a_kernel_cannot_launch_another, start_afresh, start_afresh),
        cmocka_unit_test_setup_teardown(sources_share_a_threads_last_error, start_afresh, start_afresh),
        cmocka_unit_test_setup_teardown(check_mode_refuses_a_host_pointer, start_afresh, start_afresh),
#endif
        /* Last, since a GPU's context does not survive it. */
        cmocka_unit_test(test_a_fault_stays_until_a_reset),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cuk_set_log(NULL, NULL); /* for the profile */
    return failures;
}
