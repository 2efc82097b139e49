#include "common.h"

#define assert_results(out, thread, ...)                                       \
    do {                                                                       \
        const unsigned expected[] = {__VA_ARGS__};                             \
        for (size_t i = 0, n = sizeof expected / sizeof *expected; i < n; i++) \
            assert_int_equal((out)[n * (thread) + i], expected[i]);            \
    } while (0)

static unsigned *varied_values(void) {
    unsigned *values = shared_array(256, sizeof *values);
    for (unsigned t = 0; t < 256; t++)
        values[t] = (t * t * 31 + t * 17) % 1009;
    return values;
}

static void groups_know_their_ranks_and_sizes(void **state) {
    (void)state;
    unsigned *out = shared_array(8 * 6 * 64, sizeof *out);
    run(launch_describe_groups((cuk_config){.grid = {2, 3, 1}, .block = {8, 4, 2}}, out));
    for (unsigned t = 0; t < 6 * 64; t++)
        assert_results(out, t, 6 * 64, t / 64, t % 64, t / 128, t % 64 / 16, 4, t % 16 / 4, t % 4 + 1);
}

static void check_tiles(cuk_kernel_id kernel, unsigned size) {
    unsigned *in = varied_values(), *out = shared_array(8 * 256, sizeof *out);
    run(cuk_launch(kernel, SHAPE(1, 256), (void *[]){&in, &out}));
    for (unsigned t = 0; t < 256; t++) {
        unsigned first = t / size * size, sum = 0, before = 0, least = ~0U, most = 0, any = 0, all = 1;
        for (unsigned other = first; other < first + size; other++) {
            sum += in[other];
            before += other < t ? in[other] : 0;
            least = in[other] < least ? in[other] : least;
            most = in[other] > most ? in[other] : most;
            any |= in[other] % 64 == 0;
            all &= in[other] % 64 != 1;
        }
        assert_results(out, t, sum, least, most, before + in[t], before, in[first + size - 2], any, all);
    }
}

static void tiles_reduce_scan_and_vote(void **state) {
    (void)state;
    check_tiles(KERNEL_tile_of_4, 4);
    check_tiles(KERNEL_tile_of_32, 32);
    check_tiles(KERNEL_tile_of_128, 128);
}

static void a_tile_speaks_in_its_own_ranks(void **state) {
    (void)state;
    unsigned *out = shared_array(5 * 64, sizeof *out);
    run(launch_shuffle_in_tile(SHAPE(1, 64), out));
    for (unsigned t = 0; t < 64; t++)
        assert_results(out, t, t % 8 < 3 ? t : t - 3, t % 8 < 5 ? t + 3 : t, t ^ 5, (1U << t / 8) - 1, 3U << (t & 6));
}

static void scattered_lanes_form_a_group(void **state) {
    (void)state;
    unsigned *in = varied_values(), *out = shared_array(7 * 64, sizeof *out);
    run(launch_partition_by_label(SHAPE(1, 64), in, out));
    for (unsigned t = 0; t < 64; t++) {
        unsigned size = 0, rank = 0, sum = 0, before = 0, leaders = 0, odd = 0, side = 0;
        for (unsigned other = t / 32 * 32; other < t / 32 * 32 + 32; other++) {
            side += (in[other] % 3 == 0) == (in[t] % 3 == 0);
            if (in[other] % 3 != in[t] % 3)
                continue;
            if (other == t)
                rank = size, before = sum;
            leaders = size ? leaders : in[other];
            odd |= in[other] % 2 << size++;
            sum += in[other];
        }
        assert_results(out, t, size, rank, sum, before, leaders, odd, side);
    }
}

static void one_function_serves_a_block_and_a_tile(void **state) {
    (void)state;
    unsigned *out = shared_array(64, sizeof *out);
    for (unsigned size = 4; size <= 64; size *= 2) {
        run(launch_sum_in_any_group(SHAPE(1, 64), size, out));
        for (unsigned t = 0; t < 64; t++)
            assert_int_equal(out[t], t / size * size * size + size * (size - 1) / 2);
    }
}

static void the_largest_cooperative_grid_synchronises(void **state) {
    (void)state;
    unsigned blocks = occupancy_of(KERNEL_rotate_grid, 64, 0) * current_device().multiprocessors;
    unsigned count = blocks * 64, *values = shared_array(count, sizeof *values);
    for (unsigned i = 0; i < count; i++)
        values[i] = i;
    cuk_config config = SHAPE(blocks, 64);
    config.cooperative = true;
    run(launch_rotate_grid(config, 9, values));
    for (unsigned i = 0; i < count; i++)
        assert_int_equal(values[i], (i + 9) % count);
}

int test_groups(void) {
    const struct CMUnitTest groups[] = {
        kernel_test(groups_know_their_ranks_and_sizes),      kernel_test(tiles_reduce_scan_and_vote),
        kernel_test(a_tile_speaks_in_its_own_ranks),         kernel_test(scattered_lanes_form_a_group),
        kernel_test(one_function_serves_a_block_and_a_tile), kernel_test(the_largest_cooperative_grid_synchronises),
    };
    return cmocka_run_group_tests(groups, NULL, NULL);
}
