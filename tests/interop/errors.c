/* CUDA's pending error belongs to the caller. */
#include "interop.h"

#include <foreign_kernels.h>

#define assert_still_pending(call, status)                               \
    do {                                                                 \
        assert_fails(call, status, "");                                  \
        assert_int_equal(cudaPeekAtLastError(), cudaErrorInvalidDevice); \
    } while (0)

static void leave_an_error_unread(void) {
    assert_int_equal(cudaSetDevice(9999), cudaErrorInvalidDevice);
}

static void use_everything(void) {
    cuk_stream stream = new_stream(0);
    cuk_event event = new_event();
    cuk_batch batch = new_batch(CUK_BATCH_PARALLEL);
    unsigned *words = device_zeros(8);
    unsigned host = 0;
    bool done = false;
    for (unsigned step = 0; step < 6; step++) {
        assert_still_pending(cuk_batch_begin(batch, stream), CUK_OK);
        assert_still_pending(launch_mix_untyped(single(stream), 1, step, words, words + 1), CUK_OK);
        assert_still_pending(cuk_memset_async(words, 1, 1 + step, stream), CUK_OK);
        assert_still_pending(cuk_memcpy_async(&host, words, sizeof host, stream), CUK_OK);
        assert_still_pending(cuk_batch_end(batch), CUK_OK);
    }
    assert_still_pending(cuk_event_record(event, stream), CUK_OK);
    assert_still_pending(cuk_event_query(event, &done), CUK_OK);
    assert_still_pending(cuk_stream_query(stream, &done), CUK_OK);
    assert_still_pending(cuk_variable_read(VARIABLE_gpu_tally, 0, &host, sizeof host), CUK_OK);
    assert_still_pending(launch_nothing((cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(2048)}), CUK_ERROR_INVALID);
    assert_still_pending(cuk_device_select(99), CUK_ERROR_INVALID);
    assert_still_pending(cuk_free(&host), CUK_ERROR_INVALID);
    assert_still_pending(cuk_free(words), CUK_OK);
    assert_still_pending(cuk_batch_destroy(batch), CUK_OK);
    assert_still_pending(cuk_event_destroy(event), CUK_OK);
    assert_still_pending(cuk_stream_destroy(stream), CUK_OK);
}

static void the_callers_error_stays_unread(void **state) {
    (void)state;
    for (unsigned mode = 0; mode < 3; mode++) {
        cuk_set_check(mode == 0);
        cuk_set_profile(mode == 1);
        leave_an_error_unread();
        use_everything();
        assert_int_equal(cudaGetLastError(), cudaErrorInvalidDevice);
    }
}

static void our_failure_is_not_left_pending(void **state) {
    (void)state;
    void *pointer = NULL;
    assert_fails(cuk_malloc(&pointer, (size_t)1 << 50), CUK_ERROR_OUT_OF_MEMORY, "free");
    assert_cuda(cudaGetLastError());
}

static void code_for_another_gpu_names_both(void **state) {
    (void)state;
    unsigned found = current_device().compute_capability;
    if (found / 10 == 7)
        skip();
    assert_fails(launch_stranded(single(NULL)), CUK_ERROR_UNSUPPORTED, "stranded", "75", decimal(found),
                 "CMAKE_CUDA_ARCHITECTURES");
    assert_cuda(cudaGetLastError());
    assert_ok(launch_nothing(single(NULL)));
    assert_ok(cuk_synchronize());
}

int test_errors(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_callers_error_stays_unread),
        cmocka_unit_test(our_failure_is_not_left_pending),
        cmocka_unit_test(code_for_another_gpu_names_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
