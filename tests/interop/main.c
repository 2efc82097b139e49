#include "interop.h"

#include <stdlib.h>

int main(void) {
    start_backend_or_skip();
    /* Capture comes first, while its kernels have never been launched, and the device's reset comes last. */
    int failures = test_capture();
    failures += test_sharing();
    failures += test_errors();
    failures += test_contexts();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
