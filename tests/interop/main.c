#include "foreign_work.h"
#include "interop.h"

#include <stdlib.h>

int main(void) {
    start_backend_or_skip();
    /* Capture comes first, while its kernels have never been launched, and the device's reset comes last. */
    int failures = test_capture();
    const struct CMUnitTest foreign_work[] = {FOREIGN_WORK_TESTS(LIST_TEST)};
    failures += cmocka_run_group_tests(foreign_work, NULL, NULL);
    failures += test_meaning();
    failures += test_sharing();
    failures += test_errors();
    failures += test_contexts();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
