#ifndef TEST_FOREIGN_WORK_H
#define TEST_FOREIGN_WORK_H

#include "fixtures.h"

#ifdef MOCKED
#include "../mock/mocked.h"
#else
#include <api_kernels.h>
#endif

#define FOREIGN_WORK_TESTS(X)                        \
    X(a_capture_takes_cudas_calls_in_order)          \
    X(a_call_that_cannot_be_captured_loses_one_pass) \
    X(a_capture_may_fork_to_another_stream)          \
    X(a_captured_copy_of_pageable_memory_is_named)   \
    X(check_mode_names_a_forgotten_flush)            \
    X(check_mode_names_one_on_the_default_stream)    \
    X(check_mode_leaves_correct_calls_alone)         \
    X(another_threads_free_leaves_a_capture_alone)

#define DECLARE_TEST(name) void name(void **state);
#define LIST_TEST(name) cmocka_unit_test(name),
FOREIGN_WORK_TESTS(DECLARE_TEST)

#endif
