/* Kernels with CUK_SPECIALIZE rows give the same results on every back end, and on an NVIDIA GPU run as versions. */
#include "fixtures.h"

#include <specialize_kernels.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#endif

static bool specializes;
static struct seen *seen;

static cuk_status queue(cuk_kernel_id id, cuk_config config, struct seen *to, int a, int b) {
    return cuk_launch(id, config, (void *[]){&to, &a, &b});
}

/* Reads and clears what the kernels saw. */
static struct seen take(void) {
    struct seen got;
    assert_ok(cuk_synchronize());
    assert_ok(cuk_memcpy(&got, seen, sizeof got));
    assert_ok(cuk_memset(seen, 0, sizeof got));
    return got;
}

static void assert_saw(int a, int b, unsigned threads) {
    struct seen got = take();
    assert_int_equal(got.values[0], a);
    assert_int_equal(got.values[1], b);
    assert_int_equal(got.specialized, specializes ? threads : 0);
}

static void assert_runs(cuk_kernel_id id, cuk_config config, int a, int b) {
    assert_ok(queue(id, config, seen, a, b));
    assert_saw(a, b, config.grid.x * config.block.x);
}

static void every_type_arrives_bit_for_bit(void **state) {
    (void)state;
    /* Zero, minus zero, and two NaNs. */
    static const uint32_t singles[] = {0, 0x80000000, 0x7fc00001, 0xffc00002, 0};
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        float value;
        cuk_half narrow;
        memcpy(&value, &singles[i], sizeof value);
        memcpy(&narrow, &(uint16_t){0xbc01}, sizeof narrow);
        assert_ok(launch_every_type(single(NULL), seen, -128, 65535, DARK, true, value, -2.0, INT64_MIN, narrow));
        struct seen got = take();
        const int64_t expected[] = {-128, 65535, DARK, 1, singles[i], INT64_MIN / 2, INT64_MIN, 0xbc01};
        assert_memory_equal(got.values, expected, sizeof expected);
        assert_int_equal(got.specialized, specializes);
    }
}

static void every_form_of_kernel_has_its_own_versions(void **state) {
    (void)state;
    const cuk_kernel_id forms[] = {
        KERNEL_declared_first, KERNEL_explicit_instance, KERNEL_overloaded, KERNEL_with_pack, KERNEL_in_c, NULL};
    for (size_t i = 0; forms[i]; i++) {
        assert_runs(forms[i], single(NULL), 5, 1);
        assert_runs(forms[i], single(NULL), 6, 2);
        assert_runs(forms[i], single(NULL), 5, 3);
    }
    assert_ok(launch_fixes_nothing(single(NULL), seen, 5, 4));
    assert_saw(5, 4, 0);
}

static void two_rows_fix_different_parameters_of_one_kernel(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        assert_ok(launch_instance(single(NULL), seen, 10, i));
        assert_saw(11, i, 1);
        assert_ok(launch_fixes_b(single(NULL), seen, i, 20));
        assert_saw(i + 1, 20, 1);
    }
}

static void a_batch_follows_a_value_that_changes(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (int step = 0; step < 16; step++) {
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(launch_in_c(single(NULL), seen, 5, 0));
        assert_ok(launch_in_c(single(NULL), seen, 6 + step / 4 % 2, step));
        assert_ok(cuk_batch_end(batch));
        assert_saw(6 + step / 4 % 2, step, 2);
    }
    assert_true(counters_of(batch).patched > 0);
    assert_ok(cuk_batch_destroy(batch));
}

static void check_mode_and_the_profile_watch_versions(void **state) {
    (void)state;
    uint64_t calls = 0;
    cuk_set_check(true);
    cuk_set_profile(true);
    assert_runs(KERNEL_in_c, single(NULL), 8, 1);
    assert_runs(KERNEL_in_c, single(NULL), 5, 1);
    assert_fails(launch_in_c(single(NULL), (struct seen *)((char *)seen + 1), 8, 1), CUK_ERROR_INVALID, "in_c", "out");
    cuk_set_check(false);
    cuk_set_profile(false);
    assert_ok(cuk_kernel_profile(KERNEL_in_c, &calls, NULL));
    assert_int_equal(calls, 2);
}

