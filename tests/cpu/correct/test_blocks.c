#include "common.h"

#include <stdlib.h>

static void every_thread_runs_once_with_its_indices(void **state) {
    (void)state;
    enum { THREADS = 5 * 3 * 7, BLOCKS = 9 * 4 * 6 };
    cuk_config config = {.grid = {9, 4, 6}, .block = {5, 3, 7}};
    unsigned *plain = shared_array(BLOCKS * THREADS, sizeof *plain);
    unsigned *waited = shared_array(BLOCKS * THREADS, sizeof *waited);
    run(launch_write_indices(config, plain));
    run(launch_write_indices_after_barrier(config, waited));
    for (unsigned i = 0; i < BLOCKS * THREADS; i++) {
        unsigned t = i % THREADS, b = i / THREADS;
        unsigned expected = t % 5 | t / 5 % 3 << 4 | t / 15 << 8 | b % 9 << 12 | b / 9 % 4 << 16 | b / 36 << 20;
        assert_int_equal(plain[i], expected);
        assert_int_equal(waited[i], expected);
    }
}

static void a_block_may_straddle_two_to_the_31(void **state) {
    (void)state;
    if (!getenv("TEST_HUGE_GRID"))
        skip();
    unsigned *counts = shared_array(8, sizeof *counts);
    run(launch_count_around_overflow(SHAPE(0x80000000U / 1000 + 2, 1000), counts));
    for (unsigned i = 0; i < 8; i++)
        assert_int_equal(counts[i], (0x7ffffffcU + i) % 1000 + 1);
}

static void barriers_order_shared_memory_in_blocks_of_any_size(void **state) {
    (void)state;
    static const unsigned sizes[] = {1, 2, 31, 33, 1024, 96};
    unsigned *out = shared_array(1024, sizeof *out);
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
        /* Under ThreadSanitizer, each worker's 1024 fibers take seconds to make. */
        unsigned size = sizes[s], blocks = size < 1024 ? 3 : 1;
        run(launch_rotate(SHAPE(blocks, size), 5, out));
        for (unsigned i = 0; i < blocks * size; i++)
            assert_int_equal(out[i], i / size * size + (i + 5) % size);
    }
}

static void threads_that_return_early_run_once_and_hold_nobody_up(void **state) {
    (void)state;
    static const unsigned ranges[][2] = {{0, 99}, {1, 199}, {70, 130}, {199, 199}, {64, 95}};
    for (size_t r = 0; r < sizeof ranges / sizeof *ranges; r++) {
        unsigned first = ranges[r][0], last = ranges[r][1];
        unsigned *runs = shared_array(800, sizeof *runs), *out = shared_array(800, sizeof *out);
        run(launch_leave_early(SHAPE(4, 200), first, last, runs, out));
        for (unsigned i = 0; i < 800; i++) {
            unsigned t = i % 200;
            assert_int_equal(runs[i], 1);
            assert_int_equal(out[i], t < first || t > last ? 0 : i - t + first + last - t);
        }
    }
}

static void the_first_barrier_may_come_in_a_late_block(void **state) {
    (void)state;
    static const unsigned blocks[] = {1, 101, 150, 299};
    enum { THREADS = 300 * 2 * 8 };
    for (size_t b = 0; b < sizeof blocks / sizeof *blocks; b++) {
        unsigned *runs = shared_array(THREADS, sizeof *runs);
        run(launch_barrier_in_one_block((cuk_config){.grid = {300, 2, 1}, .block = {8, 1, 1}}, blocks[b], runs));
        for (unsigned i = 0; i < THREADS; i++)
            assert_int_equal(runs[i], 1);
    }
}

static void barriers_count_and_combine(void **state) {
    (void)state;
    static const unsigned staying[] = {100, 64, 41};
    unsigned *out = shared_array(5 * 100, sizeof *out);
    for (size_t s = 0; s < sizeof staying / sizeof *staying; s++) {
        run(launch_count_at_barriers(SHAPE(1, 100), staying[s], out));
        unsigned expected[] = {(staying[s] + 2) / 3, 1, 0, 0, 1};
        for (unsigned i = 0; i < 5 * staying[s]; i++)
            assert_int_equal(out[i], expected[i % 5]);
    }
}

