/* A device buffer for kernels to report in, and the test groups that use it. */
#ifndef TABLE_RESULTS_H
#define TABLE_RESULTS_H

#include "fixtures.h"

extern void *results;

/* Reads the first int of `results`, and zeroes it. */
int take_result(void);

void assert_results(const void *expected, size_t bytes);

int test_forms(void);
int test_listing(void);
int test_several_tables(void);

#endif
