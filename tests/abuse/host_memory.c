/* Each host allocation fails in turn. tests/mock does the same for the GPU back end. */
#include "heap.h"

#include <api_kernels.h>

static void each_allocation_fails_in_turn(void **state) {
    (void)state;
    workout plan = failing_heap;
    plan.append_digit = KERNEL_append_digit;
    plan.tally = VARIABLE_tally;
    fail_each_request_in_turn(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_fails_in_turn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