static void a_thread_keeps_its_registers_across_a_barrier(void **state) {
    (void)state;
    double *in = shared_array(40, sizeof *in), *out = shared_array(64, sizeof *out);
    for (int i = 0; i < 40; i++)
        in[i] = i;
    run(launch_keep_registers(SHAPE(1, 64), in, out));
    for (int t = 0; t < 64; t++)
        assert_int_equal((int)out[t], 20540 * t + 780 * t * t);
}

static void a_thread_keeps_a_large_local_array(void **state) {
    (void)state;
    unsigned *out = shared_array(40, sizeof *out);
    run(launch_use_deep_stack(SHAPE(1, 40), 128, out));
    for (unsigned t = 0; t < 40; t++)
        assert_int_equal(out[t], 128 * t);
}

static void templates_share_dynamic_memory_through_a_helper(void **state) {
    (void)state;
    float *floats = shared_array(150, sizeof *floats);
    double *doubles = shared_array(150, sizeof *doubles);
    for (int i = 0; i < 150; i++)
        doubles[i] = floats[i] = (float)i;
    cuk_config config = SHAPE(3, 50);
    config.shmem = 50 * sizeof(double);
    run(launch_reverse_floats(config, floats));
    run(launch_reverse_doubles(config, doubles));
    for (int i = 0; i < 150; i++) {
        assert_int_equal((int)floats[i], i / 50 * 50 + 49 - i % 50);
        assert_int_equal((int)doubles[i], i / 50 * 50 + 49 - i % 50);
    }
}

static void every_name_for_dynamic_memory_reaches_all_of_it(void **state) {
    (void)state;
    cuk_resources resources = resources_of(KERNEL_alias_dynamic_shared);
    if (on_cpu())
        assert_int_equal(resources.max_shmem, 227 * 1024);
    unsigned words = (unsigned)resources.max_shmem / 16 * 4, *out = shared_array(3, sizeof *out);
    cuk_config config = SHAPE(3, 64);
    config.shmem = words * sizeof(unsigned);
    run(launch_alias_dynamic_shared(config, words, out));
    for (unsigned block = 0; block < 3; block++)
        assert_int_equal(out[block], words / 2 * (words - 1) + words * block);
}

static void shared_memory_takes_each_form_of_alignment(void **state) {
    (void)state;
    size_t *offsets = shared_array(4, sizeof *offsets);
    const size_t expected[] = {0, 0, 0, 512};
    run(launch_align_shared(SHAPE(1, 1), offsets));
    assert_memory_equal(offsets, expected, sizeof expected);
}

static void a_kernel_uses_what_the_usual_headers_give(void **state) {
    (void)state;
    float *out = shared_array(2, sizeof *out);
    run(launch_use_headers(SHAPE(1, 1), 21, out));
    assert_int_equal((int)out[0], 42 + 32);
    assert_int_equal((int)out[1], 1);
}

int test_blocks(void) {
    const struct CMUnitTest blocks[] = {
        kernel_test(every_thread_runs_once_with_its_indices),
        kernel_test(a_block_may_straddle_two_to_the_31),
        kernel_test(barriers_order_shared_memory_in_blocks_of_any_size),
        kernel_test(threads_that_return_early_run_once_and_hold_nobody_up),
        kernel_test(the_first_barrier_may_come_in_a_late_block),
        kernel_test(barriers_count_and_combine),
        kernel_test(a_thread_keeps_its_registers_across_a_barrier),
        kernel_test(a_thread_keeps_a_large_local_array),
        kernel_test(templates_share_dynamic_memory_through_a_helper),
        kernel_test(every_name_for_dynamic_memory_reaches_all_of_it),
        kernel_test(shared_memory_takes_each_form_of_alignment),
        kernel_test(a_kernel_uses_what_the_usual_headers_give),
    };
    return cmocka_run_group_tests(blocks, NULL, NULL);
}
