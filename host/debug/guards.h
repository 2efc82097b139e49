/* The allocations made in check mode. Each has a guard of known bytes at either end, and is held back for a while when
   it is freed, so that its address is not given out again. */
#ifndef CUK_GUARDS_H
#define CUK_GUARDS_H

#include "backend/backend.h"
#include "os/atomic.h"

/* An allocation as its user sees it. */
typedef struct cuk__guarded {
    char *start;
    size_t bytes;
    bool freed;
} cuk__guarded;

typedef struct cuk__overrun {
    bool found;
    ptrdiff_t offset; /* of the first byte written, from the allocation's start */
} cuk__overrun;

extern uint64_t cuk__guarded_count;

static inline bool cuk__has_guarded(void) {
    return cuk__load(&cuk__guarded_count) != 0;
}

cuk_status cuk__guarded_allocate(const cuk__command *command);

/* Frees any allocation, guarded or not. */
cuk_status cuk__guarded_release(void *pointer, bool async, cuk_stream stream);

/* Finds the allocation that has `pointer` inside it or inside its guards. */
bool cuk__guarded_find(const void *pointer, cuk__guarded *guarded);

/* Reads the guards on `stream`, and mends them if they were written. */
cuk_status cuk__guards_inspect(cuk__guarded guarded, cuk_stream stream, cuk__overrun *overrun);

/* Adds to the message: "at offset 100, past the end of an allocation of 100 bytes". */
void cuk__append_overrun(cuk__guarded guarded, cuk__overrun overrun);

#endif
