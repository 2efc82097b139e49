/* A fork after first use: the child works on the CPU, and gets a clear error on a GPU. */
#include "fixtures.h"

#include <api_kernels.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 1 << 14 };

static unsigned *visits;

/* Large enough to need the CPU's workers. */
static cuk_status visit_all(void) {
    return launch_visit((cuk_config){.grid = CUK_DIM(COUNT / 4), .block = CUK_DIM(4)}, COUNT, 1, 1, visits);
}

static bool child_works(void) {
    unsigned last = 0;
    return visit_all() == CUK_OK && cuk_memcpy(&last, visits + COUNT - 1, sizeof last) == CUK_OK && last == 2 &&
           cuk_free(visits) == CUK_OK;
}

static bool child_is_told(void) {
    void *pointer = NULL;
    return visit_all() == CUK_ERROR_NO_BACKEND && cuk_malloc(&pointer, 4) == CUK_ERROR_NO_BACKEND &&
           strstr(cuk_last_error(), "fork");
}

static void child_and_parent_both_go_on(void **state) {
    (void)state;
    bool (*in_child)(void) = on_cpu() ? child_works : child_is_told;
    visits = device_zeros(COUNT * sizeof *visits);
    assert_ok(visit_all());
    pid_t child = fork();
    if (child == 0) {
        bool passed = in_child();
        fprintf(stderr, "the child's last message: %s\n", cuk_last_error());
        _exit(passed ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_ok(visit_all());
    assert_int_equal(word_at(visits), 2);
    assert_ok(cuk_free(visits));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(child_and_parent_both_go_on)};
    start_backend_or_skip();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
