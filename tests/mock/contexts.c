/* All that is cached belongs to one context: two devices, the caller's own context, and cudaDeviceReset. */
#include "mocked.h"

static unsigned number;

/* Uses a kernel, its shared memory limit and a batch's graphs. */
static void assert_works_on(int device, cuk_batch batch) {
    cuk_config config = single(NULL);
    config.shmem = (size_t)mock.devices[device].shmem - STATIC_SHMEM;
    unsigned *words = device_zeros(8);
    for (unsigned step = 0; step < WARM_STEPS; step++) {
        assert_step(batch, config, words, step);
        assert_int_equal(mock_last_launch.device, device);
    }
    assert_ok(cuk_free(words));
}

static void each_device_has_its_own_kernels_and_variables(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (int turn = 0; turn < 4; turn++) {
        int device = turn % 2;
        unsigned value = 100 + (unsigned)turn;
        assert_int_equal(cudaSetDevice(device), cudaSuccess);
        assert_works_on(device, batch);
        assert_int_equal(resources_of(KERNEL_append_digit).max_shmem, current_device().max_shmem - STATIC_SHMEM);
        assert_int_equal(current_device().multiprocessors, mock.devices[device].multiprocessors);
        assert_int_equal(first_word_of(VARIABLE_tally), turn < 2 ? FIRST_TALLY : value - 2);
        assert_ok(cuk_variable_write(VARIABLE_tally, 0, &value, sizeof value));
    }
    assert_int_equal(mock_calls("cudaGetFuncBySymbol"), MOCK_DEVICES);
    assert_ok(cuk_batch_destroy(batch));
    assert_int_equal(mock_objects(), 0);
}

static const char *launch_with_no_context_yet(unsigned index) {
    (void)index;
    RETURN_IF_FAILED(launch(KERNEL_append_digit, single(NULL), &number, 1));
    return NULL;
}

static void the_device_is_chosen_by_thread(void **state) {
    (void)state;
    assert_ok(cuk_device_select(1));
    run_threads(1, launch_with_no_context_yet);
    assert_int_equal(last_launch().device, 0);
    assert_ok(launch(KERNEL_append_digit, single(NULL), &number, 2));
    assert_int_equal(last_launch().device, 1);
}

static void another_devices_stream_is_explained(void **state) {
    (void)state;
    cuk_stream stream = new_stream(0);
    assert_ok(cuk_device_select(1));
    assert_fails(launch(KERNEL_append_digit, single(stream), &number, 1), CUK_ERROR_INVALID, "append_digit",
                 "another device");
}

static void recorded_work_stays_on_its_device(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    int current = 0;
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch(KERNEL_append_digit, single(NULL), &number, 1));
    assert_int_equal(cudaSetDevice(1), cudaSuccess);
    assert_ok(launch(KERNEL_append_digit, single(NULL), &number, 2));
    assert_true(last_launch().device == 0 && number == 1);
    assert_int_equal(cudaSetDevice(0), cudaSuccess);
    assert_ok(cuk_batch_end(batch));
    assert_true(last_launch().device == 1 && number == 12);
    assert_ok(cuk_device_current(&current));
    assert_int_equal(current, 0);
    assert_ok(cuk_batch_destroy(batch));
}

static void the_callers_own_context_is_used_and_may_end(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_works_on(0, batch);
    CUcontext own = mock_context_create(1);
    CUcontext current = NULL;
    assert_works_on(1, batch);
    assert_int_equal(cuCtxGetCurrent(&current), CUDA_SUCCESS);
    assert_ptr_equal(current, own);
    mock_context_destroy(own);
    assert_works_on(0, batch);
    assert_ok(cuk_batch_destroy(batch));
    assert_int_equal(mock_objects(), 0);
}

static void all_survives_a_device_reset(void **state) {
    (void)state;
    const unsigned changed = 99;
    cuk_batch batch = new_batch(CUK_BATCH_PARALLEL);
    assert_ok(cuk_device_select(1));
    for (unsigned mode = 0; mode < 3; mode++) {
        cuk_set_check(mode == 0);
        cuk_set_profile(mode == 1);
        device_zeros(4); /* for the reset to free */
        assert_works_on(1, batch);
        assert_ok(cuk_variable_write(VARIABLE_tally, 0, &changed, sizeof changed));
        assert_int_equal(cudaDeviceReset(), cudaSuccess);
        assert_ok(launch(KERNEL_crash, single(NULL), NULL, cudaSuccess));
        assert_works_on(1, batch);
        assert_int_equal(first_word_of(VARIABLE_tally), FIRST_TALLY);
    }
    assert_ok(cuk_kernel_profile(KERNEL_append_digit, NULL, NULL));
    assert_ok(cuk_batch_destroy(batch));
}

static void a_reset_under_recorded_work_is_explained(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch(KERNEL_append_digit, single(NULL), &number, 1));
    assert_int_equal(cudaDeviceReset(), cudaSuccess);
    assert_fails(cuk_batch_end(batch), CUK_ERROR_CONTEXT_LOST, "reset", "cuk_batch_flush");
    assert_int_equal(word_at(&number), 0);
    assert_works_on(0, batch);
    assert_ok(cuk_batch_destroy(batch));
}

int test_contexts(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_has_its_own_kernels_and_variables),
        cmocka_unit_test(the_device_is_chosen_by_thread),
        cmocka_unit_test(another_devices_stream_is_explained),
        cmocka_unit_test(recorded_work_stays_on_its_device),
        cmocka_unit_test(the_callers_own_context_is_used_and_may_end),
        cmocka_unit_test(all_survives_a_device_reset),
        cmocka_unit_test(a_reset_under_recorded_work_is_explained),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
