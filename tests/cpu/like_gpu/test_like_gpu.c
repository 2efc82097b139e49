#include "arrays.h"
#include "odd_float_mode.h"

#include <like_gpu_kernels.h>

#include <math.h>
#include <string.h>

static unsigned *scrambled(unsigned count) {
    unsigned *values = shared_array(count, sizeof *values);
    uint64_t state = 1;
    for (unsigned i = 0; i < count; i++)
        values[i] = random_below(&state, 1000000);
    return values;
}

static void warps_take_turns_at_shuffles(void **state) {
    (void)state;
#ifdef REPORTS_RACES
    skip();
#endif
    enum { ROWS = 6, WIDTH = 128 };
    unsigned *in = scrambled(ROWS * WIDTH), *out = shared_array(ROWS, WIDTH * sizeof *out);
    run(launch_subtract_maxima(SHAPE(1, WIDTH), ROWS, in, out));
    for (unsigned row = 0; row < ROWS * WIDTH; row += WIDTH) {
        unsigned maximum = 0;
        for (unsigned i = row; i < row + WIDTH; i++)
            maximum = in[i] > maximum ? in[i] : maximum;
        for (unsigned i = row; i < row + WIDTH; i++)
            assert_int_equal(out[i], maximum - in[i]);
    }
}

static void a_thread_that_sleeps_lets_later_ones_run(void **state) {
    (void)state;
    unsigned *flag = shared_array(1, sizeof *flag);
    run(launch_wait_for_last_warp(SHAPE(1, 96), flag));
    assert_int_equal(*flag, 1);
}

static void kernels_ignore_the_callers_floating_point_mode(void **state) {
    (void)state;
    enum { BLOCKS = 500 };
    static const unsigned expected[] = {0x00000100, 0x2b800000, 0x3f800000, 0x7f800000, 2};
    unsigned *bits = shared_array(BLOCKS, sizeof expected);
    run(launch_calculate(SHAPE(1, 1), 1, 1, 1, bits)); /* so that a driver loads it in the usual mode */

    fenv_t usual;
    enter_odd_float_mode(&usual);
    uint64_t before = float_mode();
    cuk_status status = launch_calculate(SHAPE(BLOCKS, 1), 0x1p-140f, 1, 0, bits);
    uint64_t after = float_mode();
    int raised = fetestexcept(FE_DIVBYZERO);
    (void)fesetenv(&usual);

    run(status);
    assert_int_equal(after, before);
    assert_int_equal(raised, 0);
    for (size_t block = 0; block < BLOCKS; block++)
        assert_memory_equal(bits + 5 * block, expected, sizeof expected);
}

static void resident_blocks_run_at_once_even_after_quick_launches(void **state) {
    (void)state;
    unsigned *counts = shared_array(2, sizeof *counts);
    cuk_config config = SHAPE(occupancy_of(KERNEL_meet_other_blocks, 32, 0) * current_device().multiprocessors, 32);
    for (int round = 0; round < 3; round++) {
        counts[0] = 0;
        run(launch_meet_other_blocks(config, true, counts));
        assert_int_equal(counts[0], config.grid.x);
        assert_int_equal(counts[1], 0);
        for (int quick = 0; quick < 50; quick++)
            run(launch_meet_other_blocks(config, false, counts));
    }
}

static void restricted_pointers_see_other_threads_after_a_barrier(void **state) {
    (void)state;
    enum { RING = 64, STEPS = 5 };
    unsigned *even = scrambled(RING), expected[RING], odd[RING];
    memcpy(expected, even, sizeof expected);
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < RING; i++)
            odd[i] = expected[i] + 3 * expected[(i + 1) % RING];
        for (int i = 0; i < RING; i++)
            expected[i] = odd[i] ^ odd[(i + 1) % RING];
    }
    run(launch_pass_around(SHAPE(1, RING), STEPS, even, shared_array(RING, sizeof *odd)));
    assert_memory_equal(even, expected, sizeof expected);
}

static void arguments_may_lie_at_any_address(void **state) {
    (void)state;
    const unsigned value[4] = {2, 3, 5, 7};
    for (size_t offset = 1; offset <= 8; offset *= 2) {
        char *out = shared_array(8, sizeof value);
        _Alignas(16) char record[48];
        void *args[] = {record + offset, record + offset + sizeof value};
        memcpy(args[0], value, sizeof value);
        memcpy(args[1], &out, sizeof out);
        run(cuk_launch(KERNEL_broadcast, SHAPE(1, 8), args));
        assert_memory_equal(out + 7 * sizeof value, value, sizeof value);
    }
}

static void fallbacks_for_host_compilers_do_not_reach_kernels(void **state) {
    (void)state;
    static const unsigned expected[] = {1024, true, 16, 10, 5, 77, 7};
    unsigned *out = shared_array(1, sizeof expected);
    run(launch_ignore_fallbacks(SHAPE(1, 64), NAN, out));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(out[i], expected[i]);
}

enum { GRID = 40, VALUES = 64 * GRID };

