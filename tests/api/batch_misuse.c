/* A mistake is refused at its own call, and loses no recorded work. */
#include "batches.h"

static int open_with_one_digit(void **state) {
    set_up_batch(state);
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch_append_digit(single(NULL), a, 1));
    return 0;
}

static int assert_nothing_lost(void **state) {
    assert_ok(launch_append_digit(single(NULL), a, 2));
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(a), 12);
    return tear_down_batch(state);
}

static void batches_do_not_nest(void **state) {
    (void)state;
    cuk_batch inner = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_fails(cuk_batch_begin(batch, NULL), CUK_ERROR_INVALID, "open");
    assert_fails(cuk_batch_begin(inner, NULL), CUK_ERROR_INVALID, "open");
    assert_fails(cuk_batch_replay(inner, &(bool){false}), CUK_ERROR_INVALID, "cuk_batch_replay", "open");
    assert_ok(cuk_batch_destroy(inner));
}

static void end_and_flush_need_a_begin(void **state) {
    (void)state;
    cuk_batch closed = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_fails(cuk_batch_end(closed), CUK_ERROR_INVALID, "open");
    assert_fails(cuk_batch_flush(closed), CUK_ERROR_INVALID, "open");
    assert_ok(cuk_batch_destroy(closed));
}

static void an_open_batch_is_not_destroyed(void **state) {
    (void)state;
    assert_fails(cuk_batch_destroy(batch), CUK_ERROR_INVALID, "open");
}

static const char *meddle(unsigned index) {
    (void)index;
    bool refused = cuk_batch_begin(batch, NULL) == CUK_ERROR_INVALID && cuk_batch_flush(batch) == CUK_ERROR_INVALID &&
                   cuk_batch_replay(batch, &(bool){false}) == CUK_ERROR_INVALID &&
                   cuk_batch_end(batch) == CUK_ERROR_INVALID && cuk_batch_destroy(batch) == CUK_ERROR_INVALID;
    return refused ? NULL : "used a batch that another thread has open";
}

static void another_thread_cannot_use_an_open_batch(void **state) {
    (void)state;
    run_threads(1, meddle);
}

static void a_bad_launch_is_refused_at_its_own_call(void **state) {
    (void)state;
    cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(2048)};
    assert_fails(launch_append_digit(config, a, 9), CUK_ERROR_INVALID, "append_digit", "2048", "1024");
    assert_fails(cuk_memcpy_async(a, NULL, 4, NULL), CUK_ERROR_INVALID, "from");
    assert_ok(launch_append_digit(cuk_over(0, NULL), a, 9));
}

static void unknown_flags_are_refused(void **state) {
    (void)state;
    cuk_batch refused = NULL;
    assert_fails(cuk_batch_create(&refused, 8), CUK_ERROR_INVALID, "flags", "8");
}

#define test_while_open(test) cmocka_unit_test_setup_teardown(test, open_with_one_digit, assert_nothing_lost)

int test_batch_misuse(void) {
    const struct CMUnitTest tests[] = {
        test_while_open(batches_do_not_nest),
        test_while_open(end_and_flush_need_a_begin),
        test_while_open(an_open_batch_is_not_destroyed),
        test_while_open(another_thread_cannot_use_an_open_batch),
        test_while_open(a_bad_launch_is_refused_at_its_own_call),
        test_while_open(unknown_flags_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
