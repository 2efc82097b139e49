/* What the tests of correct kernels share. Their expectations hold on every back end. */
#ifndef CORRECT_COMMON_H
#define CORRECT_COMMON_H

#include "arrays.h"

#include <correct_kernels.h>

int test_blocks(void);
int test_warps(void);
int test_groups(void);

#endif
