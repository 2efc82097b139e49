#include "arrays.h"
#include "odd_float_mode.h"

#include <fixtures.h>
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
    unsigned each, *counts = shared_array(2, sizeof *counts);
    assert_ok(cuk_kernel_occupancy(KERNEL_meet_other_blocks, 32, 0, &each));
    cuk_config config = SHAPE(each * current_device().multiprocessors, 32);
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
    static const unsigned expected[] = {1024, true, 16, 10, 5, 77, 27};
    unsigned *out = shared_array(1, sizeof expected);
    run(launch_ignore_fallbacks(SHAPE(1, 64), NAN, out));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(out[i], expected[i]);
}

static void syncwarp_is_the_remedy_for_lockstep(void **state) {
    (void)state;
    unsigned *in = scrambled(64), *out = shared_array(1, sizeof *out), sum = 0;
    for (int i = 0; i < 64; i++)
        sum += in[i];
    run(launch_sum_in_last_warp(SHAPE(1, 64), in, out));
    assert_int_equal(*out, sum);
}

static void a_test_of_the_count_is_the_remedy_for_a_long_shift(void **state) {
    (void)state;
    const uint64_t low = 0x89abcdef, high = 0x01234567;
    unsigned *out = shared_array(33, 3 * sizeof *out);
    run(launch_shift_by_any_count(SHAPE(1, 33), (unsigned)low, (unsigned)high, out));
    for (unsigned count = 0; count <= 32; count++, out += 3) {
        assert_int_equal(out[0], (unsigned)(low << count));
        assert_int_equal(out[1], low >> count);
        assert_int_equal(out[2], (unsigned)((high << 32 | low) >> count));
    }
}

static void variables_and_braces_fix_the_order_of_evaluation(void **state) {
    (void)state;
    unsigned *out = shared_array(4, sizeof *out);
    run(launch_draw_in_order(SHAPE(1, 1), out));
    for (unsigned i = 0; i < 4; i++)
        assert_int_equal(out[i], i + 1);
}

static void a_test_of_the_divisor_is_the_remedy_for_zero(void **state) {
    (void)state;
    int *out = shared_array(1, sizeof *out);
    run(launch_divide_by_anything(SHAPE(1, 1), 7, 0, out));
    assert_true(*out == -1);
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
        kernel_test(syncwarp_is_the_remedy_for_lockstep),
        kernel_test(a_test_of_the_count_is_the_remedy_for_a_long_shift),
        kernel_test(variables_and_braces_fix_the_order_of_evaluation),
        kernel_test(a_test_of_the_divisor_is_the_remedy_for_zero),
    };
    return cmocka_run_group_tests(like_gpu, NULL, NULL);
}
