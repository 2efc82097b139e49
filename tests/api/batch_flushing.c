/* What a batch defers, and what makes it submit early. */
#include "batches.h"

static cuk_stream recorded;
static cuk_event event;
static unsigned *number; /* pinned, so that the host can look without a call */
static unsigned *doomed;

static int set_up(void **state) {
    set_up_batch(state);
    event = new_event();
    assert_ok(cuk_malloc_pinned((void **)&number, sizeof *number));
    assert_ok(cuk_event_record(event, NULL));
    *number = 0;
    return 0;
}

static int tear_down(void **state) {
    return tear_down_batch(state) || cuk_event_destroy(event) || cuk_free(number);
}

static const char *synchronize(unsigned index) {
    (void)index;
    RETURN_IF_FAILED(cuk_synchronize());
    return NULL;
}

/* The number once the device is idle. Another thread waits, because this one's wait would flush. */
static unsigned number_so_far(void) {
    run_threads(1, synchronize);
    return *number;
}

static void work_waits_for_the_flush_or_the_end(void **state) {
    (void)state;
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch_store(single(NULL), a, 4));
    assert_ok(cuk_memcpy_async(number, a, sizeof *a, NULL));
    assert_ok(launch_append_digit(single(NULL), number, 2));
    assert_int_equal(number_so_far(), 0);
    assert_ok(cuk_batch_flush(batch));
    assert_int_equal(number_so_far(), 42);
    assert_ok(cuk_memset_async(number, 1, sizeof *number, NULL));
    assert_int_equal(number_so_far(), 42);
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(number_so_far(), 0x01010101);
    assert_int_equal(submissions_of(batch), 2);
}

static void arguments_are_copied_at_the_call(void **state) {
    (void)state;
    unsigned digit = 1;
    void *args[] = {&a, &digit};
    assert_ok(cuk_batch_begin(batch, other));
    for (; digit <= 3; digit++)
        assert_ok(invoke_kernel(KERNEL_append_digit, CUK_DIM(1), CUK_DIM(1), 0, other, args));
    args[0] = args[1] = NULL;
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(a), 123);
}

static void a_pageable_copy_is_never_deferred(void **state) {
    (void)state;
    for (unsigned step = 0; step < WARM_STEPS; step++) {
        unsigned host = step;
        assert_ok(cuk_batch_begin(batch, other));
        assert_ok(launch_store(single(other), a, 99));
        assert_ok(cuk_memcpy_async(a, &host, sizeof host, other));
        host = 77;
        assert_ok(launch_append_digit(single(other), a, 5));
        assert_ok(cuk_memcpy_async(&host, a, sizeof host, other));
        assert_int_equal(host, step * 10 + 5);
        assert_ok(cuk_batch_end(batch));
    }
}

static const char *append_one(unsigned index) {
    RETURN_IF_FAILED(launch_append_digit(single(NULL), number, 1));
    return synchronize(index);
}

static const char *append_three_in_the_batch(unsigned index) {
    RETURN_IF_FAILED(cuk_batch_begin(batch, NULL));
    RETURN_IF_FAILED(launch_append_digit(single(NULL), number, 3));
    RETURN_IF_FAILED(cuk_batch_end(batch));
    return synchronize(index);
}

static void a_batch_records_only_the_thread_that_began_it(void **state) {
    (void)state;
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch_append_digit(single(NULL), number, 2));
    run_threads(1, append_one);
    assert_ok(cuk_batch_end(batch));
    run_threads(1, append_three_in_the_batch);
    assert_int_equal(*number, 123);
}

