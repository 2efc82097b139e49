/* __constant__ and __device__ variables. */
#include "api.h"

static void kernels_see_writes_and_reads_see_kernels(void **state) {
    const unsigned all[] = {1, 2, 3, 4};
    const unsigned middle[] = {8, 9};
    const unsigned start = 40;
    assert_ok(cuk_variable_write(VARIABLE_weights, 0, all, sizeof all));
    assert_ok(cuk_variable_write(VARIABLE_weights, sizeof(unsigned), middle, sizeof middle));
    assert_ok(cuk_variable_write(VARIABLE_tally, 0, &start, sizeof start));
    assert_ok(launch_weigh(single(NULL), *state));
    assert_int_equal(first_word_of(VARIABLE_tally), 42);
    assert_int_equal(word_at(*state), 4981);
}

static void a_const_variable_is_read_but_not_written(void **state) {
    (void)state;
    unsigned last = 0;
    assert_ok(cuk_variable_read(VARIABLE_primes, 2 * sizeof last, &last, sizeof last));
    assert_int_equal(last, 5);
    assert_fails(cuk_variable_write(VARIABLE_primes, 0, &last, sizeof last), CUK_ERROR_INVALID, "primes", "const");
    assert_int_equal(first_word_of(VARIABLE_primes), 2);
}

static void access_out_of_bounds_names_the_size(void **state) {
    (void)state;
    char bytes[32] = {0};
    unsigned before = first_word_of(VARIABLE_weights);
    assert_fails(cuk_variable_write(VARIABLE_weights, 0, bytes, 17), CUK_ERROR_INVALID, "weights", "17", "16");
    assert_fails(cuk_variable_read(VARIABLE_weights, 13, bytes, 4), CUK_ERROR_INVALID, "weights", "13", "16");
    assert_fails(cuk_variable_write(VARIABLE_weights, SIZE_MAX, bytes, 2), CUK_ERROR_INVALID, "weights", "16");
    assert_fails(cuk_variable_read(VARIABLE_weights, 2, bytes, SIZE_MAX), CUK_ERROR_INVALID, "weights", "16");
    assert_ok(cuk_variable_write(VARIABLE_weights, 16, bytes, 0));
    assert_int_equal(first_word_of(VARIABLE_weights), before);
}

static void an_address_serves_copies_and_kernels(void **state) {
    for (unsigned check = 0; check < 2; check++) {
        void *address = NULL;
        size_t bytes = 0;
        cuk_set_check(check);
        assert_ok(cuk_variable_address(VARIABLE_tally, &address, &bytes));
        assert_int_equal(bytes, sizeof(unsigned));
        assert_ok(launch_store(single(NULL), *state, 4 + check));
        assert_ok(cuk_memcpy_async(address, *state, bytes, NULL));
        assert_ok(launch_append_digit(single(NULL), address, 2));
        assert_int_equal(first_word_of(VARIABLE_tally), 42 + 10 * check);
    }
    cuk_set_check(false);
}

int test_variables(void) {
    const struct CMUnitTest tests[] = {
        test_with_word(kernels_see_writes_and_reads_see_kernels),
        cmocka_unit_test(a_const_variable_is_read_but_not_written),
        cmocka_unit_test(access_out_of_bounds_names_the_size),
        test_with_word(an_address_serves_copies_and_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
