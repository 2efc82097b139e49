/* No driver, an old one or no device; and a fork or an exit after the start. */
#include "mocked.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *version_text(int version) {
    static char text[16];
    snprintf(text, sizeof text, "%d.%d", version / 1000, version % 1000 / 10);
    return text;
}

/* Asking for CUDA fails, and `auto` takes the CPU, and both give `cause`. */
static void assert_cannot_start(const char *cause) {
    const char *reason = NULL;
    assert_fails(cuk_synchronize(), CUK_ERROR_NO_BACKEND, "cuda", cause, version_text(CUDART_VERSION));
    collected_log();
    if (!BUILT_FOR_THE_CPU) {
        assert_fails(cuk_backend_select("auto"), CUK_ERROR_NO_BACKEND, cause);
        return;
    }
    assert_ok(cuk_backend_select("auto"));
    assert_true(on_cpu());
    assert_ok(cuk_backend(NULL, &reason));
    assert_non_null(strstr(reason, cause));
    assert_logged_one_line(reason);
}

static void no_driver(void **state) {
    (void)state;
    mock.driver_version = 0;
    assert_cannot_start("no GPU driver");
}

static void a_runtime_that_has_no_error_texts_without_a_driver(void **state) {
    (void)state;
    mock.has_no_error_texts = true;
    mock.driver_version = 11040;
    assert_fails(cuk_synchronize(), CUK_ERROR_NO_BACKEND, "gives no reason (error 35;");
    mock.driver_version = 0;
    assert_cannot_start("no GPU driver is installed (error 35;");
}

static void a_driver_older_than_the_runtime(void **state) {
    (void)state;
    mock.driver_version = 11040;
    assert_cannot_start("11.4");
}

static void no_device(void **state) {
    (void)state;
    mock.device_count = 0;
    assert_cannot_start(cudaGetErrorName(cudaErrorNoDevice));
}

static void a_driver_that_lacks_a_function(void **state) {
    (void)state;
    mock.missing_function = "cuLaunchKernelEx";
    assert_cannot_start("the driver supports");
}

static void auto_takes_the_gpu_quietly(void **state) {
    (void)state;
    collected_log();
    assert_ok(cuk_backend_select("auto"));
    assert_false(on_cpu());
    assert_string_equal(collected_log(), "");
}

static void a_forked_child_is_told_and_leaves_cuda_alone(void **state) {
    (void)state;
    unsigned *number = device_zeros(sizeof *number);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    pid_t child = fork();
    if (child == 0) {
        long calls = mock_calls(NULL);
        bool told = launch(KERNEL_append_digit, single(NULL), number, 1) == CUK_ERROR_NO_BACKEND &&
                    cuk_free(number) == CUK_ERROR_NO_BACKEND && strstr(cuk_last_error(), "fork");
        _exit(told && cuk_batch_destroy(batch) == CUK_OK && mock_calls(NULL) == calls ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_ok(launch(KERNEL_append_digit, single(NULL), number, 2));
    assert_int_equal(word_at(number), 2);
    assert_ok(cuk_batch_destroy(batch));
}

static void frees_after_the_runtime_has_gone_are_quiet(void **state) {
    (void)state;
    cuk_stream stream = new_stream(0);
    cuk_event event = new_event();
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    unsigned *plain[] = {device_zeros(8), device_zeros(8)};
    for (unsigned step = 0; step < WARM_STEPS; step++)
        assert_step(batch, single(stream), plain[0], 1);
    cuk_set_check(true);
    unsigned *guarded[] = {device_zeros(8), device_zeros(8)};
    static char own[8];
    void *ordered = NULL;
    cuk_set_check(false);
    assert_ok(cuk_pin(own, sizeof own));
    assert_ok(cuk_malloc_async(&ordered, 8, stream));
    cuk_set_check(true);
    mock.unloading = true;
    assert_ok(cuk_unpin(own));
    assert_ok(cuk_free(ordered));
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_free(plain[0]));
    assert_ok(cuk_free_async(plain[1], stream));
    assert_ok(cuk_free(guarded[0]));
    assert_ok(cuk_free_async(guarded[1], stream));
    assert_ok(cuk_event_destroy(event));
    assert_ok(cuk_stream_destroy(stream));
}

int test_starts(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_driver),
        cmocka_unit_test(a_runtime_that_has_no_error_texts_without_a_driver),
        cmocka_unit_test(a_driver_older_than_the_runtime),
        cmocka_unit_test(no_device),
        cmocka_unit_test(a_driver_that_lacks_a_function),
        cmocka_unit_test(auto_takes_the_gpu_quietly),
        cmocka_unit_test(a_forked_child_is_told_and_leaves_cuda_alone),
        cmocka_unit_test(frees_after_the_runtime_has_gone_are_quiet),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
