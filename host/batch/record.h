/* Recorded work, laid out so that memcmp compares two records: the steps hold what a graph is built round, and the data
   what can be patched in one. */
#ifndef CUK_RECORD_H
#define CUK_RECORD_H

#include "base/buffer.h"
#include "runtime/start.h"

enum { CUK__MAX_STEPS = 4096, CUK__MAX_RECORD_BYTES = 4 << 20 };

/* It has no padding. */
typedef struct cuk__step {
    cuk__loaded *kernel; /* null for a transfer */
    cuk__attributes attributes;
    uint64_t form; /* a hash of what cannot be patched in a transfer */
    size_t offset; /* of its data: a shape and the arguments, or a transfer */
} cuk__step;

/* A pointer that a step is given. */
typedef struct cuk__access {
    const void *pointer;
    uint32_t step, writes;
} cuk__access;

typedef struct cuk__record {
    cuk__context context;
    cuk_stream stream;
    cuk__stream_info stream_info;
    cuk__buffer steps, data, accesses;
    uint64_t steps_hash, pointers_hash;
} cuk__record;

static inline size_t cuk__record_count(const cuk__record *record) {
    return record->steps.size / sizeof(cuk__step);
}

static inline bool cuk__record_is_full(const cuk__record *record) {
    return record->steps.size >= CUK__MAX_STEPS * sizeof(cuk__step) || record->data.size >= CUK__MAX_RECORD_BYTES;
}

/* False, with the record as it was, if there is no room. */
bool cuk__record_launch(cuk__record *record, const cuk__launch *launch);
bool cuk__record_transfer(cuk__record *record, const cuk__transfer *transfer, cuk__location to, cuk__location from);

/* A step, as a back end takes it. `args` has room for CUK__MAX_PARAMETERS. */
void cuk__record_command(const cuk__record *record, size_t index, cuk__command *command, void **args);

/* Sends the steps, in `order` unless that is null. As with no batch, a step that fails does not stop the next. */
cuk_status cuk__record_run(const cuk__record *record, const uint32_t *order, bool checking);

/* Whether two records that have the same steps give this one the same data. */
bool cuk__record_step_equal(const cuk__record *a, const cuk__record *b, size_t index);

/* Whether the step is a transfer, and one of its allocations has been freed since it was recorded. */
bool cuk__record_step_stale(const cuk__record *record, size_t index);

/* Keeps the memory, the context and the stream. */
void cuk__record_clear(cuk__record *record);
void cuk__record_free(cuk__record *record);

#endif
