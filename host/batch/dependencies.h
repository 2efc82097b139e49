/* Which steps of a record must follow which, under CUK_BATCH_PARALLEL. */
#ifndef CUK_DEPENDENCIES_H
#define CUK_DEPENDENCIES_H

#include "batch/record.h"

typedef struct cuk__dependencies {
    cuk__buffer edges;       /* uint32_t: for each step, how many it follows directly, then their numbers */
    cuk__buffer allocations; /* those that the edges were worked out from */
    cuk__buffer scratch;
} cuk__dependencies;

/* False if there is no memory. */
bool cuk__dependencies_find(cuk__dependencies *dependencies, const cuk__record *record);

/* Whether they are still right for the same pointers: none of their allocations has been freed. */
bool cuk__dependencies_hold(const cuk__dependencies *dependencies);

/* One of two legal orders of the steps, for the caller to free. Both are far from the recorded order, so that a
   dependency that the batch was not told of shows. Null if there is no memory. */
uint32_t *cuk__dependencies_order(const cuk__dependencies *dependencies, size_t count, bool by_need);

void cuk__dependencies_free(cuk__dependencies *dependencies);

#endif
