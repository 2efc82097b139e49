/* When a batch replays, patches, rebuilds or launches directly, as its counters tell. */
#include "batches.h"

enum { STEPS = 20 };

static void run_steps(void (*step)(unsigned), unsigned first, unsigned count) {
    for (unsigned i = first; i < first + count; i++) {
        assert_ok(cuk_batch_begin(batch, NULL));
        step(i);
        assert_ok(cuk_batch_end(batch));
    }
}

/* How STEPS steps go, once the batch has seen a few of each of `sequences`. */
static cuk_batch_counters settled_counts(void (*step)(unsigned), unsigned sequences) {
    run_steps(step, 0, sequences * WARM_STEPS);
    cuk_batch_counters before = counters_of(batch);
    run_steps(step, sequences * WARM_STEPS, STEPS);
    cuk_batch_counters after = counters_of(batch);
    assert_int_equal(submissions_of(batch), sequences * WARM_STEPS + STEPS);
    return (cuk_batch_counters){.replayed = after.replayed - before.replayed,
                                .patched = after.patched - before.patched,
                                .rebuilt = after.rebuilt - before.rebuilt,
                                .direct = after.direct - before.direct};
}

static void spell(unsigned *word, unsigned first_digit) {
    assert_ok(cuk_memset_async(word, 0, sizeof *word, NULL));
    assert_ok(launch_append_digit(single(NULL), word, first_digit));
    assert_ok(launch_append_digit(single(NULL), word, 2));
    assert_ok(cuk_memcpy_async(word + 1, word, sizeof *word, NULL));
}

static void unchanged(unsigned step) {
    (void)step;
    spell(a, 1);
}

static void the_same_steps_are_replayed(void **state) {
    (void)state;
    assert_int_equal(settled_counts(unchanged, 1).replayed, STEPS);
    assert_int_equal(counters_of(batch).rebuilt, 1);
    assert_int_equal(word_at(a + 1), 12);
}

static void new_argument(unsigned step) {
    spell(a, step);
}

static void a_changed_argument_is_patched(void **state) {
    (void)state;
    assert_int_equal(settled_counts(new_argument, 1).patched, STEPS);
    assert_int_equal(word_at(a + 1), (WARM_STEPS + STEPS - 1) * 10 + 2);
}

/* The shared memory grows past 48 KiB, where the device has more. */
static unsigned words_a_step;

static void new_shape(unsigned step) {
    cuk_config config = {.grid = CUK_DIM(step + 1), .block = CUK_DIM(step + 2)};
    config.shmem = sizeof(unsigned) * words_a_step * (step + 1);
    assert_ok(launch_report_shape(config, a));
    config.grid = CUK_DIM(1);
    assert_ok(launch_sum_shared(config, (unsigned)config.shmem / 4, b));
}

static void a_changed_shape_is_patched(void **state) {
    (void)state;
    const unsigned steps = WARM_STEPS + STEPS;
    words_a_step = current_device().max_shmem > 48 * 1024 ? 512 : 256;
    assert_int_equal(settled_counts(new_shape, 1).patched, STEPS);
    assert_int_equal(word_at(a), steps);
    assert_int_equal(word_at(a + 3), steps + 1);
    assert_int_equal(word_at(b), words_a_step * steps * (words_a_step * steps + 1) / 2);
}

static void swapping(unsigned step) {
    spell(step % 2 ? a : b, step % 2 + 1);
}

static void swapped_buffers_stay_on_graphs(void **state) {
    (void)state;
    cuk_batch_counters counts = settled_counts(swapping, 2);
    assert_int_equal(counts.replayed + counts.patched, STEPS);
    assert_int_equal(word_at(a + 1), 22);
    assert_int_equal(word_at(b + 1), 12);
}

static void three_in_turn(unsigned step) {
    spell(a, 1);
    for (unsigned i = 0; i < step % 3; i++)
        assert_ok(launch_nothing(single(NULL)));
}

static void alternating_sequences_are_replayed(void **state) {
    (void)state;
    assert_int_equal(settled_counts(three_in_turn, 3).replayed, STEPS);
}

/* The bits of `step` choose the kernels. */
static void never_the_same(unsigned step) {
    for (unsigned bit = 0; bit < 10; bit++)
        assert_ok(step >> bit & 1 ? launch_nothing(single(NULL)) : launch_store(single(NULL), a, step));
}

static void sequences_that_never_repeat_go_directly(void **state) {
    (void)state;
    assert_int_equal(settled_counts(never_the_same, 1).direct, STEPS);
    assert_int_equal(word_at(a), WARM_STEPS + STEPS - 1);
}

static void each_for_a_while(unsigned step) {
    never_the_same(step / WARM_STEPS);
}

static void the_cache_is_bounded(void **state) {
    (void)state;
    run_steps(each_for_a_while, 0, 100 * WARM_STEPS);
    uint64_t rebuilt = counters_of(batch).rebuilt;
    run_steps(each_for_a_while, 0, WARM_STEPS);
    assert_int_equal(counters_of(batch).rebuilt, rebuilt + 1);
    assert_int_equal(word_at(a), 0);
}

