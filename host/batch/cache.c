#include "batch/cache.h"

#include "base/hash.h"

#include <stdlib.h>

enum {
    MAX_VARIANTS = 8,      /* graphs with the same steps, each for other pointers */
    KEPT_SUBMISSIONS = 64, /* a graph used this lately is not evicted: a long cycle would only ever build */
    MAX_BUILDS = 4,        /* in a row, of a graph that can never be patched, before it rests */
    REST_SUBMISSIONS = 64, /* doubled after each further build */
    MAX_REST_DOUBLINGS = 8
};

void cuk__cached_unbuild(cuk__cached *cached) {
    bool alive = (cached->graph || cached->finished) && cuk__context_alive(cached->record.context);
    if (cached->graph)
        cuk__active->graph_destroy(cached->graph, alive);
    if (cached->finished && alive)
        cuk__active->event_destroy(cached->finished);
    free(cached->order);
    cached->graph = NULL;
    cached->order = NULL;
    cached->finished = NULL;
    cached->is_built = cached->is_lent = false;
}

cuk_status cuk__cached_launch(const cuk__cached *cached) {
    return cached->graph ? cuk__active->graph_launch(cached->graph, cached->record.stream)
                         : cuk__record_run(&cached->record, cached->order, false);
}

cuk__cached *cuk__cache_oldest(cuk__cache *cache) {
    cuk__cached *oldest = cache->graphs;
    for (cuk__cached *cached = cache->graphs; cached < cache->graphs + CUK__CACHED_GRAPHS; cached++)
        oldest = cached->last_used < oldest->last_used ? cached : oldest;
    return oldest;
}

/* With no `edges`, each step follows the one before. */
static cuk_status build(cuk__graph **graph, const cuk__record *record, const uint32_t *edges) {
    CUK__TRY(cuk__active->graph_create(graph, cuk__record_count(record)));
    /* A graph follows either its stream's priority or its nodes', so once one node has a priority, all need one. */
    const cuk__step *steps = record->steps.bytes;
    bool by_node = false;
    for (size_t i = 0; i < cuk__record_count(record); i++)
        by_node |= steps[i].attributes.priority != 0;
    for (uint32_t i = 0; i < cuk__record_count(record); i++) {
        void *args[CUK__MAX_PARAMETERS];
        cuk__command command;
        cuk__record_command(record, i, &command, args);
        if (by_node && command.kind == CUK__LAUNCH && !command.as.launch.attributes.priority)
            command.as.launch.attributes.priority = record->stream_info.priority;
        const uint32_t previous = i - 1, after_count = edges ? *edges : i > 0, *after = edges ? edges + 1 : &previous;
        if (command.kind == CUK__LAUNCH && !(after_count == 1 && steps[*after].kernel))
            command.as.launch.attributes.dependent = false;
        CUK__TRY(cuk__active->graph_write(*graph, i, &command, after, after_count));
        if (edges)
            edges += 1 + *edges;
    }
    return cuk__active->graph_finish(*graph, by_node);
}

static bool patch(const cuk__cached *cached, const cuk__record *record) {
    for (size_t i = 0; i < cuk__record_count(record); i++) {
        if (cuk__record_step_equal(&cached->record, record, i))
            continue;
        void *args[CUK__MAX_PARAMETERS];
        cuk__command command;
        cuk__record_command(record, i, &command, args);
        if (cuk__record_step_stale(&cached->record, i) ||
            (cached->graph && cuk__active->graph_write(cached->graph, i, &command, NULL, 0) != CUK_OK))
            return false;
    }
    return true;
}

