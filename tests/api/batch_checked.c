/* Check mode does not hide a batch's mistakes, nor those of a dependent launch. */
#include "batches.h"

#include <string.h>

static int set_up(void **state) {
    check_mode_on(state);
    return set_up_batch(state);
}

static void a_forgotten_flush_shows(void **state) {
    (void)state;
    if (on_backend("hip"))
        skip();
    collected_log();
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(launch_store(single(stream), a, 4));
    foreign_copy(b, a, sizeof *a, stream);
    assert_ok(launch_append_digit(single(stream), b, 7));
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(b), 7);
}

static const char *use_the_default_stream(unsigned index) {
    (void)index;
    RETURN_IF_FAILED(cuk_memset(b, 1, sizeof *b));
    RETURN_IF_FAILED(cuk_synchronize());
    return NULL;
}

static void a_correct_program_draws_no_word(void **state) {
    (void)state;
    collected_log();
    for (unsigned pass = 0; pass < 2; pass++) {
        cuk_stream used = pass ? stream : NULL;
        assert_ok(cuk_batch_begin(batch, used));
        assert_ok(launch_append_digit(single(used), a, 1));
        void *scratch = NULL;
        assert_ok(cuk_malloc(&scratch, 8));
        run_threads(1, use_the_default_stream);
        assert_ok(launch_append_digit(single(used), a, 2));
        assert_ok(cuk_batch_end(batch));
        assert_ok(cuk_free(scratch));
    }
    assert_int_equal(word_at(a), 1212);
    assert_string_equal(collected_log(), "");
}

static void an_overrun_is_named_at_the_flush(void **state) {
    (void)state;
    for (unsigned flags = 1; flags <= CUK_BATCH_EXCLUSIVE; flags *= 2) {
        renew_batch(flags);
        assert_ok(cuk_batch_begin(batch, stream));
        assert_ok(cuk_batch_end(batch));
        assert_ok(cuk_batch_begin(batch, stream));
        cuk_status launched = launch_poke(single(stream), a, ALLOCATED_WORDS, 9), ended = cuk_batch_end(batch);
        assert_true(launched == CUK_OK || (flags == CUK_BATCH_CAPTURE && !on_backend("cuda")));
        assert_fails(launched == CUK_OK ? ended : launched, CUK_ERROR_KERNEL_FAULT, "`poke`", "past the end");
    }
}

/* How many passes read `a` before it was written. A third launch depends on the writer, if `chained`. */
static unsigned stale_passes(int offset, bool by_address, bool chained) {
    unsigned stale = 0;
    renew_batch(CUK_BATCH_PARALLEL);
    for (unsigned pass = 1; pass <= 2; pass++) {
        assert_ok(cuk_batch_begin(batch, stream));
        assert_ok(launch_poke(single(stream), (unsigned *)((uintptr_t)a - 4 * (uintptr_t)offset), offset, pass + 10));
        assert_ok(launch_witness(single(stream), (uintptr_t)a, by_address ? NULL : a, b));
        if (chained)
            assert_ok(launch_look_at(single(stream), NULL, a));
        assert_ok(cuk_batch_end(batch));
        stale += word_at(b) != pass + 10;
    }
    assert_ok(cuk_memset(a, 0, sizeof *a));
    return stale;
}

static void a_broken_parallel_promise_shows(void **state) {
    (void)state;
    assert_int_equal(stale_passes(0, false, true), 0);
    assert_int_equal(stale_passes(0, true, false), 2);
    assert_int_equal(stale_passes(0, true, true), 1);
    assert_int_equal(stale_passes(1, false, false), 2);
}

static void an_unsafe_dependent_launch_is_named_once(void **state) {
    (void)state;
    cuk_config config = single(stream);
    config.dependent = true;
    collected_log();
    assert_ok(launch_copy_restricted(config, a, b));
    const char *said = collected_log();
    assert_non_null(strstr(said, "`copy_restricted`: .dependent is ignored"));
    assert_true(strstr(said, "__restrict__") || strstr(said, "below 90"));
    assert_ok(launch_copy_restricted(config, a, b));
    assert_string_equal(collected_log(), "");
}

#define test_in_check_mode(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down_batch)

int test_batch_checked(void) {
    const struct CMUnitTest tests[] = {
        test_in_check_mode(a_forgotten_flush_shows),
        test_in_check_mode(a_correct_program_draws_no_word),
        test_in_check_mode(an_overrun_is_named_at_the_flush),
        test_in_check_mode(a_broken_parallel_promise_shows),
        test_in_check_mode(an_unsafe_dependent_launch_is_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
