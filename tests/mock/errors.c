/* What CUDA's errors become, and whose they are. */
#include "mocked.h"

static void code_for_another_gpu_names_both(void **state) {
    (void)state;
    unsigned number = 0;
    assert_ok(cuk_device_select(1));
    assert_fails(launch(KERNEL_greedy, single(NULL), &number, 1), CUK_ERROR_UNSUPPORTED, "greedy", "750,900", "8.0",
                 "CMAKE_CUDA_ARCHITECTURES");
    assert_int_equal(cudaPeekAtLastError(), cudaSuccess);
    assert_ok(cuk_device_select(0));
    assert_ok(launch(KERNEL_greedy, single(NULL), &number, 2));
    assert_int_equal(word_at(&number), 2);
}

static void ptx_that_the_driver_cannot_compile_names_both_too(void **state) {
    (void)state;
    const cudaError_t errors[] = {cudaErrorUnsupportedPtxVersion, cudaErrorJitCompilerNotFound,
                                  cudaErrorJitCompilationDisabled};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        mock_fail("cudaGetFuncBySymbol", errors[i]);
        assert_fails(launch(KERNEL_crash, single(NULL), NULL, 0), CUK_ERROR_UNSUPPORTED, "crash", "750,900", "9.0",
                     cudaGetErrorName(errors[i]));
    }
}

static void an_unknown_kernel_is_not_blamed_on_the_right_architecture(void **state) {
    (void)state;
    mock_fail("cudaGetFuncBySymbol", cudaErrorInvalidDeviceFunction);
    assert_fails(launch(KERNEL_crash, single(NULL), NULL, 0), CUK_ERROR_UNSUPPORTED, "built for this GPU",
                 "before main");
}

static void the_callers_error_stays_unread(void **state) {
    (void)state;
    unsigned host = 0;
    bool done = true;
    assert_int_equal(cudaSetDevice(99), cudaErrorInvalidDevice);
    mock.busy = true;
    for (unsigned mode = 0; mode < 3; mode++) {
        cuk_set_check(mode == 0);
        cuk_set_profile(mode == 1);
        unsigned *words = device_zeros(8);
        cuk_batch batch = new_batch(CUK_BATCH_PARALLEL);
        for (unsigned step = 0; step < WARM_STEPS; step++)
            assert_step(batch, single(NULL), words, step);
        mock_fail("cuGraphExecKernelNodeSetParams", cudaErrorInvalidValue);
        assert_step(batch, single(NULL), words, 9);
        mock_fail(NULL, cudaSuccess);
        assert_ok(cuk_stream_query(NULL, &done));
        assert_false(done);
        assert_fails(launch(KERNEL_greedy, (cuk_config){0}, words, 1), CUK_ERROR_INVALID, "greedy");
        assert_fails(cuk_device_select(99), CUK_ERROR_INVALID, "99");
        assert_fails(cuk_free(&host), CUK_ERROR_INVALID, "cuk_free");
        assert_fails(cuk_free_async(&host, NULL), CUK_ERROR_INVALID, "cuk_free_async");
        assert_ok(cuk_batch_destroy(batch));
        assert_ok(cuk_free(words));
    }
    assert_int_equal(cudaGetLastError(), cudaErrorInvalidDevice);
}

static void exhausted_memory_names_the_amounts(void **state) {
    (void)state;
    void *pointer = NULL;
    size_t free_bytes = 0, total_bytes = 0;
    assert_ok(cuk_device_memory(&free_bytes, &total_bytes));
    assert_true(free_bytes < total_bytes && total_bytes == MOCK_MEMORY);
    assert_fails(cuk_malloc(&pointer, 99999), CUK_ERROR_OUT_OF_MEMORY, "99999", decimal(free_bytes));
    assert_int_equal(cudaPeekAtLastError(), cudaSuccess);
}

static void a_copy_that_cuda_refuses_is_explained(void **state) {
    (void)state;
    char host[101] = {0};
    assert_fails(cuk_memcpy(device_zeros(100), host, 101), CUK_ERROR_INVALID, "`to`", "100", "101");
    assert_fails(cuk_memset(host, 0, 1), CUK_ERROR_INVALID, "host pointer");
}