static const char *race_for_values(unsigned index) {
    struct seen *own = NULL, got = {{0}, 0};
    RETURN_IF_FAILED(cuk_malloc((void **)&own, sizeof *own));
    for (unsigned i = 0; i < 12; i++) {
        int a = (int)((i + index / 2) % 3);
        RETURN_IF_FAILED(cuk_memset(own, 0, sizeof *own));
        RETURN_IF_FAILED(queue(KERNEL_for_threads, single(NULL), own, a, (int)index));
        RETURN_IF_FAILED(cuk_memcpy(&got, own, sizeof got));
        if (got.values[0] != a || got.values[1] != index || got.specialized != specializes)
            return "a thread ran the wrong version";
    }
    RETURN_IF_FAILED(cuk_free(own));
    return NULL;
}

static void threads_race_for_new_values(void **state) {
    (void)state;
    run_threads(4, race_for_values);
}

#ifdef WITH_CUDA
static void launch_bounds_and_shared_memory_are_kept(void **state) {
    (void)state;
    assert_runs(KERNEL_bounded, SHAPE(1, 64), 3, 4);
    assert_fails(launch_bounded(SHAPE(1, 65), seen, 3, 4), CUK_ERROR_INVALID, "64");
    const cuk_resources has = resources_of(KERNEL_both_shared);
    assert_runs(KERNEL_both_shared, (cuk_config){CUK_DIM(1), CUK_DIM(1), .shmem = has.max_shmem},
                (int)(has.max_shmem / sizeof(int)) - 1, 255);
}

static void the_architecture_and_cluster_dims_are_kept(void **state) {
    (void)state;
    const cuk_config config = {CUK_DIM(4), CUK_DIM(1), .shmem = 0};
    assert_ok(launch_placed_as_built(config, seen, 1, 0));
    struct seen built = take();
    assert_int_equal(built.values[1], built.values[0] > 900 ? 2 : 1);
    assert_ok(launch_placed(config, seen, 1, 0));
    assert_saw((int)built.values[0], (int)built.values[1], 4);
}

static void a_greedy_version_takes_the_largest_block_and_cooperative_grid(void **state) {
    (void)state;
    assert_runs(KERNEL_greedy, single(NULL), 100, 1);
    assert_runs(KERNEL_greedy, SHAPE(1, resources_of(KERNEL_greedy).max_threads), 100, 2);
    const unsigned resident = occupancy_of(KERNEL_greedy_together, 128, 0);
    assert_runs(KERNEL_greedy_together,
                (cuk_config){CUK_DIM(resident * current_device().multiprocessors), CUK_DIM(128), .cooperative = true},
                100, 3);
}

static void compile_options_and_system_calls_are_kept(void **state) {
    (void)state;
    /* A fused multiply-add would give 2^-24, and a subnormal product is not zero unless it is flushed. */
    assert_ok(launch_arithmetic(single(NULL), seen, 1, 1 + 0x1p-12F, 1 + 0x1p-11F));
    assert_saw(0, 0, 1);
    assert_runs(KERNEL_uses_the_system, single(NULL), 1, 1000000);
}

static void assert_as_built(cuk_kernel_id fixed, cuk_kernel_id built, const char *name, int a, bool has_version) {
    assert_ok(queue(built, single(NULL), seen, a, 1234));
    const struct seen expected = take();
    assert_ok(queue(fixed, single(NULL), seen, a, 1234));
    const struct seen got = take();
    for (size_t i = 0; i < COUNT_OF(got.values); i++)
        if (got.values[i] != expected.values[i])
            fail_msg("%s with %d: value %zu is %lld, but %lld as built", name, a, i, (long long)got.values[i],
                     (long long)expected.values[i]);
    if (got.specialized != (specializes && has_version))
        fail_msg("%s with %d: %u threads ran a version", name, a, got.specialized);
}