static void two_over_a_ring_then_a_third(unsigned step) {
    if (step >= 100 && step % 3 == 0) {
        assert_ok(launch_nothing(single(NULL)));
        return;
    }
    assert_ok(launch_store(single(NULL), a + step / 2 % 8, 1));
    if (step % 2)
        assert_ok(launch_nothing(single(NULL)));
}

static void sets_of_pointers_do_not_crowd_out_a_new_sequence(void **state) {
    (void)state;
    assert_int_equal(settled_counts(two_over_a_ring_then_a_third, 25).direct, 0);
}

static void sixty_in_turn(unsigned step) {
    never_the_same(step % 60);
}

static void a_long_cycle_keeps_the_graphs_that_fit(void **state) {
    (void)state;
    run_steps(sixty_in_turn, 0, 3 * 60);
    assert_int_equal(counters_of(batch).rebuilt, 16);
    assert_int_equal(counters_of(batch).replayed, 16);
}

static void a_free_forgets_the_address(void **state) {
    (void)state;
    run_steps(unchanged, 0, WARM_STEPS);
    for (unsigned round = 0; round < 9; round++) {
        uint64_t replayed = counters_of(batch).replayed;
        assert_ok(round > 6 ? cuk_free_async(a, NULL) : cuk_free(a));
        if (round >= 6)
            assert_ok(cuk_malloc_async((void **)&a, 256, NULL));
        else
            assert_ok(round < 3 ? cuk_malloc((void **)&a, 256) : cuk_malloc_managed((void **)&a, 256));
        run_steps(unchanged, 0, 1);
        assert_int_equal(counters_of(batch).replayed, replayed);
        assert_int_equal(word_at(a + 1), 12);
    }
}

static void with_scratch(unsigned step) {
    unsigned *scratch = NULL;
    assert_ok(cuk_malloc_async((void **)&scratch, sizeof *scratch, NULL));
    assert_ok(cuk_memset_async(scratch, 0, sizeof *scratch, NULL));
    assert_ok(launch_append_digit(single(NULL), scratch, step));
    assert_ok(launch_witness(single(NULL), (uintptr_t)scratch, scratch, a));
    assert_ok(cuk_free_async(scratch, NULL));
}

static void fresh_scratch_memory_does_not_rebuild_the_graph(void **state) {
    (void)state;
    cuk_batch_counters counts = settled_counts(with_scratch, 1);
    assert_int_equal(counts.direct, 0);
    assert_in_range(counts.rebuilt, 0, 8);
    assert_int_equal(word_at(a), WARM_STEPS + STEPS - 1);
}

static void a_graph_serves_any_stream_and_outlives_its_batch(void **state) {
    (void)state;
    for (unsigned step = 1; step <= WARM_STEPS; step++) {
        cuk_stream fresh = new_stream(0);
        assert_ok(cuk_batch_begin(batch, fresh));
        assert_ok(launch_append_digit(single(fresh), a, step));
        assert_ok(launch_nothing(single(fresh)));
        assert_ok(cuk_batch_end(batch));
        assert_ok(cuk_stream_synchronize(fresh));
        assert_ok(cuk_stream_destroy(fresh));
    }
    assert_true(counters_of(batch).patched > 0);
    renew_batch(0);
    assert_int_equal(word_at(a), 123456);
}

static void an_empty_batch_submits_nothing(void **state) {
    (void)state;
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(cuk_batch_flush(batch));
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(submissions_of(batch), 0);
}

static void hip_patches_one_graph_only_so_often(void **state) {
    (void)state;
    if (!on_backend("hip"))
        skip();
    run_steps(new_argument, 0, 20000);
    assert_true(counters_of(batch).patched < counters_of(batch).rebuilt * 17000);
    assert_int_equal(word_at(a + 1), 199992);
}

int test_batch_cache(void) {
    const struct CMUnitTest tests[] = {
        test_with_batch(the_same_steps_are_replayed),
        test_with_batch(a_changed_argument_is_patched),
        test_with_batch(hip_patches_one_graph_only_so_often),
        test_with_batch(a_changed_shape_is_patched),
        test_with_batch(swapped_buffers_stay_on_graphs),
        test_with_batch(alternating_sequences_are_replayed),
        test_with_batch(sequences_that_never_repeat_go_directly),
        test_with_batch(the_cache_is_bounded),
        test_with_batch(sets_of_pointers_do_not_crowd_out_a_new_sequence),
        test_with_batch(a_long_cycle_keeps_the_graphs_that_fit),
        test_with_batch(a_free_forgets_the_address),
        test_with_batch(fresh_scratch_memory_does_not_rebuild_the_graph),
        test_with_batch(a_graph_serves_any_stream_and_outlives_its_batch),
        test_with_batch(an_empty_batch_submits_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