static void each_refusal_has_its_status(void **state) {
    (void)state;
    const struct {
        cudaError_t error;
        cuk_status status;
        const char *phrase;
    } cases[] = {
        {cudaErrorInvalidClusterSize, CUK_ERROR_INVALID, "crash"},
        {cudaErrorCooperativeLaunchTooLarge, CUK_ERROR_INVALID, "crash"},
        {cudaErrorContextIsDestroyed, CUK_ERROR_INVALID, "destroyed"},
        {cudaErrorNotPermitted, CUK_ERROR_INVALID, "crash"},
        {cudaErrorStreamCaptureImplicit, CUK_ERROR_INVALID, "crash"},
        {cudaErrorCallRequiresNewerDriver, CUK_ERROR_UNSUPPORTED, "crash"},
        {cudaErrorMemoryAllocation, CUK_ERROR_OUT_OF_MEMORY, "crash"},
        {cudaErrorOperatingSystem, CUK_ERROR_SYSTEM, "crash"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mock_fail("cuLaunchKernel", cases[i].error);
        assert_fails(launch(KERNEL_crash, single(NULL), NULL, 0), cases[i].status, cases[i].phrase,
                     cudaGetErrorName(cases[i].error));
    }
}

static void a_fault_is_sticky_until_a_reset(void **state) {
    (void)state;
    /* The last two are cudaErrorContained and cudaErrorTensorMemoryLeak, which a driver newer than the toolkit gives.
     */
    const unsigned faults[] = {cudaErrorIllegalAddress,
                               cudaErrorMisalignedAddress,
                               cudaErrorAssert,
                               cudaErrorLaunchFailure,
                               cudaErrorLaunchTimeout,
                               cudaErrorMpsClientTerminated,
                               226,
                               721};
    assert_ok(cuk_backend_select("auto"));
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        unsigned *number = device_zeros(sizeof *number);
        void *pointer = NULL;
        assert_ok(launch(KERNEL_append_digit, single(NULL), number, 1));
        assert_ok(launch(KERNEL_crash, single(NULL), number, faults[i]));
        assert_fails(cuk_synchronize(), CUK_ERROR_CONTEXT_LOST, "`crash`, `append_digit`", "CUDAKERNELS_CHECK",
                     cudaGetErrorName((cudaError_t)faults[i]));
        assert_fails(launch(KERNEL_append_digit, single(NULL), number, 1), CUK_ERROR_CONTEXT_LOST, "`crash`");
        assert_fails(launch(KERNEL_greedy, single(NULL), number, 1), CUK_ERROR_CONTEXT_LOST, "`crash`");
        assert_fails(cuk_malloc(&pointer, 4), CUK_ERROR_CONTEXT_LOST, "context");
        assert_fails(cuk_free(number), CUK_ERROR_CONTEXT_LOST, "context");
        assert_false(on_cpu());
        assert_int_equal(cudaDeviceReset(), cudaSuccess);
    }
}

static void check_mode_names_the_launch_that_faulted(void **state) {
    (void)state;
    cuk_set_check(true);
    unsigned *number = device_zeros(sizeof *number);
    cuk_config config = {.grid = CUK_DIM(3, 4), .block = CUK_DIM(5)};
    assert_fails(launch(KERNEL_crash, config, number, cudaErrorIllegalAddress), CUK_ERROR_CONTEXT_LOST, "`crash`",
                 "(3, 4, 1)", "(5, 1, 1)", "digit = 700");
    assert_fails(launch(KERNEL_append_digit, config, number, 1), CUK_ERROR_CONTEXT_LOST, "context");
    assert_fails(cuk_memset(number, 0, sizeof *number), CUK_ERROR_CONTEXT_LOST, "context");
    assert_fails(cuk_free(number), CUK_ERROR_CONTEXT_LOST, "context");
}

int test_errors(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_for_another_gpu_names_both),
        cmocka_unit_test(ptx_that_the_driver_cannot_compile_names_both_too),
        cmocka_unit_test(an_unknown_kernel_is_not_blamed_on_the_right_architecture),
        cmocka_unit_test(the_callers_error_stays_unread),
        cmocka_unit_test(exhausted_memory_names_the_amounts),
        cmocka_unit_test(a_copy_that_cuda_refuses_is_explained),
        cmocka_unit_test(each_refusal_has_its_status),
        cmocka_unit_test(a_fault_is_sticky_until_a_reset),
        cmocka_unit_test(check_mode_names_the_launch_that_faulted),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