static void undefined_arithmetic_gives_the_answer_as_built(void **state) {
    (void)state;
#define COMPARE(fixed, built, first, second, has_version) \
    assert_as_built(fixed, built, #fixed, first, true);   \
    assert_as_built(fixed, built, #fixed, second, has_version);
#define UNDEFINED(name, first, second) COMPARE(KERNEL_##name, KERNEL_##name##_as_built, first, second, false)
#define DEFINED(name, first, second) COMPARE(KERNEL_##name, KERNEL_##name##_as_built, first, second, true)
#include "undefined.def"
    assert_ok(launch_rotate(single(NULL), seen, 0, 1234));
    assert_saw(1234, 0, 0);
    assert_ok(launch_low_bits(single(NULL), seen, 32, 1234));
    assert_saw(1234, 0, 0);
}

static void a_version_is_compiled_during_the_callers_capture(void **state) {
    (void)state;
    cuk_stream stream = new_stream(0);
    cudaGraph_t graph = NULL;
    cudaGraphExec_t executable = NULL;
    assert_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    assert_ok(launch_for_capture(single(stream), seen, 1, 2));
    assert_ok(launch_for_capture(single(stream), seen, 3, 4));
    assert_cuda(cudaStreamEndCapture(stream, &graph));
    assert_saw(0, 0, 0);
    assert_cuda(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    assert_cuda(cudaGraphLaunch(executable, stream));
    assert_saw(3, 4, 2);
    assert_cuda(cudaGraphExecDestroy(executable));
    assert_cuda(cudaGraphDestroy(graph));
    assert_ok(cuk_stream_destroy(stream));
}

static void a_reset_device_gets_new_versions(void **state) {
    (void)state;
    assert_ok(cuk_free(seen));
    assert_cuda(cudaDeviceReset());
    seen = device_zeros(sizeof *seen);
    assert_runs(KERNEL_in_c, single(NULL), 5, 9);
}

static int test_on_cuda(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(launch_bounds_and_shared_memory_are_kept),
        cmocka_unit_test(the_architecture_and_cluster_dims_are_kept),
        cmocka_unit_test(a_greedy_version_takes_the_largest_block_and_cooperative_grid),
        cmocka_unit_test(compile_options_and_system_calls_are_kept),
        cmocka_unit_test(undefined_arithmetic_gives_the_answer_as_built),
        cmocka_unit_test(a_version_is_compiled_during_the_callers_capture),
        cmocka_unit_test(a_reset_device_gets_new_versions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_arrives_bit_for_bit),
        cmocka_unit_test(every_form_of_kernel_has_its_own_versions),
        cmocka_unit_test(two_rows_fix_different_parameters_of_one_kernel),
        cmocka_unit_test(a_batch_follows_a_value_that_changes),
        cmocka_unit_test(check_mode_and_the_profile_watch_versions),
        cmocka_unit_test(threads_race_for_new_values),
    };
    start_backend_or_skip();
    specializes = on_backend("cuda") && !getenv("CUDAKERNELS_SPECIALIZE");
    seen = device_zeros(sizeof *seen);
    collected_log();
    assert_ok(launch_in_c(single(NULL), seen, 5, 0));
    take();
    const char *logged = collected_log();
    cuk_set_log(NULL, NULL);
    puts(logged);
    if (strstr(logged, "cannot be loaded"))
        return 77;

    int failures = cmocka_run_group_tests(tests, NULL, NULL);
#ifdef WITH_CUDA
    if (on_backend("cuda"))
        failures += test_on_cuda();
#endif
    return failures || cuk_free(seen) != CUK_OK ? EXIT_FAILURE : EXIT_SUCCESS;
}
