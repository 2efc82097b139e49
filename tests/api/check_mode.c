/* What check mode refuses before it can do harm, and what it lets pass. */
#include "api.h"

static void a_host_pointer_is_refused(void **state) {
    static unsigned global;
    unsigned local = 0;
    unsigned *heap = test_calloc(1, sizeof *heap);
    assert_fails(launch_store(single(NULL), &global, 1), CUK_ERROR_INVALID, "store", "target", "host");
    assert_fails(launch_store(single(NULL), heap, 1), CUK_ERROR_INVALID, "store", "target", "host");
    assert_fails(launch_look_at(single(NULL), NULL, &local), CUK_ERROR_INVALID, "look_at", "bytes", "host");
    assert_fails(launch_mix_ends_at(single(NULL), 0, 0, &(struct ends){*state, *state}), CUK_ERROR_INVALID, "ends");
    assert_int_equal(global + *heap, 0);
    test_free(heap);
}

static void a_freed_pointer_is_refused(void **state) {
    (void)state;
    for (unsigned async = 0; async < 2; async++) {
        unsigned *pointer = NULL;
        assert_ok(async ? cuk_malloc_async((void **)&pointer, 64, NULL) : cuk_malloc((void **)&pointer, 64));
        assert_ok(async ? cuk_free_async(pointer, NULL) : cuk_free(pointer));
        assert_fails(launch_store(single(NULL), pointer, 1), CUK_ERROR_INVALID, "store", "target", "freed");
        assert_fails(launch_store(single(NULL), pointer + 3, 1), CUK_ERROR_INVALID, "target", "freed");
        assert_fails(cuk_memset(pointer, 0, 4), CUK_ERROR_INVALID, "freed");
        assert_fails(cuk_free(pointer), CUK_ERROR_INVALID, "freed");
        assert_fails(cuk_free_async(pointer, NULL), CUK_ERROR_INVALID, "freed");
    }
}

static void a_misaligned_pointer_is_refused(void **state) {
    (void)state;
    char *bytes = device_zeros(64);
    void *four_in = bytes + 4;
    assert_fails(launch_look_at(single(NULL), four_in, NULL), CUK_ERROR_INVALID, "look_at", "numbers", "align", "8");
    assert_fails(launch_mix_vectors(single(NULL), 0, 0, NULL, four_in), CUK_ERROR_INVALID, "out", "align", "8");
    assert_ok(launch_look_at(single(NULL), NULL, bytes + 1));
    assert_ok(cuk_free(bytes));
}

static void null_inner_and_end_pointers_pass(void **state) {
    (void)state;
    cuk_status (*const allocators[])(void **, size_t) = {cuk_malloc, cuk_malloc_pinned, cuk_malloc_managed};
    for (size_t i = 0; i < 2 * COUNT_OF(allocators); i++) {
        double *numbers = NULL;
        cuk_set_check(i % 2);
        assert_ok(allocators[i / 2]((void **)&numbers, 512 * sizeof *numbers));
        cuk_set_check(true);
        assert_int_equal((uintptr_t)numbers % 256, 0);
        assert_ok(launch_look_at(single(NULL), NULL, NULL));
        assert_ok(launch_look_at(single(NULL), numbers + 511, numbers + 512));
        assert_ok(cuk_free(numbers));
    }
}

static void a_copy_past_the_end_is_refused(void **state) {
    (void)state;
    char host[200] = {0};
    char *device = device_zeros(100);
    assert_fails(cuk_memcpy(device, host, 101), CUK_ERROR_INVALID, "to", "101", "100");
    assert_fails(cuk_memcpy(host, device, 101), CUK_ERROR_INVALID, "from", "101", "100");
    assert_fails(cuk_memcpy_async(device + 99, host, 2, NULL), CUK_ERROR_INVALID, "100");
    assert_fails(cuk_memset(device + 100, 0, 1), CUK_ERROR_INVALID, "100");
    assert_fails(cuk_memset_async(device, 0, 101, NULL), CUK_ERROR_INVALID, "101", "100");
    cuk_region region = {.to = device, .from = host, .width = 10, .height = 2, .depth = 2, .to_pitch = 30};
    assert_ok(cuk_memcpy_region(&region));
    region.width = 11;
    assert_fails(cuk_memcpy_region(&region), CUK_ERROR_INVALID, "100");
    assert_fails(cuk_memset_region(&region, 0), CUK_ERROR_INVALID, "100");
    assert_ok(cuk_free(device));
}

static void memory_is_freed_after_check_mode_ends(void **state) {
    (void)state;
    unsigned *guarded = device_zeros(sizeof *guarded);
    cuk_set_check(false);
    assert_ok(launch_store(single(NULL), guarded, 3));
    assert_int_equal(word_at(guarded), 3);
    assert_ok(cuk_free(guarded));
    cuk_set_check(true);
}

static void a_launch_is_waited_for_and_in_a_batch_its_flush_is(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk_stream stream = new_stream(CUK_STREAM_NON_BLOCKING);
    unsigned *number = NULL;
    unsigned local = 0;
    assert_ok(cuk_malloc_pinned((void **)&number, sizeof *number));
    assert_ok(launch_store(single(stream), number, 4));
    assert_int_equal(*number, 4);
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(launch_append_digit(single(stream), number, 2));
    assert_int_equal(*number, 4);
    assert_fails(launch_store(single(stream), &local, 1), CUK_ERROR_INVALID, "target");
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(*number, 42);
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_stream_destroy(stream));
    assert_ok(cuk_free(number));
}

static void work_recorded_before_check_mode_runs_first(void **state) {
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk_set_check(false);
    assert_ok(cuk_batch_begin(batch, NULL));
    assert_ok(launch_append_digit(single(NULL), *state, 1));
    cuk_set_check(true);
    assert_ok(launch_append_digit(single(NULL), *state, 2));
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(*state), 12);
    assert_ok(cuk_batch_destroy(batch));
}

static void fresh_memory_holds_garbage_on_the_cpu(void **state) {
    (void)state;
    if (!on_cpu())
        skip();
    const size_t words = 1 << 18;
    unsigned *fresh = NULL;
    assert_ok(cuk_malloc((void **)&fresh, words * sizeof *fresh));
    assert_int_not_equal(word_at(fresh), 0);
    assert_int_not_equal(word_at(fresh + words - 1), 0);
    assert_ok(cuk_free(fresh));
}

int test_check_mode(void) {
    const struct CMUnitTest tests[] = {
        test_with_word(a_host_pointer_is_refused),
        cmocka_unit_test(a_freed_pointer_is_refused),
        cmocka_unit_test(a_misaligned_pointer_is_refused),
        cmocka_unit_test(null_inner_and_end_pointers_pass),
        cmocka_unit_test(a_copy_past_the_end_is_refused),
        cmocka_unit_test(memory_is_freed_after_check_mode_ends),
        cmocka_unit_test(a_launch_is_waited_for_and_in_a_batch_its_flush_is),
        test_with_word(work_recorded_before_check_mode_runs_first),
        cmocka_unit_test(fresh_memory_holds_garbage_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, check_mode_on, check_mode_off);
}
