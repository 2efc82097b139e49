/* What each test of a batch starts with: an exclusive batch, two blocking streams, and two allocations of zeros. */
#ifndef TEST_BATCHES_H
#define TEST_BATCHES_H

#include "api.h"

enum { ALLOCATED_WORDS = 64 };

extern cuk_batch batch;
extern cuk_stream stream, other;
extern unsigned *a, *b;

int set_up_batch(void **state);
/* It also turns check mode off. */
int tear_down_batch(void **state);
#define test_with_batch(test) cmocka_unit_test_setup_teardown(test, set_up_batch, tear_down_batch)

/* Replaces the batch with a new one. */
void renew_batch(unsigned flags);

#endif