static void needs_lockstep(void) {
#ifndef HAS_LOCKSTEP
    if (on_cpu())
        skip();
#endif
}

static void a_sum_needs_no_barrier_in_its_last_warp(void **state) {
    (void)state;
    needs_lockstep();
    unsigned *in = scrambled(VALUES), *out = shared_array(VALUES, sizeof *out);
    run(launch_sum_unrolled(SHAPE(GRID, 64), in, out));
    for (int first = 0; first < VALUES; first += 64) {
        unsigned sum = 0;
        for (int i = first; i < first + 64; i++)
            sum += in[i];
        assert_int_equal(out[first], sum);
    }
}

static void a_scan_needs_no_barrier_in_a_warp(void **state) {
    (void)state;
    needs_lockstep();
    unsigned *in = scrambled(VALUES), *out = shared_array(VALUES, sizeof *out), sum = 0;
    cuk_config config = SHAPE(GRID, 64);
    config.shmem = 64 * sizeof *out;
    run(launch_scan_warps(config, in, out));
    for (int i = 0; i < VALUES; i++) {
        sum = in[i] + (i % 32 ? sum : 0);
        assert_int_equal(out[i], sum);
    }
}

static void a_warp_reads_before_it_writes(void **state) {
    (void)state;
    needs_lockstep();
    unsigned *in = scrambled(VALUES), *out = shared_array(2 * (size_t)VALUES, sizeof *out);
    run(launch_mirror_structs(SHAPE(GRID, 64), in, out));
    run(launch_mirror_in_global_memory(SHAPE(GRID, 64), in, out + VALUES));
    for (int i = 0; i < 2 * VALUES; i++)
        assert_int_equal(out[i], in[i % VALUES ^ 31]);
}

static void a_spin_wait_ends(void **state) {
    (void)state;
#ifdef REPORTS_RACES
    skip();
#endif
    /* Often, since only a kernel's first blocks are sure to run in lockstep. */
    for (int round = 0; round < 16; round++) {
        unsigned *out = shared_array(6, sizeof *out);
        run(launch_spin_on_flags(SHAPE(1, 96), out));
        run(launch_spin_on_an_atomic(SHAPE(1, 40), out + 4));
        run(launch_spin_in_a_class(SHAPE(1, 40), out + 5));
        assert_memory_equal(out, ((unsigned[]){2, 1, 0, 3, 40, 40}), 6 * sizeof *out);
    }
}

static void a_long_shift_moves_every_bit_out(void **state) {
    (void)state;
    const uint64_t value = 0x89abcdef;
    unsigned long long *out = shared_array(70, 5 * sizeof *out);
    run(launch_shift_by_any_count(SHAPE(1, 70), (unsigned)value, out));
    for (unsigned count = 0; count < 70; count++, out += 5) {
        const unsigned most = count < 32 ? count : 32;
        assert_int_equal(out[0], (unsigned)(value << most));
        assert_int_equal(out[1], value >> most);
        assert_int_equal(out[2], (unsigned)((value | UINT64_MAX << 32) >> most));
        assert_int_equal(out[3], count < 64 ? value << count : 0);
        assert_int_equal(out[4], (unsigned)(((uint64_t)1 << most) - 1));
    }
}

static void variables_and_braces_fix_the_order_of_evaluation(void **state) {
    (void)state;
    unsigned *out = shared_array(4, sizeof *out);
    run(launch_draw_in_order(SHAPE(1, 1), out));
    for (unsigned i = 0; i < 4; i++)
        assert_int_equal(out[i], i + 1);
}

static void the_portable_spellings_do_not_fault(void **state) {
    (void)state;
    int *out = shared_array(2, sizeof *out);
    run(launch_spell_portably(SHAPE(1, 1), 1e20F, 0, out));
    assert_true(out[0] == -1 && out[1] == INT32_MAX);
}

int main(void) {
    start_backend_or_skip();
    const struct CMUnitTest like_gpu[] = {
        kernel_test(warps_take_turns_at_shuffles),
        kernel_test(a_thread_that_sleeps_lets_later_ones_run),
        kernel_test(kernels_ignore_the_callers_floating_point_mode),
        kernel_test(resident_blocks_run_at_once_even_after_quick_launches),
        kernel_test(restricted_pointers_see_other_threads_after_a_barrier),
        kernel_test(arguments_may_lie_at_any_address),
        kernel_test(fallbacks_for_host_compilers_do_not_reach_kernels),
        kernel_test(a_sum_needs_no_barrier_in_its_last_warp),
        kernel_test(a_scan_needs_no_barrier_in_a_warp),
        kernel_test(a_warp_reads_before_it_writes),
        kernel_test(a_spin_wait_ends),
        kernel_test(a_long_shift_moves_every_bit_out),
        kernel_test(variables_and_braces_fix_the_order_of_evaluation),
        kernel_test(the_portable_spellings_do_not_fault),
    };
    return cmocka_run_group_tests(like_gpu, NULL, NULL);
}
