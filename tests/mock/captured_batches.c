/* What the mock alone shows of a batch that has CUK_BATCH_CAPTURE, of replays, and of the clock. */
#include "../interop/foreign_work.h"

#include "batch/pace.h"
#include "heap.h"
#include "os/os.h"

#include <string.h>

static cuk_batch batch;
static cuk_stream stream;
static unsigned *words;

static int warm_up(void **state) {
    (void)state;
    batch = new_batch(CUK_BATCH_CAPTURE);
    stream = new_stream(CUK_STREAM_NON_BLOCKING);
    words = device_zeros(2 * sizeof *words);
    assert_step(batch, single(stream), words, 1);
    assert_false(last_launch().in_graph);
    return 0;
}

static void work_on_another_stream_flushes(void **state) {
    (void)state;
    cuk_stream other = new_stream(CUK_STREAM_NON_BLOCKING);
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(launch(KERNEL_append_digit, single(stream), words, 2));
    assert_ok(launch(KERNEL_append_digit, single(other), words + 1, 3));
    assert_int_equal(counters_of(batch).rebuilt, 1);
    assert_ok(launch(KERNEL_append_digit, single(stream), words, 4));
    assert_ok(launch(KERNEL_append_digit, single(NULL), words + 1, 5));
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(words), 1124);
    assert_false(replays(batch));
}

static void each_stream_has_its_own_graph(void **state) {
    (void)state;
    const cuk_stream streams[] = {stream, new_stream(CUK_STREAM_NON_BLOCKING)};
    for (unsigned pass = 0; pass < 4; pass++)
        assert_step(batch, single(streams[pass % 2]), words, pass);
    assert_int_equal(counters_of(batch).rebuilt, 2);
    assert_int_equal(counters_of(batch).patched, 2);
}

static void our_own_pageable_copies_are_done_when_they_return(void **state) {
    (void)state;
    for (unsigned flags = CUK_BATCH_CAPTURE; flags <= CUK_BATCH_EXCLUSIVE; flags *= 2) {
        batch = new_batch(flags);
        for (unsigned pass = 1; pass <= WARM_STEPS; pass++) {
            unsigned pageable = pass;
            assert_ok(cuk_batch_begin(batch, stream));
            assert_ok(cuk_memcpy_async(words, &pageable, sizeof pageable, stream));
            pageable = 0;
            assert_ok(launch(KERNEL_append_digit, single(stream), words, 7));
            assert_ok(cuk_memcpy_async(&pageable, words, sizeof pageable, stream));
            assert_int_equal(pageable, pass * 10 + 7);
            assert_ok(cuk_batch_end(batch));
        }
    }
}

static void each_pass_has_its_own_cluster_size(void **state) {
    (void)state;
    const unsigned sizes[] = {2, 4, 0, 2};
    cudaFunction_t function = NULL;
    assert_int_equal(cudaGetFuncBySymbol(&function, &symbol_append_digit), cudaSuccess);
    for (size_t pass = 0; pass < 2 * COUNT_OF(sizes); pass++) {
        unsigned size = sizes[pass / 2], digit = 0;
        CUlaunchAttribute cluster = {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, .value.clusterDim = {size, 1, 1}};
        CUlaunchConfig theirs = {4, 1, 1, 1, 1, 1, 0, stream, &cluster, size != 0};
        cuk_config ours = {CUK_DIM(4), CUK_DIM(1), .stream = stream, .cluster = {size, size != 0, size != 0}};
        assert_ok(cuk_batch_begin(batch, stream));
        if (pass % 2)
            assert_ok(launch(KERNEL_append_digit, ours, words, digit));
        else
            assert_int_equal(cuLaunchKernelEx(&theirs, function, (void *[]){&words, &digit}, NULL), CUDA_SUCCESS);
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(last_launch().cluster[0], size);
    }
    assert_int_equal(counters_of(batch).rebuilt, 4);
}

static void a_driver_with_no_log_still_shows_a_refused_free(void **state) {
    mock.driver_version = 12000;
    a_refused_free_on_the_stream_is_reported(state);
}

static void run_a_slow_pass(void) {
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(launch(KERNEL_append_digit, single(stream), words, 0));
    for (uint64_t start = cuk__nanoseconds(); cuk__nanoseconds() - start < 200000;)
        continue;
    assert_ok(cuk_batch_end(batch));
}

