/* A treap: a search tree by address that is also a heap by the address's hash, which keeps it shallow. */
#include "base/ranges.h"

#include "base/hash.h"

#include <stdbool.h>

static uint64_t rank(const cuk__range *range) {
    return cuk__hash(cuk__hash(0, (uintptr_t)range->start), 0);
}

static bool is_below(const cuk__range *a, const cuk__range *b) {
    return (uintptr_t)a->start < (uintptr_t)b->start;
}

void cuk__ranges_insert(cuk__range **set, cuk__range *range) {
    while (*set && rank(*set) > rank(range))
        set = is_below(range, *set) ? &(*set)->below : &(*set)->above;

    cuk__range *rest = *set, **below = &range->below, **above = &range->above;
    while (rest) {
        if (is_below(rest, range)) {
            *below = rest;
            below = &rest->above;
            rest = rest->above;
        } else {
            *above = rest;
            above = &rest->below;
            rest = rest->below;
        }
    }
    *below = *above = NULL;
    *set = range;
}

void cuk__ranges_remove(cuk__range **set, const cuk__range *range) {
    while (*set != range)
        set = is_below(range, *set) ? &(*set)->below : &(*set)->above;

    cuk__range *below = range->below, *above = range->above;
    while (below && above) {
        if (rank(below) > rank(above)) {
            *set = below;
            set = &below->above;
            below = below->above;
        } else {
            *set = above;
            set = &above->below;
            above = above->below;
        }
    }
    *set = below ? below : above;
}

cuk__range *cuk__ranges_find(cuk__range *set, const void *start, size_t bytes) {
    uintptr_t first = (uintptr_t)start, last = first + (bytes - 1);
    cuk__range *highest = NULL;
    while (set) {
        if ((uintptr_t)set->start <= last) {
            highest = set;
            set = set->above;
        } else {
            set = set->below;
        }
    }
    return highest && (uintptr_t)highest->start + highest->bytes > first ? highest : NULL;
}
