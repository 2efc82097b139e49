/* A set of address ranges that do not overlap. The caller owns the nodes, and does the locking. */
#ifndef CUK_RANGES_H
#define CUK_RANGES_H

#include <stddef.h>

typedef struct cuk__range {
    char *start;
    size_t bytes;
    struct cuk__range *side[2]; /* those below it, and those above */
} cuk__range;

void cuk__ranges_insert(cuk__range **set, cuk__range *range);
void cuk__ranges_remove(cuk__range **set, const cuk__range *range);

/* The highest range that shares a byte with these, or null. */
cuk__range *cuk__ranges_find(cuk__range *set, const void *start, size_t bytes);

#endif
