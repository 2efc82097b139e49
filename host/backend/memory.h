/* Allocations, copies and fills, as every back end sees them. */
#ifndef CUK_BACKEND_MEMORY_H
#define CUK_BACKEND_MEMORY_H

#include "base/sizes.h"

#include <cudakernels/memory.h>

typedef enum cuk__memory_kind {
    CUK__PAGEABLE = CUK_MEMORY_PAGEABLE, /* not memory that the back end knows */
    CUK__PINNED = CUK_MEMORY_PINNED,
    CUK__DEVICE = CUK_MEMORY_DEVICE,
    CUK__MANAGED = CUK_MEMORY_MANAGED,
    CUK__STREAM_ORDERED, /* to a caller, this and the next are device memory */
    CUK__VARIABLE,
    CUK__FREED /* by the caller, and held back by check mode */
} cuk__memory_kind;

/* The allocation that holds an address. */
typedef struct cuk__location {
    cuk__memory_kind kind;
    uint64_t serial; /* differs between two allocations that had one address */
    char *start;
    size_t bytes; /* 0 if the back end cannot tell */
    int error;    /* the back end's own code, if the query failed. CUK__PAGEABLE is then only a guess */
    int device;
} cuk__location;

/* Refuses to free `pointer` unless it is the start of `location`. */
cuk_status cuk__check_release(const void *pointer, cuk__location location, bool async);

/* The refusals of cuk_pin, of cuk_unpin, and of cuk_free for what cuk_pin pinned, in the same words everywhere. */
cuk_status cuk__fail_pin(const void *pointer, size_t bytes);
cuk_status cuk__fail_unpin(const void *pointer);
cuk_status cuk__fail_free_pinned(const void *pointer);

/* A copy, or with a null `from` a fill. Nothing in it is zero by default, and it is never empty. */
typedef struct cuk__transfer {
    void *to;
    const void *from;
    size_t width, height, depth;
    size_t to_pitch, from_pitch, to_slice_height, from_slice_height;
    size_t byte;
} cuk__transfer;

/* From the first byte of one end of a transfer to just past its last. */
static inline size_t cuk__span(const cuk__transfer *transfer, size_t pitch, size_t slice_height) {
    size_t rows_before_last = cuk__plus(cuk__times(transfer->depth - 1, slice_height), transfer->height - 1);
    return cuk__plus(cuk__times(rows_before_last, pitch), transfer->width);
}

static inline size_t cuk__to_span(const cuk__transfer *transfer) {
    return cuk__span(transfer, transfer->to_pitch, transfer->to_slice_height);
}

static inline size_t cuk__from_span(const cuk__transfer *transfer) {
    return cuk__span(transfer, transfer->from_pitch, transfer->from_slice_height);
}

/* A copy of `bytes` in a row, or with a null `from` a fill. */
static inline cuk__transfer cuk__linear(void *to, const void *from, int byte, size_t bytes) {
    return (cuk__transfer){to, from, bytes, 1, 1, bytes, bytes, 1, 1, (unsigned char)byte};
}

static inline bool cuk__is_linear(const cuk__transfer *transfer) {
    return transfer->height == 1 && transfer->depth == 1;
}

/* A copy that involves pageable memory, or stays on the host, is done with it when it returns. A graph would not be. */
static inline bool cuk__is_host_copy(cuk__memory_kind to, cuk__memory_kind from) {
    return to == CUK__PAGEABLE || from == CUK__PAGEABLE || (to == CUK__PINNED && from == CUK__PINNED);
}

/* Whether `bytes` from `pointer`, which is inside `location`, stay inside it, as far as the back end can tell. */
static inline bool cuk__fits(cuk__location location, const void *pointer, size_t bytes) {
    return !location.bytes || bytes <= location.bytes - ((uintptr_t)pointer - (uintptr_t)location.start);
}

#endif
