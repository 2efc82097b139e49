/* The back end in use, its devices, and how failures are told. */
#include "api.h"

#include <stdlib.h>
#include <string.h>

static void the_backend_says_why_it_was_chosen(void **state) {
    (void)state;
    const char *name = NULL;
    const char *reason = NULL;
    assert_ok(cuk_backend(&name, &reason));
    assert_non_null(strstr(reason, "CUDAKERNELS_BACKEND"));
    assert_string_equal(name, getenv("CUDAKERNELS_BACKEND"));
}

static void the_backend_stays(void **state) {
    (void)state;
    const char *name = NULL;
    const char *other = on_cpu() ? "cuda" : "cpu";
    assert_ok(cuk_backend(&name, NULL));
    assert_ok(cuk_backend_select(name));
    assert_fails(cuk_backend_select(other), CUK_ERROR_INVALID, name, other);
    assert_ok(cuk_synchronize());
}

static void each_device_can_be_selected_and_described(void **state) {
    (void)state;
    int count = 0;
    assert_ok(cuk_device_count(&count));
    assert_in_range(count, 1, on_cpu() ? 1 : 64);
    for (int device = count - 1; device >= 0; device--) {
        int current = -1;
        assert_ok(cuk_device_select(device));
        assert_ok(cuk_device_current(&current));
        assert_int_equal(current, device);

        cuk_device_info info = current_device();
        assert_in_range(strlen(info.name), 1, sizeof info.name - 1);
        assert_int_equal(info.compute_capability == 0, on_cpu());
        assert_true(info.multiprocessors >= 1);
        assert_true(info.warp_size == 32 || info.warp_size == 64);
        assert_int_equal(info.max_threads, 1024);
        assert_true(info.max_shmem >= 49152);
    }
}

static void a_missing_device_names_the_count(void **state) {
    (void)state;
    int count = 0;
    int current = -1;
    cuk_device_info info;
    assert_ok(cuk_device_count(&count));
    assert_fails(cuk_device_select(99), CUK_ERROR_INVALID, "99", decimal((unsigned)count));
    assert_fails(cuk_device_select(count), CUK_ERROR_INVALID, "device");
    assert_fails(cuk_device_select(-1), CUK_ERROR_INVALID, "-1");
    assert_fails(cuk_device_describe(99, &info), CUK_ERROR_INVALID, "99");
    assert_ok(cuk_device_current(&current));
    assert_int_equal(current, 0);
}

static void free_memory_is_part_of_the_total(void **state) {
    (void)state;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    assert_ok(cuk_device_memory(&free_bytes, NULL));
    assert_ok(cuk_device_memory(NULL, &total_bytes));
    assert_in_range(free_bytes, 1, total_bytes);
    assert_int_equal(total_bytes, current_device().memory_bytes);
}

static void each_status_has_its_name(void **state) {
    (void)state;
#define assert_named(status) assert_string_equal(cuk_status_name(status), #status)
    assert_named(CUK_OK);
    assert_named(CUK_ERROR_INVALID);
    assert_named(CUK_ERROR_OUT_OF_MEMORY);
    assert_named(CUK_ERROR_UNSUPPORTED);
    assert_named(CUK_ERROR_NO_BACKEND);
    assert_named(CUK_ERROR_KERNEL_FAULT);
    assert_named(CUK_ERROR_CONTEXT_LOST);
    assert_named(CUK_ERROR_SYSTEM);
}

static const char *fail_in_another_way(unsigned index) {
    (void)index;
    if (*cuk_last_error())
        return "a new thread already has a message";
    return cuk_device_select(77) != CUK_OK && strstr(cuk_last_error(), "77") ? NULL : "no message";
}

static void a_message_lasts_until_its_threads_next_failure(void **state) {
    (void)state;
    assert_fails(cuk_device_select(99), CUK_ERROR_INVALID, "99");
    run_threads(1, fail_in_another_way);
    assert_ok(launch_nothing(single(NULL)));
    assert_non_null(strstr(cuk_last_error(), "99"));
}

static void check_evaluates_its_argument_once(void **state) {
    CUK_CHECK(launch_append_digit(single(NULL), *state, 1));
    assert_int_equal(word_at(*state), 1);
}

int test_devices(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_backend_says_why_it_was_chosen),
        cmocka_unit_test(the_backend_stays),
        cmocka_unit_test(each_device_can_be_selected_and_described),
        cmocka_unit_test(a_missing_device_names_the_count),
        cmocka_unit_test(free_memory_is_part_of_the_total),
        cmocka_unit_test(each_status_has_its_name),
        cmocka_unit_test(a_message_lasts_until_its_threads_next_failure),
        test_with_word(check_evaluates_its_argument_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
