/* The graphs that a batch has built, and the choice of how a record goes to the device. All zero is an empty cache. */
#ifndef CUK_CACHE_H
#define CUK_CACHE_H

#include "batch/record.h"

/* Which steps of a record must follow which, under CUK_BATCH_PARALLEL. */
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

enum { CUK__CACHED_GRAPHS = 16, CUK__REMEMBERED_HASHES = 64 };

typedef struct cuk__cached {
    bool is_built;
    cuk__graph *graph;  /* null if the back end has none. The record then runs in its place */
    uint32_t *order;    /* of that run, in a parallel batch */
    cuk__record record; /* what the graph does. Of a captured one, only the context and the stream */
    uint64_t key;       /* of a captured one: a hash of its stream, its context and its form */
    cuk__dependencies dependencies;
    uint64_t last_used; /* 0 for an unused slot */
    unsigned builds;    /* since it last served without one */
    cuk_event finished; /* made when it first serves a stream that may never come again */
    bool is_lent;       /* its last launch was on such a stream, and `finished` follows that launch */
    unsigned rest;      /* submissions to go directly before the next build */
} cuk__cached;

typedef struct cuk__history {
    uint64_t hashes[CUK__REMEMBERED_HASHES];
    size_t count;
} cuk__history;

typedef struct cuk__cache {
    bool parallel;
    uint64_t clock; /* counts submissions */
    cuk_batch_counters counters;
    bool lending;                   /* the record being submitted is on such a stream */
    cuk__dependencies dependencies; /* of the record being submitted */
    cuk__cached graphs[CUK__CACHED_GRAPHS];
    cuk__history seen_steps, seen_streams, seen_pointers;
} cuk__cache;

/* Runs a record, in the current context, and sets `*sent` if it went as a graph. It may change the message though it
   succeeds, and leave another record's buffers in `record`, to be cleared. */
cuk_status cuk__cache_submit(cuk__cache *cache, cuk__record *record, const cuk__cached **sent);

cuk_status cuk__cached_launch(const cuk__cached *cached);

/* The slot that was used longest ago. */
cuk__cached *cuk__cache_oldest(cuk__cache *cache);

/* Destroys the slot's graph, and keeps its record. */
void cuk__cached_unbuild(cuk__cached *cached);

void cuk__cache_free(cuk__cache *cache);

#endif
