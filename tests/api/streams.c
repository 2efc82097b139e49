/* Streams, events and host callbacks. */
#include "api.h"

static bool event_done(cuk_event event) {
    bool done = false;
    assert_ok(cuk_event_query(event, &done));
    return done;
}

/* Enough work that whatever does not wait for it overtakes it. */
static void keep_busy(cuk_stream stream) {
    for (int i = 0; i < 200; i++)
        assert_ok(launch_nothing(single(stream)));
}

static void a_stream_is_ordered_with_the_default_stream(void **state) {
    cuk_stream stream = NULL;
    assert_ok(cuk_stream_create(&stream));
    assert_non_null(stream);
    keep_busy(NULL);
    assert_ok(launch_append_digit(single(NULL), *state, 1));
    assert_ok(launch_append_digit(single(stream), *state, 2));
    assert_ok(launch_append_digit(single(NULL), *state, 3));
    assert_int_equal(word_at(*state), 123);
    assert_true(stream_done(stream));
    assert_ok(cuk_stream_destroy(stream));
}

static void work_outlives_its_stream_of_any_priority(void **state) {
    const int priorities[] = {-1, INT32_MIN, INT32_MAX};
    for (unsigned i = 0; i < COUNT_OF(priorities); i++) {
        cuk_stream stream = NULL;
        assert_ok(cuk_stream_create_with(&stream, CUK_STREAM_NON_BLOCKING, priorities[i]));
        keep_busy(stream);
        assert_ok(launch_store(single(stream), *state, i + 1));
        assert_ok(cuk_stream_destroy(stream));
        assert_int_equal(word_at(*state), i + 1);
    }
}

static void an_event_orders_two_streams(void **state) {
    cuk_stream first = new_stream(CUK_STREAM_NON_BLOCKING);
    cuk_stream second = new_stream(CUK_STREAM_NON_BLOCKING);
    cuk_event event = new_event();
    keep_busy(first);
    assert_ok(launch_append_digit(single(first), *state, 1));
    assert_ok(cuk_event_record(event, first));
    assert_ok(cuk_stream_wait(second, event));
    assert_ok(launch_append_digit(single(second), *state, 2));
    assert_ok(cuk_event_record(event, second));
    assert_ok(cuk_event_synchronize(event));
    assert_true(event_done(event));
    assert_true(stream_done(second));
    assert_int_equal(word_at(*state), 12);
    assert_ok(cuk_event_destroy(event));
    assert_ok(cuk_stream_destroy(first));
    assert_ok(cuk_stream_destroy(second));
}

static void an_event_never_recorded_is_complete(void **state) {
    (void)state;
    cuk_event event = new_event();
    assert_true(event_done(event));
    assert_ok(cuk_event_synchronize(event));
    assert_ok(cuk_stream_wait(NULL, event));
    assert_ok(cuk_event_destroy(event));
}

static void elapsed_time_waits_for_both_events(void **state) {
    (void)state;
    cuk_event start = new_event();
    cuk_event end = new_event();
    float milliseconds = -1;
    assert_ok(cuk_event_record(start, NULL));
    keep_busy(NULL);
    assert_ok(cuk_event_record(end, NULL));
    assert_ok(cuk_event_elapsed(start, end, &milliseconds));
    assert_true(milliseconds > 0);
    assert_true(event_done(end));
    assert_ok(cuk_event_elapsed(end, end, &milliseconds));
    assert_true(milliseconds == 0);
    assert_ok(cuk_event_destroy(start));
    assert_ok(cuk_event_destroy(end));
}

static void append_two(void *number) {
    *(unsigned *)number = *(unsigned *)number * 10 + 2;
}

static void a_callback_runs_in_its_place(void **state) {
    (void)state;
    cuk_stream stream = new_stream(0);
    unsigned *number = NULL;
    assert_ok(cuk_malloc_pinned((void **)&number, sizeof *number));
    keep_busy(stream);
    assert_ok(launch_store(single(stream), number, 1));
    assert_ok(cuk_stream_callback(stream, append_two, number));
    assert_ok(launch_append_digit(single(stream), number, 3));
    assert_ok(cuk_stream_synchronize(stream));
    assert_int_equal(*number, 123);
    assert_ok(cuk_free(number));
    assert_ok(cuk_stream_destroy(stream));
}

static void wait_until_open(void *open) {
    while (!*(volatile bool *)open) {
    }
}

static void a_query_does_not_block(void **state) {
    (void)state;
    if (on_cpu())
        skip();
    static volatile bool open;
    cuk_stream stream = new_stream(0);
    cuk_event event = new_event();
    assert_ok(cuk_stream_callback(stream, wait_until_open, (void *)&open));
    assert_ok(cuk_event_record(event, stream));
    bool done_early = stream_done(stream) || event_done(event);
    open = true;
    assert_false(done_early);
    assert_ok(cuk_stream_synchronize(stream));
    assert_true(event_done(event));
    assert_ok(cuk_event_destroy(event));
    assert_ok(cuk_stream_destroy(stream));
}

int test_streams(void) {
    const struct CMUnitTest tests[] = {
        test_with_word(a_stream_is_ordered_with_the_default_stream),
        test_with_word(work_outlives_its_stream_of_any_priority),
        test_with_word(an_event_orders_two_streams),
        cmocka_unit_test(an_event_never_recorded_is_complete),
        cmocka_unit_test(elapsed_time_waits_for_both_events),
        cmocka_unit_test(a_callback_runs_in_its_place),
        cmocka_unit_test(a_query_does_not_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