/* Makes the graph do what `record` says, and returns the counter of the way it did. Null if it could not. */
static uint64_t *update(cuk__cache *cache, cuk__cached *cached, const cuk__record *record) {
    if (cached->is_built) {
        bool same = cuk__buffers_equal(&cached->record.data, &record->data);
        if (same || patch(cached, record)) {
            cached->builds = cached->rest = 0;
            return same ? &cache->counters.replayed : &cache->counters.patched;
        }
        cuk__cached_unbuild(cached);
    }
    if (cached->rest > 0) {
        cached->rest--;
        return NULL;
    }
    if (cached->builds < MAX_BUILDS + MAX_REST_DOUBLINGS)
        cached->builds++;
    if (cached->builds >= MAX_BUILDS)
        cached->rest = (unsigned)REST_SUBMISSIONS << (cached->builds - MAX_BUILDS);
    if (!cuk__active->graph_create && cache->parallel)
        cached->order = cuk__dependencies_order(&cached->dependencies, cuk__record_count(record), false);
    const uint32_t *edges = cache->parallel ? cached->dependencies.edges.bytes : NULL;
    cached->is_built = !cuk__active->graph_create || build(&cached->graph, record, edges) == CUK_OK;
    if (cached->is_built)
        return &cache->counters.rebuilt;
    if (cached->graph)
        cuk__active->graph_destroy(cached->graph, true);
    cached->graph = NULL;
    return NULL;
}

static bool same_steps(const cuk__record *a, const cuk__record *b) {
    return a->steps_hash == b->steps_hash && a->context.id == b->context.id &&
           a->stream_info.priority == b->stream_info.priority && cuk__buffers_equal(&a->steps, &b->steps);
}

/* A graph never runs beside itself, so streams that shared one would stop overlapping. */
static bool same_stream(const cuk__record *a, const cuk__record *b) {
    return a->stream_info.id == b->stream_info.id;
}

static cuk__cached *find_same_pointers(cuk__cache *cache, const cuk__record *record) {
    for (cuk__cached *cached = cache->graphs; cached < cache->graphs + CUK__CACHED_GRAPHS; cached++)
        if (cached->record.pointers_hash == record->pointers_hash && same_stream(&cached->record, record) &&
            same_steps(&cached->record, record) && cuk__buffers_equal(&cached->record.accesses, &record->accesses) &&
            cuk__dependencies_hold(&cached->dependencies))
            return cached;
    return NULL;
}

/* Says whether `hash` was seen lately, and from now on it was. */
static bool seen_before(cuk__history *history, uint64_t hash) {
    for (size_t i = 0; i < CUK__REMEMBERED_HASHES; i++)
        if (history->hashes[i] == hash)
            return true;
    history->hashes[history->count++ % CUK__REMEMBERED_HASHES] = hash;
    return false;
}

static uint64_t hash_structure(const cuk__record *record, const cuk__buffer *edges) {
    uint64_t hash = record->steps_hash;
    for (size_t i = 0; i < edges->size / sizeof(uint32_t); i++)
        hash = cuk__hash(hash, ((const uint32_t *)edges->bytes)[i]);
    return hash;
}

/* A graph whose work another can take over, with patching. */
static cuk__cached *find_spare_variant(cuk__cache *cache) {
    for (cuk__cached *cached = cache->graphs; cached < cache->graphs + CUK__CACHED_GRAPHS; cached++)
        for (const cuk__cached *other = cache->graphs; other < cached; other++)
            if (same_steps(&cached->record, &other->record) && same_stream(&cached->record, &other->record) &&
                cuk__buffers_equal(&cached->dependencies.edges, &other->dependencies.edges))
                return cached;
    return NULL;
}

static bool has_finished(const cuk__cached *lent) {
    bool done = false;
    cuk__command query = {.kind = CUK__QUERY_EVENT, .as.query = {lent->finished, &done}};
    return cuk__send_relaxed(cuk__active->send, &query) == CUK_OK && done;
}

static void mark_lent(cuk__cached *cached) {
    cached->is_lent =
        (cached->finished || cuk__active->event_create(&cached->finished) == CUK_OK) &&
        CUK__SEND(CUK__RECORD_EVENT, .stream = cached->record.stream, .as.event = cached->finished) == CUK_OK;
}

/* A graph is built for what comes a second time: first for the steps on a stream, then for each set of pointers, so
   that swapped buffers need no patching. Streams that come only once share one graph, whenever it is not running. Until
   then the nearest one is patched. */
