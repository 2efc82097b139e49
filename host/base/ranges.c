/* A treap: a search tree by address that is also a heap by the address's hash, which keeps it shallow. */
#include "base/ranges.h"

#include "base/hash.h"

#include <stdbool.h>

static uint64_t rank(const cuk__range *range) {
    return cuk__hash(cuk__hash(0, (uintptr_t)range->start), 0);
}

static bool is_above(const cuk__range *a, const cuk__range *b) {
    return (uintptr_t)a->start > (uintptr_t)b->start;
}

void cuk__ranges_insert(cuk__range **set, cuk__range *range) {
    while (*set && rank(*set) > rank(range))
        set = is_above(range, *set) ? &(*set)->side[1] : &(*set)->side[0];

    /* It takes the place of a subtree, which it splits in two. */
    cuk__range **ends[] = {&range->side[0], &range->side[1]};
    for (cuk__range *rest = *set; rest;) {
        const bool side = is_above(rest, range);
        *ends[side] = rest;
        ends[side] = &rest->side[!side];
        rest = rest->side[!side];
    }
    *ends[0] = *ends[1] = NULL;
    *set = range;
}

void cuk__ranges_remove(cuk__range **set, const cuk__range *range) {
    while (*set != range)
        set = is_above(range, *set) ? &(*set)->side[1] : &(*set)->side[0];

    cuk__range *rest[] = {range->side[0], range->side[1]};
    while (rest[0] && rest[1]) {
        const bool side = rank(rest[1]) > rank(rest[0]);
        *set = rest[side];
        set = &rest[side]->side[!side];
        rest[side] = *set;
    }
    *set = rest[0] ? rest[0] : rest[1];
}

cuk__range *cuk__ranges_find(cuk__range *set, const void *start, size_t bytes) {
    uintptr_t first = (uintptr_t)start, last = first + (bytes - 1);
    cuk__range *highest = NULL;
    while (set) {
        if ((uintptr_t)set->start <= last) {
            highest = set;
            set = set->side[1];
        } else {
            set = set->side[0];
        }
    }
    return highest && (uintptr_t)highest->start + highest->bytes > first ? highest : NULL;
}
