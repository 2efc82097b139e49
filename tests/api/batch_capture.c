/* Other libraries' work in a batch: cuk_flush and CUK_BATCH_CAPTURE. */
#include "batches.h"

#include <string.h>

/* Leaves `digit` and then 7 in b. */
static void take_turns(unsigned digit, bool flushes) {
    assert_ok(launch_store(single(stream), a, digit));
    assert_ok(flushes ? cuk_flush() : CUK_OK);
    foreign_copy(b, a, sizeof *a, stream);
    assert_ok(launch_append_digit(single(stream), b, 7));
}

static void assert_passes(unsigned flags, bool flushes) {
    renew_batch(flags);
    for (unsigned step = 1; step <= WARM_STEPS; step++) {
        assert_ok(cuk_batch_begin(batch, stream));
        take_turns(step, flushes);
        if (step % 2)
            assert_ok(launch_append_digit(single(stream), b, 0));
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(word_at(b), (step * 10 + 7) * (step % 2 ? 10 : 1));
    }
}

static void a_flush_needs_no_handle_and_no_batch(void **state) {
    assert_ok(cuk_flush());
    assert_passes(CUK_BATCH_EXCLUSIVE, true);
    assert_passes(CUK_BATCH_CAPTURE, true);
    check_mode_on(state);
    assert_passes(CUK_BATCH_EXCLUSIVE, true);
}

static void flags_0_needs_no_flush(void **state) {
    assert_passes(0, false);
    assert_int_equal(counters_of(batch).direct, WARM_STEPS);
    assert_int_equal(submissions_of(batch), WARM_STEPS);
    check_mode_on(state);
    assert_passes(0, false);
}

static void a_capture_needs_no_flush(void **state) {
    assert_passes(CUK_BATCH_CAPTURE, false);
    cuk_batch_counters counters = counters_of(batch);
    assert_int_equal(counters.direct, on_backend("cuda") ? 1 : WARM_STEPS);
    assert_int_equal(counters.patched, on_backend("cuda") ? WARM_STEPS - 3 : 0);
    assert_passes(CUK_BATCH_CAPTURE | CUK_BATCH_PARALLEL, false);
    check_mode_on(state);
    assert_passes(CUK_BATCH_CAPTURE, false);
}

static void blocking_calls_and_allocations_work_in_a_capture(void **state) {
    (void)state;
    renew_batch(CUK_BATCH_CAPTURE);
    for (unsigned step = 1; step <= WARM_STEPS; step++) {
        unsigned seen = 0, *scratch = NULL;
        cuk_set_check(step > 3);
        assert_ok(cuk_batch_begin(batch, stream));
        take_turns(step, false);
        assert_ok(cuk_memcpy(&seen, b, sizeof seen));
        assert_int_equal(seen, step * 10 + 7);
        take_turns(1, false);
        assert_ok(cuk_malloc_async((void **)&scratch, sizeof *scratch, stream));
        assert_ok(cuk_memcpy_async(scratch, &seen, sizeof seen, stream));
        assert_ok(launch_append_digit(single(stream), scratch, 3));
        foreign_copy(a, scratch, sizeof *a, stream);
        assert_ok(cuk_free_async(scratch, stream));
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(word_at(a), step * 100 + 73);
    }
}

static void the_default_stream_cannot_be_captured(void **state) {
    (void)state;
    renew_batch(CUK_BATCH_CAPTURE);
    assert_fails(cuk_batch_begin(batch, NULL), CUK_ERROR_INVALID, "default stream", "cuk_stream_create");
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(submissions_of(batch), 0);
}

static const char *leave_the_batch_open(unsigned index) {
    (void)index;
    RETURN_IF_FAILED(cuk_batch_begin(batch, stream));
    RETURN_IF_FAILED(launch_append_digit(single(stream), a, 5));
    return NULL;
}

static void a_thread_that_exits_ends_its_batch(void **state) {
    (void)state;
    for (unsigned flags = 0; flags <= CUK_BATCH_EXCLUSIVE; flags++) {
        renew_batch(flags);
        collected_log();
        run_threads(1, leave_the_batch_open);
        assert_non_null(strstr(collected_log(), "exited with a batch open"));
    }
    assert_int_equal(word_at(a), 55555);
}

int test_batch_capture(void) {
    const struct CMUnitTest tests[] = {
        test_with_batch(a_flush_needs_no_handle_and_no_batch),
        test_with_batch(flags_0_needs_no_flush),
        test_with_batch(a_capture_needs_no_flush),
        test_with_batch(blocking_calls_and_allocations_work_in_a_capture),
        test_with_batch(the_default_stream_cannot_be_captured),
        test_with_batch(a_thread_that_exits_ends_its_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
