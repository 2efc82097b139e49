/* Each kind of allocation, and copies and fills in one dimension. */
#include "api.h"

enum { BYTES = 1001 };

static cuk_status malloc_on_default_stream(void **pointer, size_t bytes) {
    return cuk_malloc_async(pointer, bytes, NULL);
}

static cuk_status (*const allocators[])(void **, size_t) = {cuk_malloc, cuk_malloc_pinned, cuk_malloc_managed,
                                                            malloc_on_default_stream};

static void a_kernel_reaches_each_kind(void **state) {
    (void)state;
    for (unsigned kind = 0; kind < COUNT_OF(allocators); kind++) {
        void *pointer = NULL;
        assert_ok(allocators[kind](&pointer, sizeof(unsigned)));
        assert_int_equal((uintptr_t)pointer % 256, 0);
        assert_ok(launch_store(single(NULL), pointer, 40 + kind));
        assert_int_equal(word_at(pointer), 40 + kind);
        assert_ok(cuk_free(pointer));
    }
}

static void the_host_reaches_pinned_and_managed(void **state) {
    (void)state;
    for (unsigned kind = 1; kind <= 2; kind++) {
        unsigned *number = NULL;
        assert_ok(allocators[kind]((void **)&number, sizeof *number));
        *number = 4;
        assert_ok(launch_append_digit(single(NULL), number, 2));
        assert_ok(cuk_synchronize());
        assert_int_equal(*number, 42);
        assert_ok(cuk_free(number));
    }
}

static void zero_bytes_succeed(void **state) {
    for (size_t kind = 0; kind < COUNT_OF(allocators); kind++) {
        void *pointer = state;
        assert_ok(allocators[kind](&pointer, 0));
        assert_null(pointer);
    }
    assert_ok(cuk_memcpy(NULL, NULL, 0));
    assert_ok(cuk_memset(NULL, 1, 0));
    assert_ok(cuk_memcpy_async(NULL, NULL, 0, NULL));
    assert_ok(cuk_memset_async(NULL, 1, 0, NULL));
}

static void a_copy_finds_its_direction(void **state) {
    (void)state;
    uint64_t seed = 1;
    unsigned char sent[BYTES];
    unsigned char staged[BYTES];
    unsigned char seen[BYTES];
    for (size_t pair = 0; pair < COUNT_OF(allocators) * COUNT_OF(allocators); pair++) {
        char *first = NULL;
        char *second = NULL;
        for (size_t i = 0; i < BYTES; i++)
            sent[i] = (unsigned char)random_below(&seed, 256);
        assert_ok(allocators[pair / COUNT_OF(allocators)]((void **)&first, BYTES + 1));
        assert_ok(allocators[pair % COUNT_OF(allocators)]((void **)&second, BYTES + 3));
        assert_ok(cuk_memcpy(first + 1, sent, BYTES));
        assert_ok(cuk_memcpy(second + 3, first + 1, BYTES));
        assert_ok(cuk_memcpy(staged, second + 3, BYTES));
        assert_ok(cuk_memcpy(seen, staged, BYTES));
        assert_memory_equal(seen, sent, BYTES);
        assert_ok(cuk_free(first));
        assert_ok(cuk_free(second));
    }
}

static void a_fill_takes_the_low_byte_and_stays_in_range(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COUNT_OF(allocators); kind++) {
        char *pointer = NULL;
        unsigned char seen[5];
        assert_ok(allocators[kind]((void **)&pointer, sizeof seen));
        assert_ok(cuk_memset(pointer, -1, sizeof seen));
        assert_ok(cuk_memset(pointer + 1, 0x1234, 3));
        assert_ok(cuk_memcpy(seen, pointer, sizeof seen));
        assert_memory_equal(seen, "\xff\x34\x34\x34\xff", sizeof seen);
        assert_ok(cuk_free(pointer));
    }
}

/* CUDA's own cudaMemset, and its cudaMemcpy within a device, return early. */
static void blocking_calls_wait_for_the_default_stream(void **state) {
    (void)state;
    const size_t bytes = 1 << 22;
    char *pointer = device_zeros(2 * bytes);
    assert_true(stream_done(NULL));
    assert_ok(cuk_memcpy(pointer + bytes, pointer, bytes));
    assert_true(stream_done(NULL));
    assert_ok(cuk_free(pointer));
}

static void a_stream_orders_allocation_use_and_free(void **state) {
    (void)state;
    cuk_stream stream = new_stream(CUK_STREAM_NON_BLOCKING);
    unsigned *pinned = NULL;
    unsigned *number = NULL;
    assert_ok(cuk_malloc_pinned((void **)&pinned, 3 * sizeof *pinned));
    pinned[0] = 4;
    assert_ok(cuk_malloc_async((void **)&number, 2 * sizeof *number, stream));
    assert_ok(cuk_memset_async(number, 1, 2 * sizeof *number, stream));
    assert_ok(cuk_memcpy_async(number, pinned, sizeof *number, stream));
    assert_ok(launch_append_digit(single(stream), number, 2));
    assert_ok(cuk_memcpy_async(pinned + 1, number, 2 * sizeof *number, stream));
    assert_ok(cuk_free_async(number, stream));
    assert_ok(cuk_stream_synchronize(stream));
    assert_int_equal(pinned[1], 42);
    assert_int_equal(pinned[2], 0x01010101);
    assert_ok(cuk_free(pinned));
    assert_ok(cuk_stream_destroy(stream));
}

static void free_waits_for_the_work_that_uses_the_memory(void **state) {
    cuk_stream stream = new_stream(CUK_STREAM_NON_BLOCKING);
    for (unsigned kind = 0; kind < COUNT_OF(allocators); kind++) {
        unsigned *number = NULL;
        assert_ok(allocators[kind]((void **)&number, sizeof *number));
        assert_ok(cuk_synchronize());
        for (unsigned i = 0; i <= 100; i++)
            assert_ok(launch_store(single(stream), number, i + kind));
        assert_ok(cuk_memcpy_async(*state, number, sizeof *number, stream));
        assert_ok(cuk_free(number));
        assert_int_equal(word_at(*state), 100 + kind);
    }
    assert_ok(cuk_stream_destroy(stream));
}

static void a_transfer_far_past_the_end_is_refused(void **state) {
    (void)state;
    enum { LARGE = 1 << 24 };
    void *small = device_zeros(4), *large = device_zeros(LARGE);
    assert_fails(cuk_memset(small, 0, LARGE), CUK_ERROR_INVALID, "to", decimal(LARGE));
    assert_fails(cuk_memcpy(large, small, LARGE), CUK_ERROR_INVALID, "from", decimal(LARGE));
    assert_ok(cuk_free(small));
    assert_ok(cuk_free(large));
}

int test_memory(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transfer_far_past_the_end_is_refused),
        cmocka_unit_test(a_kernel_reaches_each_kind),
        cmocka_unit_test(the_host_reaches_pinned_and_managed),
        cmocka_unit_test(zero_bytes_succeed),
        cmocka_unit_test(a_copy_finds_its_direction),
        cmocka_unit_test(a_fill_takes_the_low_byte_and_stays_in_range),
        cmocka_unit_test(blocking_calls_wait_for_the_default_stream),
        cmocka_unit_test(a_stream_orders_allocation_use_and_free),
        test_with_word(free_waits_for_the_work_that_uses_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
