/* A batch keeps its stream's meaning, takes other libraries' work, and keeps a module loaded. */
#include "../interop/foreign_work.h"

#include "api/submit.h"
#include "batch/pace.h"
#include "runtime/kernel.h"
#include "runtime/module.h"

#include <string.h>

static void a_launch_with_a_priority_leaves_the_others_their_streams(void **state) {
    (void)state;
    unsigned *number = device_zeros(sizeof *number);
    cuk_batch batch = new_batch(0);
    for (int priority = -3; priority <= -2; priority++) {
        cuk_stream stream = NULL;
        assert_ok(cuk_stream_create_with(&stream, 0, priority));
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
    cuk_batch batch = new_batch(0);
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

static void a_pass_that_the_clock_sends_directly_counts_as_direct(void **state) {
    (void)state;
    unsigned *words = device_zeros(2 * sizeof *words);
    cuk_batch batch = new_batch(0);
    cuk__pace_least_loss = 0;
    for (unsigned step = 0; step < 3 * CUK__PACE_WINDOW; step++) {
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(launch(KERNEL_append_digit, single(NULL), words, 0));
        for (uint64_t start = cuk__nanoseconds(); cuk__nanoseconds() - start < 200000;)
            continue;
        assert_ok(cuk_batch_end(batch));
        mock_finish();
    }
    assert_int_equal(submissions_of(batch), 3 * CUK__PACE_WINDOW);
    assert_true(counters_of(batch).direct >= 1 + CUK__PACE_WINDOW);
}

static cudaError_t store_digit(void **args) {
    **(unsigned **)args[0] = *(unsigned *)args[1];
    return cudaSuccess;
}

static mock_kernel image = {.body = store_digit, .parameter_count = 2, .sizes = {sizeof(void *), 4}, .max_threads = 64};

static cuk__module *load_module(cuk__loaded **kernel) {
    cuk__loaded *built = NULL;
    cuk__module *module = NULL;
    assert_ok(cuk__kernel_ready(KERNEL_append_digit, &built));
    assert_ok(cuk__module_load(&image, &module));
    assert_ok(cuk__module_kernel(module, "store_digit", built, kernel));
    return module;
}

static void a_module_lasts_as_long_as_a_batch_may_launch_it(void **state) {
    (void)state;
    unsigned *number = device_zeros(sizeof *number);
    cuk_stream stream = new_stream(0);
    long before = mock_objects();
    for (unsigned flags = 0; flags <= CUK_BATCH_CAPTURE; flags++) {
        unsigned digit = flags + 1;
        cuk__command command = {.kind = CUK__LAUNCH, .stream = stream, .as.launch.shape = {{1, 1, 1}, {1, 1, 1}, 0}};
        command.as.launch.args = (void *[]){&number, &digit};
        cuk__module *module = load_module(&command.as.launch.kernel);
        cuk_batch batch = new_batch(flags);
        for (unsigned step = 1; step <= WARM_STEPS; step++) {
            assert_ok(cuk_batch_begin(batch, stream));
            assert_ok(cuk__submit(&command));
            if (step == WARM_STEPS)
                cuk__module_release(module);
            assert_ok(cuk_batch_end(batch));
        }
        assert_int_equal(mock_calls("cuModuleUnload"), flags);
        assert_ok(cuk_batch_destroy(batch));
        assert_int_equal(mock_calls("cuModuleUnload"), flags + 1);
        assert_int_equal(word_at(number), digit);
        assert_int_equal(mock_objects(), before);
    }
}

static void code_for_an_old_architecture_is_never_dependent(void **state) {
    (void)state;
    cuk__loaded *kernel = NULL;
    image.ptx_version = 90;
    load_module(&kernel);
    assert_null(kernel->not_dependent);
    image.ptx_version = 80;
    load_module(&kernel);
    assert_non_null(strstr(kernel->not_dependent, "below 90"));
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
                                       cmocka_unit_test(a_pass_that_the_clock_sends_directly_counts_as_direct),
                                       cmocka_unit_test(a_module_lasts_as_long_as_a_batch_may_launch_it),
                                       cmocka_unit_test(code_for_an_old_architecture_is_never_dependent),
                                       cmocka_unit_test(a_device_is_described_once_for_all_kernels),
                                       FOREIGN_WORK_TESTS(LIST_TEST)};
    return run_each_alone(tests, COUNT_OF(tests));
}
