/* Memory stays flat over many launches. TEST_LAUNCHES says how many; scripts/soak makes it ten million. */
#include "heap.h"

#include <api_kernels.h>

#include <inttypes.h>
#include <sys/resource.h>

enum { PER_STEP = 16, WARM_LAUNCHES = 40000, SLACK_KIB = 2048 };
enum { DEVICE_SLACK = 8 << 20 }; /* the driver takes device memory 2 MiB at a time */

/* AddressSanitizer keeps freed blocks, and ThreadSanitizer a history, so there only the blocks are counted. */
#ifdef SANITIZED
static const bool resident_size_tells = false;
#else
static const bool resident_size_tells = true;
#endif

static unsigned *counter;
static cuk_batch batch;

static long peak_kib(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

static void plain_step(uint64_t step) {
    (void)step;
    for (int i = 0; i < PER_STEP; i++)
        assert_ok(launch_visit(single(NULL), 1, 1, 1, counter));
}

/* Each sequence has changing arguments for a while, and then never comes back. */
static void batched_step(uint64_t step) {
    assert_ok(cuk_batch_begin(batch, NULL));
    for (int i = 0; i < PER_STEP; i++) {
        cuk_config config = single(NULL);
        config.priority = -(int)(step / 16 >> i & 1);
        assert_ok(launch_visit(config, 1 + step / 4, 1, 1, counter));
    }
    assert_ok(cuk_batch_end(batch));
}

static void assert_flat(void (*step)(uint64_t), uint64_t launches) {
    const uint64_t warm_steps = WARM_LAUNCHES / PER_STEP;
    const uint64_t steps = warm_steps + (launches + PER_STEP - 1) / PER_STEP;
    long kib = 0;
    long blocks = 0;
    size_t free_before = 0;
    size_t free_after = 0;
    counter = device_zeros(sizeof *counter);
    for (uint64_t i = 0; i < steps; i++) {
        if (i == warm_steps) {
            assert_ok(cuk_synchronize());
            assert_ok(cuk_device_memory(&free_before, NULL));
            kib = peak_kib();
            blocks = heap_blocks;
        }
        step(i);
    }
    assert_int_equal(word_at(counter), (unsigned)(steps * PER_STEP));
    assert_ok(cuk_device_memory(&free_after, NULL));
    print_message("%" PRIu64 " launches: %+ld KiB of peak resident size, %+ld heap blocks\n", launches,
                  peak_kib() - kib, heap_blocks - blocks);
    /* The figure is the whole device's, so the test needs the GPU to itself. */
    if (!on_cpu()) {
        print_message("%+" PRId64 " bytes of device memory in use\n", (int64_t)(free_before - free_after));
        assert_true(free_after + DEVICE_SLACK >= free_before);
    }
    assert_true(heap_blocks - blocks <= 2 * PER_STEP);
    assert_true(!resident_size_tells || peak_kib() - kib < SLACK_KIB);
    assert_ok(cuk_free(counter));
}

static uint64_t launches(void) {
    return count_from_environment("TEST_LAUNCHES", 200000);
}

static void plain_launches(void **state) {
    (void)state;
    assert_flat(plain_step, launches());
}

static void batches_that_keep_changing(void **state) {
    (void)state;
    batch = new_batch(CUK_BATCH_PARALLEL);
    assert_flat(batched_step, launches() / 10);
    assert_ok(cuk_batch_destroy(batch));
}

static void profiled_launches(void **state) {
    (void)state;
    cuk_set_profile(true);
    assert_flat(plain_step, launches() / 20);
    cuk_set_profile(false);
}

static void a_warm_launch_allocates_nothing(void **state) {
    (void)state;
    if (!on_cpu())
        skip(); /* CUDA's own allocations would count; tests/mock holds the GPU back end to it */
    counter = device_zeros(sizeof *counter);
    plain_step(0);
    long requests = heap_requests;
    plain_step(1);
    assert_int_equal(heap_requests, requests);
    assert_ok(cuk_free(counter));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_launch_allocates_nothing),
        cmocka_unit_test(plain_launches),
        cmocka_unit_test(batches_that_keep_changing),
        cmocka_unit_test(profiled_launches),
    };
    start_backend_or_skip();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
