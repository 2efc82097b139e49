/* cuk_batch_replay, with every flag. */
#include "batches.h"

enum { PASSES = 6 };

static bool makes_graphs(unsigned flags) {
    return flags & CUK_BATCH_CAPTURE ? on_backend("cuda") : flags != 0;
}

/* Runs the loop with `extra` at the end of each pass, checks its result, and returns how many passes were replayed. */
static unsigned count_replays(unsigned flags, cuk_status (*extra)(void)) {
    unsigned count = 0;
    renew_batch(flags);
    assert_ok(cuk_memset(a, 0, sizeof *a));
    for (unsigned pass = 0; pass < PASSES; pass++) {
        if (replays(batch)) {
            count++;
            continue;
        }
        assert_ok(cuk_batch_begin(batch, stream));
        assert_ok(launch_append_digit(single(stream), a, 1));
        assert_ok(extra ? extra() : CUK_OK);
        assert_ok(cuk_batch_end(batch));
    }
    assert_int_equal(word_at(a), 111111);
    assert_true(counters_of(batch).replayed >= count);
    return count;
}

static void a_steady_loop_replays_from_its_third_pass(void **state) {
    (void)state;
    for (unsigned flags = 0; flags < 2 * CUK_BATCH_EXCLUSIVE; flags++) {
        assert_int_equal(count_replays(flags, NULL), makes_graphs(flags) ? PASSES - 2 : 0);
        assert_int_equal(submissions_of(batch), PASSES);
    }
}

static cuk_status launch_elsewhere(void) {
    return launch_store(single(other), a + 1, 1);
}

static cuk_status copy_to_pageable(void) {
    static unsigned pageable;
    return cuk_memcpy_async(&pageable, a, sizeof pageable, stream);
}

static cuk_status wait_for_stream(void) {
    return cuk_stream_synchronize(stream);
}

static void a_pass_with_work_outside_its_graph_is_not_replayed(void **state) {
    (void)state;
    cuk_status (*const extras[])(void) = {cuk_flush, launch_elsewhere, copy_to_pageable, wait_for_stream};
    for (unsigned flags = 1; flags <= CUK_BATCH_EXCLUSIVE; flags *= 2)
        for (size_t i = 0; i < COUNT_OF(extras); i++)
            assert_int_equal(count_replays(flags, extras[i]), 0);
}

static void a_free_ends_the_replays(void **state) {
    (void)state;
    static char pinned[64];
    for (unsigned flags = 1; flags <= CUK_BATCH_EXCLUSIVE; flags *= 2) {
        for (int way = 0; way < 4; way++) {
            void *plain = device_zeros(8), *ordered = NULL;
            cuk_stream doomed = new_stream(0);
            assert_ok(cuk_malloc_async(&ordered, 8, stream));
            assert_ok(cuk_pin(pinned, sizeof pinned));
            count_replays(flags, NULL);
            for (int i = 0; i < 4; i++) {
                int now = (way + i) % 4;
                assert_int_equal(replays(batch), i == 0 && makes_graphs(flags));
                assert_ok(now == 0   ? cuk_free(plain)
                          : now == 1 ? cuk_free_async(ordered, stream)
                          : now == 2 ? cuk_unpin(pinned)
                                     : cuk_stream_destroy(doomed));
            }
        }
    }
}

static void an_empty_pass_and_check_mode_end_them_too(void **state) {
    count_replays(CUK_BATCH_EXCLUSIVE, NULL);
    check_mode_on(state);
    assert_false(replays(batch));
    check_mode_off(state);
    assert_true(replays(batch));
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(cuk_batch_end(batch));
    assert_false(replays(batch));
}

int test_batch_replay(void) {
    const struct CMUnitTest tests[] = {
        test_with_batch(a_steady_loop_replays_from_its_third_pass),
        test_with_batch(a_pass_with_work_outside_its_graph_is_not_replayed),
        test_with_batch(a_free_ends_the_replays),
        test_with_batch(an_empty_pass_and_check_mode_end_them_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
