/* Living with CUDA, on a real GPU. Each topic returns how many of its tests failed. */
#ifndef TEST_INTEROP_H
#define TEST_INTEROP_H

#include "fixtures.h"

#include <api_kernels.h>
#include <interop_kernels.h>

#include <cuda_runtime_api.h>

int test_capture(void);
int test_contexts(void);
int test_errors(void);
int test_meaning(void);
int test_sharing(void);

#endif
