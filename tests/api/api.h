/* The topics of the suite, one a file, as CMakeLists.txt lists them. Each returns how many of its tests failed. */
#ifndef TEST_API_H
#define TEST_API_H

#include "fixtures.h"

#include <api_kernels.h>

#define TOPIC(name) int test_##name(void);
#include <topics.def>
#undef TOPIC

/* A fixture whose state is one device word that holds 0. */
int make_word(void **state);
int free_word(void **state);
#define test_with_word(test) cmocka_unit_test_setup_teardown(test, make_word, free_word)

/* A copy on `stream` that this library cannot see, as a call to cuBLAS would be. */
void foreign_copy(void *to, const void *from, size_t bytes, cuk_stream stream);

int check_mode_on(void **state);
int check_mode_off(void **state);

/* More steps than a batch needs to settle on a graph for a sequence. */
enum { WARM_STEPS = 6 };

#endif
