#include "common.h"

#include <string.h>

enum { INDEX, UP, DOWN, XOR };

/* As the programming guide words it. */
static int source_of(int how, int argument, int width, int thread) {
    int rank = thread % width, first = thread - rank;
    switch (how) {
    case INDEX:
        return first + (argument % width + width) % width;
    case UP:
        return rank >= argument ? thread - argument : thread;
    case DOWN:
        return rank + argument < width ? thread + argument : thread;
    default:
        return (thread ^ argument) < first + width ? thread ^ argument : thread;
    }
}

static void check_shuffle(int how, int argument, int width, int *ints, double *doubles) {
    for (int t = 0; t < 64; t++) {
        ints[t] = -t;
        doubles[t] = t + 0.1;
    }
    run(launch_shuffle_ints(SHAPE(1, 64), how, argument, width, ints));
    run(launch_shuffle_doubles(SHAPE(1, 64), how, argument, width, doubles));
    for (int t = 0; t < 64; t++) {
        assert_int_equal(-ints[t], source_of(how, argument, width, t));
        assert_true(doubles[t] == source_of(how, argument, width, t) + 0.1);
    }
}

static void shuffles_of_every_width_read_the_right_lane(void **state) {
    (void)state;
    static const int arguments[] = {0, 1, 5, 16, 31};
    int *ints = shared_array(64, sizeof *ints);
    double *doubles = shared_array(64, sizeof *doubles);
    for (int width = 1; width <= 32; width *= 2) {
        for (int how = INDEX; how <= XOR; how++)
            for (size_t a = 0; a < sizeof arguments / sizeof *arguments; a++)
                check_shuffle(how, arguments[a], width, ints, doubles);
        check_shuffle(INDEX, -3, width, ints, doubles);
        check_shuffle(INDEX, 37, width, ints, doubles);
    }
}

static void shuffles_carry_every_type(void **state) {
    (void)state;
    unsigned *wrong = shared_array(32, sizeof *wrong);
    run(launch_shuffle_every_type(SHAPE(1, 32), wrong));
    for (int t = 0; t < 32; t++)
        assert_int_equal(wrong[t], 0);
}

static void expect_votes(unsigned mask, const int *values, int own, unsigned expected[16]) {
    unsigned votes = 0, same = 0, sum = 0, least = ~0U, most = 0, all_bits = ~0U, any_bits = 0, odd_bits = 0;
    int lowest = own, highest = own;
    for (int lane = 0; lane < 32; lane++) {
        if (!(mask >> lane & 1))
            continue;
        int value = values[lane];
        unsigned bits = (unsigned)value;
        votes |= (bits >> 1 & 1) << lane;
        same |= (unsigned)(value == own) << lane;
        sum += bits;
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
        least = bits < least ? bits : least;
        most = bits > most ? bits : most;
        all_bits &= bits, any_bits |= bits, odd_bits ^= bits;
    }
    const unsigned results[16] = {votes,
                                  votes != 0,
                                  votes == mask,
                                  votes == 0 || votes == mask,
                                  same,
                                  same,
                                  same == mask ? mask : 0,
                                  same == mask,
                                  sum,
                                  lowest,
                                  highest,
                                  least,
                                  most,
                                  all_bits,
                                  any_bits,
                                  odd_bits};
    memcpy(expected, results, sizeof results);
}

static void votes_matches_and_reductions_heed_their_mask(void **state) {
    (void)state;
    static const unsigned masks[] = {0xffffffff, 0x0000ffff, 0x80000000, 0x12480f06};
    int results = on_cpu() || current_device().compute_capability >= 80 ? 16 : 8;
    int *in = shared_array(64, sizeof *in);
    unsigned *out = shared_array(64 * 16, sizeof *out), expected[16];
    for (int t = 0; t < 64; t++)
        in[t] = t < 32 ? (t * 7 % 11 - 5) * 400000001 : 6;
    for (size_t m = 0; m < sizeof masks / sizeof *masks; m++) {
        run(launch_vote_and_reduce(SHAPE(1, 64), masks[m], in, out));
        for (int t = 0; t < 64; t++) {
            expect_votes(masks[m], in + t / 32 * 32, in[t], expected);
            for (int i = 0; i < results && masks[m] >> t % 32 & 1; i++)
                assert_int_equal(out[16 * t + i], expected[i]);
        }
    }
}

static void parts_of_a_warp_work_apart_and_meet_again(void **state) {
    (void)state;
    unsigned *out = shared_array(64, sizeof *out);
    run(launch_diverge(SHAPE(1, 64), out));
    for (unsigned t = 0; t < 64; t++)
        assert_int_equal(out[t], t % 2 ? t / 32 * 32 + 4 : 256 + t / 32 * 32 * 16);
}

static void a_full_mask_serves_a_partial_warp(void **state) {
    (void)state;
    static const unsigned block_sizes[] = {37, 64};
    unsigned *out = shared_array(2 * 37, sizeof *out);
    for (size_t s = 0; s < 2; s++) {
        run(launch_ballot_after_returns(SHAPE(1, block_sizes[s]), 37, out));
        for (unsigned i = 0; i < 2 * 37; i++)
            assert_int_equal(out[i], i < 2 * 32 ? 0xffffffff : 0x1f);
    }
}

int test_warps(void) {
    const struct CMUnitTest warps[] = {
        kernel_test(shuffles_of_every_width_read_the_right_lane),
        kernel_test(shuffles_carry_every_type),
        kernel_test(votes_matches_and_reductions_heed_their_mask),
        kernel_test(parts_of_a_warp_work_apart_and_meet_again),
        kernel_test(a_full_mask_serves_a_partial_warp),
    };
    return cmocka_run_group_tests(warps, NULL, NULL);
}
