/* Threads run in the order that CUDAKERNELS_CPU_ORDER names. */
#include <fault_kernels.h>
#include <support.h>

#include <stdlib.h>
#include <string.h>

enum { THREADS = 100 };

static void record(unsigned order[THREADS]) {
    unsigned *log;
    assert_ok(cuk_malloc_managed((void **)&log, (1 + THREADS) * sizeof *log));
    log[0] = 0;
    assert_ok(launch_record_order((cuk_config){.grid = {1, 1, 1}, .block = {THREADS, 1, 1}}, log));
    assert_int_equal(log[0], THREADS);
    memcpy(order, log + 1, THREADS * sizeof *log);
    assert_ok(cuk_free(log));
}

static void threads_run_in_the_order_asked_for(void **state) {
    (void)state;
    const char *asked = getenv("CUDAKERNELS_CPU_ORDER");
    unsigned order[THREADS], again[THREADS], rising = 0, falling = 0;
    record(order);
    record(again);
    assert_memory_equal(order, again, sizeof order);
    for (unsigned i = 1; i < THREADS; i++) {
        rising += order[i] > order[i - 1];
        falling += order[i] < order[i - 1];
    }
    const char *found = rising == THREADS - 1 ? "forward" : falling == THREADS - 1 ? "reverse" : "shuffle";
    assert_string_equal(found, asked);
}

int main(void) {
    start_backend_or_skip();
    const struct CMUnitTest order[] = {cmocka_unit_test(threads_run_in_the_order_asked_for)};
    return cmocka_run_group_tests(order, NULL, NULL);
}
