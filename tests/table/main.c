#include "results.h"

enum { RESULT_BYTES = 256 };

void *results;

int take_result(void) {
    int result = 0;
    assert_ok(cuk_memcpy(&result, results, sizeof result));
    assert_ok(cuk_memset(results, 0, RESULT_BYTES));
    return result;
}

void assert_results(const void *expected, size_t bytes) {
    char actual[RESULT_BYTES];
    assert_ok(cuk_memcpy(actual, results, bytes));
    assert_memory_equal(actual, expected, bytes);
    take_result();
}

int main(void) {
    start_backend_or_skip();
    CUK_CHECK(cuk_malloc(&results, RESULT_BYTES));
    CUK_CHECK(cuk_memset(results, 0, RESULT_BYTES));
    int failures = test_forms() + test_listing() + test_several_tables();
    CUK_CHECK(cuk_free(results));
    return failures != 0;
}
