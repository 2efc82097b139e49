/* The linker's --wrap sends the heap calls of the library, and of the test, through here. */
#ifndef TEST_HEAP_H
#define TEST_HEAP_H

#include "workout.h"

#include <stdatomic.h>

extern atomic_long heap_requests;
extern atomic_long heap_blocks; /* allocated and not yet freed */

/* A plan, less its kernel and variable, whose requests are the heap's. */
extern const workout failing_heap;

#endif
