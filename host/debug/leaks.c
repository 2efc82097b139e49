/* The list of leaks, grouped by the call that allocated them. */
#include "base/buffer.h"
#include "debug/debug.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 24, MAX_CALLS_LISTED = 20, MAX_OUTER_CALLS_LISTED = 5 };

typedef struct total {
    size_t count, bytes;
} total;

/* The leaks of one origin and kind. Many programs allocate through one function of their own, so the call alone would
   say little. */
typedef struct group {
    cuk__origin origin;
    cuk__memory_kind kind;
    total own, of_call;
} group;

static cuk__buffer gathered; /* of groups */
static total all;

cuk__origin cuk__describe_origin(const void *caller) {
    void *frames[MAX_FRAMES];
    size_t count = cuk__backtrace(frames, MAX_FRAMES), inner = 0;
    while (inner < count && frames[inner] != caller)
        inner++;
    cuk__origin origin = {0};
    cuk__describe_call(caller, origin.call, sizeof origin.call);
    if (inner + 1 < count)
        cuk__describe_call(frames[inner + 1], origin.outer_call, sizeof origin.outer_call);
    return origin;
}

static void add(total *sum, total more) {
    sum->count += more.count;
    sum->bytes += more.bytes;
}

/* With no memory for its group, a leak is still in the total. */
void cuk__leaks_add(const cuk__origin *origin, cuk__memory_kind kind, size_t bytes) {
    total leak = {1, bytes};
    add(&all, leak);
    group *groups = gathered.bytes;
    for (size_t i = 0; i < gathered.size / sizeof *groups; i++) {
        if (groups[i].kind == kind && !memcmp(&groups[i].origin, origin, sizeof *origin)) {
            add(&groups[i].own, leak);
            return;
        }
    }
    if (cuk__buffer_reserve(&gathered, sizeof(group)))
        *(group *)cuk__buffer_take(&gathered, sizeof(group)) = (group){.origin = *origin, .kind = kind, .own = leak};
}

static int compare_calls(const group *a, const group *b) {
    return a->kind == b->kind ? strcmp(a->origin.call, b->origin.call) : (int)a->kind - (int)b->kind;
}

static int largest_first(const void *first, const void *second) {
    const group *a = first, *b = second;
    if (a->of_call.bytes != b->of_call.bytes)
        return a->of_call.bytes < b->of_call.bytes ? 1 : -1;
    int order = compare_calls(a, b);
    return order ? order : (a->own.bytes < b->own.bytes) - (a->own.bytes > b->own.bytes);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void log_groups(const group *groups, size_t count) {
    static const char *const kinds[] = {[CUK__DEVICE] = "device",
                                        [CUK__PINNED] = "pinned",
                                        [CUK__MANAGED] = "managed",
                                        [CUK__STREAM_ORDERED] = "stream-ordered"};
    size_t calls = 0, outer_calls = 0;
    for (const group *g = groups; g < groups + count; g++) {
        if (g == groups || compare_calls(g, g - 1) != 0) {
            if (calls++ == MAX_CALLS_LISTED)
                return;
            outer_calls = 0;
            cuk__log("leak: %zu bytes of %s memory in %zu allocation%s, made at: %s", g->of_call.bytes, kinds[g->kind],
                     g->of_call.count, plural(g->of_call.count), g->origin.call);
        }
        if (*g->origin.outer_call && outer_calls++ < MAX_OUTER_CALLS_LISTED)
            cuk__log("    %zu of them (%zu bytes) when called from: %s", g->own.count, g->own.bytes,
                     g->origin.outer_call);
    }
}

void cuk__leaks_log(void) {
    group *groups = gathered.bytes;
    size_t count = gathered.size / sizeof *groups;
    for (size_t i = 0; i < count; i++)
        for (size_t other = 0; other < count; other++)
            if (compare_calls(&groups[i], &groups[other]) == 0)
                add(&groups[i].of_call, groups[other].own);
    if (count) {
        qsort(groups, count, sizeof *groups, largest_first);
        log_groups(groups, count);
    }
    if (all.count)
        cuk__log("never freed: %zu bytes in %zu allocation%s", all.bytes, all.count, plural(all.count));
    cuk__buffer_free(&gathered);
}
