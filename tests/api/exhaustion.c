/* Allocations that cannot be made. */
#include "api.h"

static const size_t too_much = (size_t)1 << 50;

static void exhausted_memory_names_the_amounts(void **state) {
    const size_t sizes[] = {too_much, SIZE_MAX - 100, SIZE_MAX};
    for (unsigned check = 0; check < 2; check++) {
        cuk_set_check(check);
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            void *pointer = state;
            assert_fails(cuk_malloc(&pointer, sizes[i]), CUK_ERROR_OUT_OF_MEMORY, decimal(sizes[i]), "free");
            assert_null(pointer);
            pointer = state;
            assert_fails(cuk_malloc_async(&pointer, sizes[i], NULL), CUK_ERROR_OUT_OF_MEMORY, decimal(sizes[i]),
                         "free");
            assert_null(pointer);
        }
    }
    cuk_set_check(false);
    assert_ok(launch_store(single(NULL), *state, 5));
    assert_int_equal(word_at(*state), 5);
}

/* Not on a GPU, whose driver may set about finding that many pages, and stall the machine. */
static void host_visible_memory_runs_out_too(void **state) {
    if (!on_cpu())
        skip();
    void *pointer = state;
    assert_fails(cuk_malloc_pinned(&pointer, too_much), CUK_ERROR_OUT_OF_MEMORY, decimal(too_much));
    assert_fails(cuk_malloc_managed(&pointer, SIZE_MAX), CUK_ERROR_OUT_OF_MEMORY, decimal(SIZE_MAX));
    assert_null(pointer);
}

static void an_overflowing_pitched_size_is_refused(void **state) {
    const size_t half = (size_t)1 << 32;
    const size_t sizes[][3] = {{SIZE_MAX, 1, 1}, {half, half, 1}, {1, half, half}, {512, 1, SIZE_MAX / 256}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *pointer = state;
        size_t pitch = 0;
        assert_fails(cuk_malloc_pitched(&pointer, &pitch, sizes[i][0], sizes[i][1], sizes[i][2]),
                     CUK_ERROR_OUT_OF_MEMORY, decimal(sizes[i][0]), decimal(sizes[i][1]), decimal(sizes[i][2]));
        assert_null(pointer);
    }
}

int test_exhaustion(void) {
    const struct CMUnitTest tests[] = {
        test_with_word(exhausted_memory_names_the_amounts),
        cmocka_unit_test(host_visible_memory_runs_out_too),
        cmocka_unit_test(an_overflowing_pitched_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