static cuk__cached *find_or_make_room(cuk__cache *cache, const cuk__record *record) {
    cuk__cached *variant = NULL, *lent = NULL;
    size_t variants = 0;
    for (cuk__cached *cached = cache->graphs; cached < cache->graphs + CUK__CACHED_GRAPHS; cached++) {
        if (!same_steps(&cached->record, record) ||
            !cuk__buffers_equal(&cached->dependencies.edges, &cache->dependencies.edges))
            continue;
        if (!same_stream(&cached->record, record)) {
            lent = cached->is_lent ? cached : lent;
            continue;
        }
        if (cached->record.pointers_hash == record->pointers_hash)
            return cached;
        if (variants++ == 0 || cached->last_used > variant->last_used)
            variant = cached;
    }
    uint64_t structure = hash_structure(record, &cache->dependencies.edges);
    uint64_t on_stream = cuk__hash(structure, record->stream_info.id + 1);
    bool steps_recur = seen_before(&cache->seen_steps, structure);
    bool stream_recurs = seen_before(&cache->seen_streams, on_stream);
    bool pointers_recur = seen_before(&cache->seen_pointers, cuk__hash(on_stream, record->pointers_hash));
    cache->lending = !variant && !stream_recurs;
    if (cache->lending && lent)
        return has_finished(lent) ? lent : NULL;
    if (!(variant ? pointers_recur && variants < MAX_VARIANTS : steps_recur))
        return variant;
    cuk__cached *oldest = cuk__cache_oldest(cache);
    bool is_idle = oldest->last_used == 0 || cache->clock - oldest->last_used > KEPT_SUBMISSIONS;
    cuk__cached *evicted = is_idle ? oldest : variant ? NULL : find_spare_variant(cache);
    if (!evicted)
        return variant;
    cuk__cached_unbuild(evicted);
    evicted->builds = evicted->rest = 0;
    return evicted;
}

/* The slot that `record` is to take, with its dependencies. Null if it is to go directly. */
static cuk__cached *choose(cuk__cache *cache, const cuk__record *record) {
    cuk__cached *cached = find_same_pointers(cache, record);
    if (cached)
        return cached;
    if (cache->parallel && !cuk__dependencies_find(&cache->dependencies, record))
        return NULL;
    cached = find_or_make_room(cache, record);
    if (cached) {
        cuk__dependencies old = cached->dependencies;
        cached->dependencies = cache->dependencies;
        cache->dependencies = old;
    }
    return cached;
}

cuk_status cuk__cache_submit(cuk__cache *cache, cuk__record *record, const cuk__cached **sent) {
    bool captured = false;
    CUK__TRY(cuk__active->stream_is_captured(record->stream, &captured));
    cache->clock++;
    cache->lending = false;
    cuk__cached *cached = captured ? NULL : choose(cache, record);
    if (!cached) {
        cache->counters.direct++;
        return cuk__record_run(record, NULL, false);
    }

    uint64_t *counter = update(cache, cached, record);
    cuk__record spare = cached->record;
    spare.context = record->context;
    spare.stream = record->stream;
    cached->record = *record;
    cached->last_used = cache->clock;
    cached->is_lent = false;
    *record = spare;

    if (counter) {
        cuk_status status = cuk__cached_launch(cached);
        /* A GPU that refuses a graph has run none of it. */
        if (status == CUK_OK || status == CUK_ERROR_CONTEXT_LOST || !cached->graph) {
            ++*counter;
            *sent = cached;
            if (status == CUK_OK && cache->lending)
                mark_lent(cached);
            return status;
        }
    }
    cache->counters.direct++;
    return cuk__record_run(&cached->record, NULL, false);
}

void cuk__cache_free(cuk__cache *cache) {
    for (cuk__cached *cached = cache->graphs; cached < cache->graphs + CUK__CACHED_GRAPHS; cached++) {
        cuk__cached_unbuild(cached);
        cuk__record_free(&cached->record);
        cuk__dependencies_free(&cached->dependencies);
    }
    cuk__dependencies_free(&cache->dependencies);
}
