/* Settings, and the choice of a back end. Each test needs a process in which none has started. */
#include "fixtures.h"

#include <api_kernels.h>

#include <string.h>

static cuk_status start_with(const char *variable, const char *value) {
    set_environment(variable, value);
    cuk_status status = cuk_synchronize();
    set_environment(variable, NULL);
    return status;
}

static void misspelt_settings(void **state) {
    (void)state;
    assert_fails(start_with("CUDAKERNELS_BACKEND", "gpu"), CUK_ERROR_INVALID, "CUDAKERNELS_BACKEND", "gpu", "auto",
                 "cuda", "hip", "cpu");
    assert_fails(cuk_backend_select("gpu"), CUK_ERROR_INVALID, "gpu", "auto", "cuda", "hip", "cpu");
    set_environment("CUDAKERNELS_BACKEND", "cpu");
    assert_fails(start_with("CUDAKERNELS_CHECK", "maybe"), CUK_ERROR_INVALID, "CUDAKERNELS_CHECK", "maybe", "0", "1");
    assert_fails(start_with("CUDAKERNELS_PROFILE", "2"), CUK_ERROR_INVALID, "CUDAKERNELS_PROFILE", "2", "0", "1");
    assert_fails(start_with("CUDAKERNELS_CPU_ORDER", "back"), CUK_ERROR_INVALID, "CUDAKERNELS_CPU_ORDER", "back",
                 "reverse", "shuffle");
    const char *const counts[] = {"-1", "3x", "two", "1025", "4294967297", "99999999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_fails(start_with("CUDAKERNELS_CPU_THREADS", counts[i]), CUK_ERROR_INVALID, "CUDAKERNELS_CPU_THREADS",
                     counts[i], "1024");
    assert_true(on_cpu());
}

static void settings_in_any_case(void **state) {
    (void)state;
    unsigned host = 0;
    set_environment("CUDAKERNELS_BACKEND", " Cpu ");
    set_environment("CUDAKERNELS_CPU_ORDER", "REVERSE");
    set_environment("CUDAKERNELS_CPU_THREADS", "3");
    set_environment("CUDAKERNELS_CHECK", "1");
    set_environment("CUDAKERNELS_PROFILE", "");
    assert_true(on_cpu());
    assert_int_equal(current_device().multiprocessors, 3);
    assert_fails(launch_store(single(NULL), &host, 1), CUK_ERROR_INVALID, "target");
}

static void code_overrides_settings(void **state) {
    (void)state;
    unsigned host = 0;
    const char *reason = NULL;
    set_environment("CUDAKERNELS_BACKEND", "cuda");
    set_environment("CUDAKERNELS_CHECK", "1");
    cuk_set_check(false);
    collected_log();
    assert_ok(cuk_backend_select("CPU"));
    assert_ok(cuk_backend(NULL, &reason));
    assert_non_null(strstr(reason, "cuk_backend_select"));
    assert_true(on_cpu());
    assert_ok(launch_store(single(NULL), &host, 1));
    assert_string_equal(collected_log(), "");
}

static void tables_start_no_backend(void **state) {
    (void)state;
    cuk_kernel_id id = NULL;
    cuk_kernel_info info;
    set_environment("CUDAKERNELS_BACKEND", "misspelt");
    assert_ok(cuk_table_find(TABLE_api_kernels, "store", &id));
    assert_ptr_equal(cuk_table_kernel(TABLE_api_kernels, 1), id);
    assert_ok(cuk_kernel_describe(id, &info));
    assert_string_equal(info.parameters[1].name, "value");
}

static void hide_gpus(void) {
    set_environment("CUDA_VISIBLE_DEVICES", "-1");
    set_environment("HIP_VISIBLE_DEVICES", "-1");
}

static void a_missing_gpu_is_an_error_if_asked_for(void **state) {
    (void)state;
    hide_gpus();
    set_environment("CUDAKERNELS_BACKEND", "cuda");
    assert_fails(launch_nothing(single(NULL)), CUK_ERROR_NO_BACKEND, "cuda");
    assert_fails(cuk_synchronize(), CUK_ERROR_NO_BACKEND, "cuda");
    assert_fails(cuk_backend_select("hip"), CUK_ERROR_NO_BACKEND, "hip");
    assert_ok(cuk_backend_select("cpu"));
    assert_ok(launch_nothing(single(NULL)));
}

static void auto_says_once_why_it_took_the_cpu(void **state) {
    (void)state;
    const char *reason = NULL;
    hide_gpus();
    set_environment("CUDAKERNELS_BACKEND", NULL);
    collected_log();
    assert_ok(launch_nothing(single(NULL)));
    assert_ok(cuk_backend_select("auto"));
    assert_true(on_cpu());
    assert_ok(cuk_backend(NULL, &reason));
    assert_true(strlen(reason) > 0);
    if (BUILT_FOR_A_GPU)
        assert_logged_one_line(reason);
    else
        assert_string_equal(collected_log(), "");
    assert_string_equal(cuk_last_error(), "");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misspelt_settings),
        cmocka_unit_test(settings_in_any_case),
        cmocka_unit_test(code_overrides_settings),
        cmocka_unit_test(tables_start_no_backend),
        cmocka_unit_test(a_missing_gpu_is_an_error_if_asked_for),
        cmocka_unit_test(auto_says_once_why_it_took_the_cpu),
    };
    return run_named_test(tests, COUNT_OF(tests), argc, argv);
}
