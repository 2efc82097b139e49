/* Running a kernel on arrays that a test can read. */
#ifndef CORRECT_ARRAYS_H
#define CORRECT_ARRAYS_H

#include <fixtures.h>

/* Zeroed memory that the host and kernels both reach. It lasts until the end of the test. */
void *shared_array(size_t count, size_t size);
int free_arrays(void **state);
#define kernel_test(function) cmocka_unit_test_teardown(function, free_arrays)

/* Launches, and waits. */
#define run(launch)                   \
    do {                              \
        assert_ok(launch);            \
        assert_ok(cuk_synchronize()); \
    } while (0)

#endif
