/* A batch keeps its stream's meaning, and takes other libraries' work. */
#include "../interop/foreign_work.h"

static void a_launch_with_a_priority_leaves_the_others_their_streams(void **state) {
    (void)state;
    unsigned *number = device_zeros(sizeof *number);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (int priority = -3; priority <= -2; priority++) {
        cuk_stream stream = NULL;
        assert_ok(cuk_stream_create_with(&stream, 0, priority));
        assert_ok(launch(KERNEL_append_digit, single(stream), number, 1));
        assert_int_equal(last_launch().priority, priority);
        cuk_config own = single(stream);
        own.priority = -1;
        for (unsigned step = 0; step < WARM_STEPS; step++) {
            assert_ok(cuk_batch_begin(batch, stream));
            assert_ok(launch(KERNEL_append_digit, own, number, 1));
            assert_ok(launch(KERNEL_append_digit, single(stream), number, 2));
            assert_ok(cuk_batch_end(batch));
            assert_int_equal(last_launch().priority, priority);
        }
        assert_true(last_launch().in_graph);
    }
}

static void busy_streams_never_share_a_graph(void **state) {
    (void)state;
    enum { STREAMS = 4, ROUNDS = 10 };
    unsigned *numbers = device_zeros(STREAMS * ROUNDS * sizeof *numbers);
    cuk_stream streams[STREAMS];
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (unsigned i = 0; i < STREAMS; i++)
        streams[i] = new_stream(0);
    mock.busy = true;
    for (unsigned chunk = 0; chunk < STREAMS * ROUNDS; chunk++) {
        assert_ok(cuk_batch_begin(batch, streams[chunk % STREAMS]));
        assert_ok(launch(KERNEL_append_digit, single(streams[chunk % STREAMS]), numbers + chunk, 1));
        assert_ok(cuk_batch_end(batch));
    }
    assert_int_equal(counters_of(batch).rebuilt, STREAMS);
    assert_int_equal(counters_of(batch).direct, STREAMS - 1);
}

static void a_device_is_described_once_for_all_kernels(void **state) {
    (void)state;
    unsigned *number = device_zeros(sizeof *number);
    assert_ok(launch(KERNEL_append_digit, single(NULL), number, 1));
    long calls = mock_calls("cudaGetDeviceProperties");
    assert_ok(launch(KERNEL_greedy, single(NULL), number, 1));
    assert_int_equal(mock_calls("cudaGetDeviceProperties"), calls);
    assert_int_equal(calls, 1);
}

int test_meaning(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_launch_with_a_priority_leaves_the_others_their_streams),
                                       cmocka_unit_test(busy_streams_never_share_a_graph),
                                       cmocka_unit_test(a_device_is_described_once_for_all_kernels),
                                       FOREIGN_WORK_TESTS(LIST_TEST)};
    return run_each_alone(tests, COUNT_OF(tests));
}
