#include "fixtures.h"

#include <platform_kernels.h>

enum { WAVE = 64 };

static const cuk_config one_wave = {.grid = {1, 1, 1}, .block = {WAVE, 1, 1}, .shmem = WAVE * sizeof(float)};

static void everyday_cuda_gives_cudas_answers(void **state) {
    (void)state;
    /* Thread 35 is lane 3 of the second warp. */
    const float expected[] = {2, 7, 10, 4, 28, 6, 3, 3, 3.140625F, 20};
    float results[sizeof expected / sizeof *expected];
    void *out = device_zeros(sizeof results);
    assert_ok(launch_everyday(one_wave, (cuk_float4){1, 2, 1, 4}, (cuk_float2){5, 6}, out));
    assert_ok(cuk_memcpy(results, out, sizeof results));
    assert_memory_equal(results, expected, sizeof results);
    assert_ok(cuk_free(out));
}

int multiprocessors(void);

/* Beside a GPU's back end, host code asks the GPU, even while kernels run on the CPU. */
static void host_code_reads_the_devices_properties(void **state) {
    (void)state;
    const int count = multiprocessors();
#ifdef WITH_GPU
    if (on_cpu())
        skip();
#endif
    assert_int_equal(count, current_device().multiprocessors);
}

#ifdef WITH_WAVE_MODEL
static void a_wave_acts_as_two_warps(void **state) {
    (void)state;
    enum { ANSWERS = 19 * WAVE };
    static unsigned long long answers[2][ANSWERS];
    void *memory = device_zeros(sizeof answers);
    assert_ok(launch_warps_and_waves(one_wave, memory, (unsigned long long *)memory + ANSWERS));
    assert_ok(cuk_memcpy(answers, memory, sizeof answers));
    assert_int_not_equal(answers[0][0], answers[0][WAVE - 1]);
    assert_memory_equal(answers[0], answers[1], sizeof answers[0]);
    assert_ok(cuk_free(memory));
}
#endif

int main(void) {
    start_backend_or_skip();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyday_cuda_gives_cudas_answers),
        cmocka_unit_test(host_code_reads_the_devices_properties),
#ifdef WITH_WAVE_MODEL
        cmocka_unit_test(a_wave_acts_as_two_warps),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
