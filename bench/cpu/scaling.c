/* The cost of a launch, and a compute-bound kernel's wall time. Run it once for each CUDAKERNELS_CPU_THREADS. */
#include "timing.h"

#include <cpu_workloads.h>

enum { THREADS = 1 << 16, STEPS = 2000, LAUNCHES = 100000 };

static double time_launches(cuk_config config, int steps, int launches, float *values) {
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = milliseconds(CLOCK_MONOTONIC);
        for (int i = 0; i < launches; i++)
            CUK_CHECK(launch_iterate(config, steps, values));
        times[round] = (milliseconds(CLOCK_MONOTONIC) - start) / launches;
    }
    return median(times);
}

int main(void) {
    cuk_device_info device;
    float *values;
    CUK_CHECK(cuk_backend_select("cpu"));
    CUK_CHECK(cuk_device_describe(0, &device));
    CUK_CHECK(cuk_malloc_managed((void **)&values, THREADS * sizeof *values));

    double one_thread = time_launches((cuk_config){.grid = {1, 1, 1}, .block = {1, 1, 1}}, 0, LAUNCHES, values);
    double small_grid = time_launches(cuk_over(4096, NULL), 0, LAUNCHES / 10, values);
    double compute = time_launches(cuk_over(THREADS, NULL), STEPS, 1, values);
    for (int i = 0; i < THREADS; i++)
        require(values[i] > 0.499f && values[i] < 0.501f, "the logistic map settles at a half");

    printf("%2u workers: a launch of one thread %.0f ns, of 4096 threads %.0f ns; compute-bound kernel %.1f ms\n",
           device.multiprocessors, one_thread * 1e6, small_grid * 1e6, compute);
    CUK_CHECK(cuk_free(values));
    return 0;
}