/* Makes the call with this index, if there is one, and returns its text. */
static const char *observing_call(unsigned index) {
    bool done = false;
    float milliseconds = 0;
    unsigned host = 0;
    cuk_region region = {.to = a, .from = number, .width = 2, .height = 2, .depth = 1, .stream = recorded};
#define CALL(call)       \
    if (index-- == 0) {  \
        assert_ok(call); \
        return #call;    \
    }
    CALL(cuk_synchronize())
    CALL(cuk_stream_synchronize(recorded))
    CALL(cuk_stream_synchronize(other))
    CALL(cuk_stream_query(recorded, &done))
    CALL(cuk_stream_wait(recorded, event))
    CALL(cuk_stream_callback(recorded, ignore, NULL))
    CALL(cuk_event_record(event, recorded))
    CALL(cuk_event_record(event, other))
    CALL(cuk_event_synchronize(event))
    CALL(cuk_event_elapsed(event, event, &milliseconds))
    CALL(launch_nothing(single(other)))
    CALL(cuk_memcpy(a, number, sizeof *a))
    CALL(cuk_memset(a, 0, sizeof *a))
    CALL(cuk_memset_async(a, 0, sizeof *a, other))
    CALL(cuk_memcpy_async(a, doomed, sizeof *a, other))
    CALL(cuk_memcpy_region(&region))
    CALL(cuk_memset_region(&region, 0))
    CALL(cuk_variable_read(VARIABLE_tally, 0, &host, sizeof host))
    CALL(cuk_variable_write(VARIABLE_tally, 0, &host, sizeof host))
    CALL(cuk_kernel_profile(KERNEL_store, NULL, NULL))
    CALL(cuk_device_select(0))
    unsigned *pointer = doomed;
    doomed = NULL;
    CALL(cuk_free(pointer))
    CALL(cuk_free_async(pointer, recorded))
    doomed = pointer;
    return NULL;
}

static void assert_observing_calls_flush(void) {
    const char *call = "";
    for (unsigned index = 0; call; index++) {
        assert_ok(cuk_malloc_async((void **)&doomed, sizeof *doomed, recorded));
        assert_ok(cuk_batch_begin(batch, recorded));
        assert_ok(launch_store(single(recorded), doomed, 0));
        assert_ok(launch_store(single(recorded), number, index + 1));
        call = observing_call(index);
        bool flushed = number_so_far() == index + 1;
        assert_ok(cuk_batch_end(batch));
        assert_ok(cuk_free(doomed));
        if (call && !flushed)
            fail_msg("%s did not flush", call);
    }
}

static void whatever_could_observe_the_work_flushes(void **state) {
    (void)state;
    assert_observing_calls_flush();
    recorded = stream;
    assert_observing_calls_flush();
}

static void destroying_the_stream_loses_no_work(void **state) {
    (void)state;
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(launch_store(single(stream), number, 5));
    assert_ok(cuk_stream_destroy(stream));
    stream = NULL;
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(number_so_far(), 5);
}

static void a_very_long_record_keeps_its_order(void **state) {
    (void)state;
    for (unsigned step = 0; step < 3; step++) {
        unsigned expected = word_at(a);
        assert_ok(cuk_batch_begin(batch, NULL));
        for (unsigned i = 0; i < 5000; i++) {
            assert_ok(launch_append_digit(single(NULL), a, i));
            expected = expected * 10 + i;
        }
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(word_at(a), expected);
    }
}

static void a_fault_does_not_stop_the_call_that_flushes(void **state) {
    (void)state;
    if (!on_cpu())
        skip();
    void *spare = device_zeros(4);
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch_insist(single(NULL), 41, 0, NULL));
    assert_ok(launch_store(single(other), number, 7));
    assert_ok(cuk_free(spare));
    assert_fails(cuk_synchronize(), CUK_ERROR_KERNEL_FAULT, "insist");
    assert_int_equal(*number, 7);
    assert_ok(launch_insist(single(NULL), 41, 0, NULL));
    assert_ok(cuk_event_record(event, NULL));
    assert_fails(cuk_batch_end(batch), CUK_ERROR_KERNEL_FAULT, "insist");
}

#define test_with_number(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int test_batch_flushing(void) {
    const struct CMUnitTest tests[] = {
        test_with_number(work_waits_for_the_flush_or_the_end),
        test_with_number(arguments_are_copied_at_the_call),
        test_with_number(a_pageable_copy_is_never_deferred),
        test_with_number(a_batch_records_only_the_thread_that_began_it),
        test_with_number(whatever_could_observe_the_work_flushes),
        test_with_number(destroying_the_stream_loses_no_work),
        test_with_number(a_very_long_record_keeps_its_order),
        test_with_number(a_fault_does_not_stop_the_call_that_flushes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
