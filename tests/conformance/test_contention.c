/* Atomics and fences while blocks run side by side. */
#include "start.h"

#include <contention_kernels.h>

static void no_atomic_update_is_lost(void **state) {
    (void)state;
    enum { COUNT = RACING_BLOCKS * RACING_THREADS, SWAPS = RACING_BLOCKS * SWAPPERS };
    static unsigned taken[COUNT];
    struct totals all, *shared = device_zeros(sizeof all);
    unsigned *tickets = device_zeros(sizeof taken);
    assert_ok(launch_race(SHAPE(RACING_BLOCKS, RACING_THREADS), shared, tickets));
    assert_ok(cuk_memcpy(&all, shared, sizeof all));
    assert_ok(cuk_memcpy(taken, tickets, sizeof taken));
    assert_ok(cuk_free(shared));
    assert_ok(cuk_free(tickets));

    unsigned toggled = 0;
    for (unsigned id = 0; id < COUNT; id++) {
        assert_int_equal(taken[id], 1);
        toggled ^= id * id;
    }
    assert_int_equal(all.added, COUNT);
    assert_int_equal(all.added_in_order, COUNT);
    assert_int_equal(-all.subtracted, 3 * COUNT);
    assert_int_equal(all.added_wide, COUNT * 0x100000001ULL);
    assert_true(all.added_float == COUNT);
    assert_true(all.added_double == COUNT * 0.5);
    assert_true(all.added_pair[0] == COUNT && all.added_pair[1] == -2 * COUNT);
    assert_int_equal(all.incremented, COUNT % 1000);
    assert_int_equal(all.decremented, 1000 - COUNT % 1000);
    assert_int_equal(all.greatest, COUNT - 1);
    assert_int_equal(-all.least, COUNT - 1);
    assert_int_equal(all.toggled, toggled);
    assert_int_equal(all.exchanged_out + all.exchanged, COUNT * (COUNT - 1ULL) / 2);
    assert_int_equal(all.flags, 0);
    assert_int_equal(all.lost_flags, 0);
    assert_int_equal(all.added_half, 0x6800); /* 2048 */
    assert_int_equal(all.swapped_short, SWAPS);
    assert_int_equal(all.swapped, SWAPS);
    assert_int_equal(all.swapped_wide[0], SWAPS);
    assert_int_equal(0 - all.swapped_wide[1], SWAPS);
}

static void fences_publish_plain_writes(void **state) {
    (void)state;
    enum { BLOCKS = 4000 };
    unsigned *words = device_zeros((2 + BLOCKS) * sizeof *words);
    assert_ok(launch_gather_behind_fence(SHAPE(BLOCKS, 1), words + 2, words + 1, words));
    assert_int_equal(word_at(words), BLOCKS * (BLOCKS + 1) / 2);
    assert_ok(cuk_free(words));
}

static void a_lock_between_blocks_excludes(void **state) {
    (void)state;
    enum { BLOCKS = 16, ROUNDS = 500 };
    int *lock = device_zeros(sizeof *lock);
    unsigned *count = device_zeros(sizeof *count);
    assert_ok(launch_count_under_lock(SHAPE(BLOCKS, 1), lock, count, ROUNDS));
    assert_int_equal(word_at(count), BLOCKS * ROUNDS);
    assert_ok(cuk_free(lock));
    assert_ok(cuk_free(count));
}

int main(void) {
    start_or_skip();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_atomic_update_is_lost),
        cmocka_unit_test(fences_publish_plain_writes),
        cmocka_unit_test(a_lock_between_blocks_excludes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
