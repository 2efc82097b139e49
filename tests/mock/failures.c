/* Each call of CUDA's, and each host allocation, fails in turn. */
#include "heap.h"
#include "mocked.h"

#include <string.h>

static void arm(long nth) {
    mock_fail_nth(nth);
}

static bool disarm(void) {
    return mock_fail_nth(0);
}

static bool is_explained(cuk_status status) {
    return (status == CUK_ERROR_SYSTEM || status == CUK_ERROR_NO_BACKEND) &&
           strstr(cuk_last_error(), cudaGetErrorName(cudaErrorUnknown));
}

/* An error that the library left pending counts too. */
static long held(void) {
    return heap_blocks + mock_objects() + (cudaPeekAtLastError() != cudaSuccess);
}

static void each_call_fails_in_turn(void **state) {
    (void)state;
    fail_each_request_in_turn(&(workout){KERNEL_append_digit, VARIABLE_tally, arm, disarm, is_explained, held});
}

static void each_host_allocation_fails_in_turn(void **state) {
    (void)state;
    workout plan = failing_heap;
    plan.append_digit = KERNEL_append_digit;
    plan.tally = VARIABLE_tally;
    plan.held = held;
    fail_each_request_in_turn(&plan);
}

int test_failures(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_fails_in_turn),
        cmocka_unit_test(each_host_allocation_fails_in_turn),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