static void a_pass_that_the_clock_sends_directly_counts_as_direct(void **state) {
    (void)state;
    words = device_zeros(sizeof *words);
    batch = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk__pace_least_loss = 0;
    for (unsigned pass = 0; pass < 3 * CUK__PACE_WINDOW; pass++) {
        run_a_slow_pass();
        mock_finish();
    }
    assert_int_equal(submissions_of(batch), 3 * CUK__PACE_WINDOW);
    assert_true(counters_of(batch).direct >= 1 + CUK__PACE_WINDOW);
}

/* The clock would send these passes directly. */
static void neither_a_capture_nor_a_replaying_batch_goes_by_the_clock(void **state) {
    (void)state;
    cuk_batch recording = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk__pace_least_loss = 0;
    for (unsigned pass = 0; pass < 3 * CUK__PACE_WINDOW; pass++)
        run_a_slow_pass();
    assert_int_equal(counters_of(batch).direct, 1);
    batch = recording;
    for (unsigned pass = 0; pass < 3 * CUK__PACE_WINDOW; pass++) {
        assert_int_equal(replays(batch), pass >= 2);
        run_a_slow_pass();
    }
}

static void a_replay_only_launches_the_graph(void **state) {
    (void)state;
    assert_step(batch, single(stream), words, 2);
    long calls = mock_calls(NULL), requests = heap_requests;
    locks_taken = 0;
    assert_true(replays(batch));
    assert_int_equal(mock_calls(NULL), calls + 3); /* the context, the stream's capture, the launch */
    assert_int_equal(heap_requests, requests);
    assert_int_equal(locks_taken, 0);
}

static void a_replay_needs_the_graphs_context_and_a_stream_that_is_not_captured(void **state) {
    (void)state;
    assert_step(batch, single(stream), words, 2);
    mock_capture_begin(stream);
    assert_false(replays(batch));
    assert_int_equal(mock_capture_end(), 0);
    assert_ok(cuk_device_select(1));
    assert_false(replays(batch));
    assert_ok(cuk_device_select(0));
    assert_true(replays(batch));
    assert_int_equal(cudaDeviceReset(), cudaSuccess);
    assert_false(replays(batch));
}

static void a_graph_that_is_refused_is_not_replayed_again(void **state) {
    (void)state;
    bool replayed = true;
    assert_step(batch, single(stream), words, 2);
    mock_fail("cuGraphLaunch", cudaErrorMemoryAllocation);
    assert_fails(cuk_batch_replay(batch, &replayed), CUK_ERROR_OUT_OF_MEMORY, "submitting a batch");
    assert_false(replayed || replays(batch));
}

static void flags_0_names_the_flags_once(void **state) {
    (void)state;
    words = device_zeros(2 * sizeof *words);
    collected_log();
    for (unsigned round = 0; round < 2; round++) {
        batch = new_batch(0);
        for (unsigned pass = 0; pass < WARM_STEPS; pass++)
            assert_step(batch, single(NULL), words, pass);
        const char *first = strstr(collected_log(), "CUK_BATCH_CAPTURE");
        assert_true(round ? !first : first && strstr(first, "EXCLUSIVE") && !strstr(first + 1, "CUK_BATCH_CAPTURE"));
        assert_int_equal(counters_of(batch).direct, WARM_STEPS);
    }
}

#define test_when_warm(test) cmocka_unit_test_setup(test, warm_up)

int test_captured_batches(void) {
    const struct CMUnitTest tests[] = {
        test_when_warm(work_on_another_stream_flushes),
        test_when_warm(each_stream_has_its_own_graph),
        test_when_warm(our_own_pageable_copies_are_done_when_they_return),
        test_when_warm(each_pass_has_its_own_cluster_size),
        cmocka_unit_test(a_driver_with_no_log_still_shows_a_refused_free),
        cmocka_unit_test(a_pass_that_the_clock_sends_directly_counts_as_direct),
        test_when_warm(neither_a_capture_nor_a_replaying_batch_goes_by_the_clock),
        test_when_warm(a_replay_only_launches_the_graph),
        test_when_warm(a_replay_needs_the_graphs_context_and_a_stream_that_is_not_captured),
        test_when_warm(a_graph_that_is_refused_is_not_replayed_again),
        cmocka_unit_test(flags_0_names_the_flags_once),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
