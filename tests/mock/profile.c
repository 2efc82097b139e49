/* The profile, against a device whose clock is exact. */
#include "mocked.h"

enum { LAUNCHES = 300 }; /* more than the profile leaves unread */

static unsigned number;
static long waits;

static void assert_profile(cuk_kernel_id id, unsigned calls, double microseconds_each) {
    uint64_t counted = 0;
    double milliseconds = 0;
    assert_ok(cuk_kernel_profile(id, &counted, &milliseconds));
    assert_int_equal(counted, calls);
    assert_float_equal(1000 * milliseconds / calls, microseconds_each, 0.01);
}

static void launch_both(void) {
    cuk_set_profile(true);
    for (int i = 0; i < LAUNCHES; i++) {
        assert_ok(launch(KERNEL_append_digit, single(NULL), &number, 0));
        if (i % 3 == 0)
            assert_ok(launch(KERNEL_greedy, single(NULL), &number, 0));
    }
}

static void the_cost_of_events_and_of_launching_is_taken_out(void **state) {
    (void)state;
    mock.event_microseconds = 5;
    mock.launch_microseconds = 4;
    launch_both();
    assert_profile(KERNEL_append_digit, LAUNCHES, 2);
    assert_profile(KERNEL_greedy, LAUNCHES / 3, 3);
    assert_int_equal(mock_objects(), 0);
    assert_in_range(mock_calls("cudaLaunchHostFunc"), 1, LAUNCHES / 10);
}

static void require_no_lock(void) {
    waits++;
    assert_int_equal(locks_held, 0);
}

static void no_lock_is_held_during_a_wait(void **state) {
    (void)state;
    mock.before_event_wait = require_no_lock;
    launch_both();
    long while_launching = waits;
    assert_profile(KERNEL_greedy, LAUNCHES / 3, 3);
    assert_true(while_launching > 0 && waits > while_launching);
}

static const char *read_profile(unsigned index) {
    (void)index;
    double milliseconds = 0;
    RETURN_IF_FAILED(cuk_kernel_profile(KERNEL_greedy, NULL, &milliseconds));
    return milliseconds > 0 ? NULL : "missed the launch that another thread was waiting for";
}

static void let_another_thread_read(void) {
    mock.before_event_wait = NULL;
    run_threads(1, read_profile);
}

static void a_launch_that_two_threads_wait_for_counts_once(void **state) {
    (void)state;
    cuk_set_profile(true);
    assert_ok(launch(KERNEL_greedy, single(NULL), &number, 0));
    mock.before_event_wait = let_another_thread_read;
    assert_profile(KERNEL_greedy, 1, 3);
    assert_true(!mock.before_event_wait && mock_objects() == 0);
}

int test_profile(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cost_of_events_and_of_launching_is_taken_out),
        cmocka_unit_test(no_lock_is_held_during_a_wait),
        cmocka_unit_test(a_launch_that_two_threads_wait_for_counts_once),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
