/* Works out what may run concurrently from the allocations that each step is given. */
#include "base/ranges.h"
#include "batch/cache.h"
#include "runtime/kernel.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

typedef struct allocation {
    cuk__range range;
    uint64_t serial;
    uint32_t last_write; /* a step */
    uint32_t last_read;  /* an access, the head of a list of the reads since that write */
} allocation;

typedef struct search {
    cuk__dependencies *found;
    const cuk__access *accesses;
    cuk__range *allocations;
    uint32_t *read_before; /* for each access, the next in its list of reads */
    size_t words;          /* in a set of steps */
    uint64_t *ancestors;   /* for each step, the set of all that it follows */
    uint64_t *conflicts;   /* the set that the step in hand must follow */
} search;

static void add(uint64_t *set, uint32_t step) {
    if (step != NONE)
        set[step / 64] |= (uint64_t)1 << step % 64;
}

static bool may_reach_anything(const cuk__step *step) {
    if (step->attributes.cooperative || step->attributes.dependent)
        return true;
    for (unsigned i = 0; step->kernel && i < step->kernel->row->count; i++)
        if (step->kernel->layouts[i].access == CUK__OPAQUE || step->kernel->layouts[i].access == CUK__DEEP_POINTER)
            return true;
    return false;
}

/* Null for memory of unknown origin, and for a variable. */
static allocation *allocation_of(search *s, const void *pointer) {
    allocation *known = (allocation *)cuk__ranges_find(s->allocations, pointer, 1);
    if (known)
        return known;
    cuk__location location = cuk__active->locate(pointer);
    if (location.kind == CUK__PAGEABLE || location.bytes == 0 || cuk__holds_variable(location))
        return NULL;
    allocation *added = cuk__buffer_take(&s->found->allocations, sizeof *added);
    *added = (allocation){{.start = location.start, .bytes = location.bytes}, location.serial, NONE, NONE};
    cuk__ranges_insert(&s->allocations, &added->range);
    return added;
}

/* Adds the steps that an access conflicts with. False if it cannot tell. */
static bool add_conflicts(search *s, uint32_t index) {
    const cuk__access *access = &s->accesses[index];
    if (!access->pointer)
        return true;
    allocation *target = allocation_of(s, access->pointer);
    if (!target)
        return false;
    add(s->conflicts, target->last_write);
    if (access->writes) {
        for (; target->last_read != NONE; target->last_read = s->read_before[target->last_read])
            add(s->conflicts, s->accesses[target->last_read].step);
        target->last_write = access->step;
    } else {
        s->read_before[index] = target->last_read;
        target->last_read = index;
    }
    return true;
}

/* Latest first, so that a conflict which another already orders needs no edge of its own. */
static bool add_edges(search *s, uint32_t step) {
    cuk__buffer *edges = &s->found->edges;
    if (!cuk__buffer_reserve(edges, ((size_t)step + 1) * sizeof(uint32_t)))
        return false;
    uint32_t *count = cuk__buffer_take(edges, sizeof *count);
    uint64_t *ancestors = s->ancestors + step * s->words;
    *count = 0;
    for (uint32_t earlier = step; earlier-- > 0;) {
        uint64_t unordered = s->conflicts[earlier / 64] & ~ancestors[earlier / 64];
        if (unordered == 0) {
            earlier -= earlier % 64;
        } else if (unordered >> earlier % 64 & 1) {
            *(uint32_t *)cuk__buffer_take(edges, sizeof earlier) = earlier;
            ++*count;
            add(ancestors, earlier);
            for (size_t word = 0; word <= earlier / 64; word++)
                ancestors[word] |= s->ancestors[earlier * s->words + word];
        }
    }
    return true;
}

