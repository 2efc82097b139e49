/* The caller's device, own driver context and cudaDeviceReset. tests/mock has the cases with two devices. */
#include "interop.h"

#include <cuda.h>

/* Uses what is cached for a context: a kernel, its shared memory limit, a variable, and a batch's graphs. */
static void assert_works(cuk_batch batch) {
    unsigned *sum = device_zeros(sizeof *sum);
    unsigned tally = first_word_of(VARIABLE_tally);
    for (unsigned step = 1; step <= 6; step++) {
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(launch_weigh(single(NULL), sum));
        assert_ok(launch_sum_shared((cuk_config){CUK_DIM(1), CUK_DIM(32), .shmem = 60000}, step, sum));
        assert_ok(cuk_batch_end(batch));
    }
    assert_int_equal(word_at(sum), 21);
    assert_int_equal(first_word_of(VARIABLE_tally), tally + 12);
    assert_ok(cuk_free(sum));
}

static const char *launch_with_no_context_yet(unsigned index) {
    (void)index;
    RETURN_IF_FAILED(launch_nothing(single(NULL)));
    RETURN_IF_FAILED(cuk_synchronize());
    return NULL;
}

static void the_device_is_cudas_current_one(void **state) {
    (void)state;
    int count = 0;
    assert_cuda(cudaGetDeviceCount(&count));
    for (int device = count - 1; device >= 0; device--) {
        int current = -1;
        assert_cuda(cudaSetDevice(device));
        assert_ok(cuk_device_current(&current));
        assert_int_equal(current, device);
    }
    run_threads(2, launch_with_no_context_yet);
}

#if CUDART_VERSION >= 12050
/* `function` is the address of a function pointer, which gets the driver's function as it was in CUDA 4. */
static void find_in_driver(const char *name, void *function) {
    assert_cuda(cudaGetDriverEntryPointByVersion(name, function, 4000, cudaEnableDefault, NULL));
}

static void the_callers_own_context_is_used(void **state) {
    (void)state;
    CUresult (*create)(CUcontext *, unsigned, CUdevice) = NULL;
    CUresult (*destroy)(CUcontext) = NULL;
    CUresult (*get_current)(CUcontext *) = NULL;
    find_in_driver("cuCtxCreate", &create);
    find_in_driver("cuCtxDestroy", &destroy);
    find_in_driver("cuCtxGetCurrent", &get_current);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_works(batch);
    for (unsigned mode = 0; mode < 3; mode++) {
        CUcontext own = NULL;
        CUcontext current = NULL;
        cuk_set_check(mode == 0);
        cuk_set_profile(mode == 1);
        assert_int_equal(create(&own, 0, 0), CUDA_SUCCESS);
        assert_works(batch);
        assert_int_equal(get_current(&current), CUDA_SUCCESS);
        assert_ptr_equal(current, own);
        assert_int_equal(destroy(own), CUDA_SUCCESS);
        assert_works(batch);
    }
    assert_ok(cuk_kernel_profile(KERNEL_weigh, NULL, NULL));
    assert_ok(cuk_batch_destroy(batch));
}
#else
static void the_callers_own_context_is_used(void **state) {
    (void)state;
    skip();
}
#endif

static void all_survives_a_device_reset(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (unsigned mode = 0; mode < 3; mode++) {
        cuk_set_check(mode == 0);
        cuk_set_profile(mode == 1);
        device_zeros(4); /* for the reset to free */
        assert_works(batch);
        assert_cuda(cudaDeviceReset());
        assert_works(batch);
    }
    assert_cuda(cudaDeviceReset());
    assert_ok(launch_nothing(single(NULL)));
    assert_ok(cuk_kernel_profile(KERNEL_weigh, NULL, NULL));
    assert_ok(cuk_batch_destroy(batch));
}

int test_contexts(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_device_is_cudas_current_one),
        cmocka_unit_test(the_callers_own_context_is_used),
        cmocka_unit_test(all_survives_a_device_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
