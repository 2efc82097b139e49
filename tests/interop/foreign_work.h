#ifndef TEST_FOREIGN_WORK_H
#define TEST_FOREIGN_WORK_H

#include "fixtures.h"

#ifdef MOCKED
#include "../mock/mocked.h"
#else
#include <api_kernels.h>
#endif

#define FOREIGN_WORK_TESTS(X)                                 \
    X(a_capture_takes_cudas_calls_in_order)                   \
    X(a_wait_loses_the_pass)                                  \
    X(a_free_loses_the_pass)                                  \
    X(a_copy_that_a_graph_would_make_too_late_loses_the_pass) \
    X(a_refused_free_on_the_stream_is_reported)               \
    X(a_pass_is_replayed_only_if_it_frees_what_it_allocates)  \
    X(a_capture_may_fork_to_another_stream)                   \
    X(check_mode_names_a_forgotten_flush)                     \
    X(check_mode_names_one_on_the_default_stream)             \
    X(check_mode_leaves_correct_calls_alone)                  \
    X(calls_that_would_meet_a_capture_wait_for_it)            \
    X(other_calls_do_not_wait)                                \
    X(a_thread_that_exits_sends_its_captured_pass)

#define DECLARE_TEST(name) void name(void **state);
#define LIST_TEST(name) cmocka_unit_test(name),
FOREIGN_WORK_TESTS(DECLARE_TEST)

#endif