bool cuk__dependencies_find(cuk__dependencies *dependencies, const cuk__record *record) {
    const cuk__step *steps = record->steps.bytes;
    size_t count = cuk__record_count(record), access_count = record->accesses.size / sizeof(cuk__access);
    search s = {.found = dependencies, .accesses = record->accesses.bytes, .words = count / 64 + 1};
    size_t set_bytes = s.words * sizeof(uint64_t), sets_bytes = (count + 1) * set_bytes;
    dependencies->edges.size = dependencies->allocations.size = 0;
    if (!cuk__buffer_reserve(&dependencies->allocations, access_count * sizeof(allocation)) ||
        !cuk__buffer_reserve(&dependencies->scratch, sets_bytes + access_count * sizeof(uint32_t)))
        return false;
    s.ancestors = memset(dependencies->scratch.bytes, 0, sets_bytes);
    s.conflicts = s.ancestors + count * s.words;
    s.read_before = (uint32_t *)(s.conflicts + s.words);

    uint32_t last_barrier = NONE;
    for (uint32_t step = 0, access = 0; step < count; step++) {
        bool is_barrier = may_reach_anything(&steps[step]);
        memset(s.conflicts, 0, set_bytes);
        add(s.conflicts, last_barrier);
        for (; access < access_count && s.accesses[access].step == step; access++)
            is_barrier = is_barrier || !add_conflicts(&s, access);
        if (is_barrier) {
            memset(s.conflicts, 0xff, set_bytes);
            last_barrier = step;
        }
        if (!add_edges(&s, step))
            return false;
    }
    return true;
}

bool cuk__dependencies_hold(const cuk__dependencies *dependencies) {
    const allocation *allocations = dependencies->allocations.bytes;
    for (size_t i = 0; i < dependencies->allocations.size / sizeof *allocations; i++)
        if (cuk__active->locate(allocations[i].range.start).serial != allocations[i].serial)
            return false;
    return true;
}

typedef struct place {
    int64_t first, second; /* what the steps are sorted by */
    uint32_t step;
    const uint32_t *edges;
} place;

static int earliest_first(const void *left, const void *right) {
    const place *a = left, *b = right;
    return a->first != b->first ? (a->first > b->first) - (a->first < b->first)
                                : (a->second > b->second) - (a->second < b->second);
}

/* By the length of the chain before each step, and the last recorded first. */
static void rank_by_depth(place *places, size_t count) {
    for (place *t = places; t < places + count; t++) {
        t->second = -(int64_t)t->step;
        for (uint32_t e = 1; e <= t->edges[0]; e++)
            if (t->first <= places[t->edges[e]].first)
                t->first = places[t->edges[e]].first + 1;
    }
}

/* What the last step needs, then what the one before it needs, and so on. */
static void rank_by_need(place *places, size_t count) {
    for (size_t i = count; i-- > 0;) {
        place *t = &places[i];
        t->second = t->step;
        t->first = t->first < 0 ? t->first : -(int64_t)t->step;
        for (uint32_t e = 1; e <= t->edges[0]; e++)
            if (places[t->edges[e]].first > t->first)
                places[t->edges[e]].first = t->first;
    }
}

uint32_t *cuk__dependencies_order(const cuk__dependencies *dependencies, size_t count, bool by_need) {
    place *places = calloc(count, sizeof *places);
    uint32_t *order = places ? malloc(count * sizeof *order) : NULL;
    if (order) {
        const uint32_t *edges = dependencies->edges.bytes;
        for (uint32_t i = 0; i < count; i++, edges += 1 + *edges)
            places[i] = (place){.step = i, .edges = edges};
        (by_need ? rank_by_need : rank_by_depth)(places, count);
        qsort(places, count, sizeof *places, earliest_first);
        for (size_t i = 0; i < count; i++)
            order[i] = places[i].step;
    }
    free(places);
    return order;
}

void cuk__dependencies_free(cuk__dependencies *dependencies) {
    cuk__buffer_free(&dependencies->edges);
    cuk__buffer_free(&dependencies->allocations);
    cuk__buffer_free(&dependencies->scratch);
}
