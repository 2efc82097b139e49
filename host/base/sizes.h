/* Arithmetic on sizes that saturates: SIZE_MAX stands for any overflow, and stays. */
#ifndef CUK_SIZES_H
#define CUK_SIZES_H

#include "backend/backend.h"

/* No object is larger. */
#define CUK__MAX_BYTES ((size_t)PTRDIFF_MAX)

static inline size_t cuk__plus(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

static inline size_t cuk__times(size_t a, size_t b) {
    return b && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

/* `alignment` is a power of two. */
static inline size_t cuk__round_up(size_t bytes, size_t alignment) {
    return bytes > SIZE_MAX - alignment ? SIZE_MAX : (bytes + alignment - 1) & ~(alignment - 1);
}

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

/* One slice of a 3-D fill. */
static inline cuk__transfer cuk__fill_slice(const cuk__transfer *fill, size_t z) {
    cuk__transfer slice = *fill;
    slice.to = (char *)fill->to + z * fill->to_slice_height * fill->to_pitch;
    slice.depth = 1;
    return slice;
}

static inline bool cuk__is_linear(const cuk__transfer *transfer) {
    return transfer->height == 1 && transfer->depth == 1;
}

/* Whether `bytes` from `pointer`, which is inside `location`, stay inside it, as far as the back end can tell. */
static inline bool cuk__fits(cuk__location location, const void *pointer, size_t bytes) {
    return !location.bytes || bytes <= location.bytes - ((uintptr_t)pointer - (uintptr_t)location.start);
}

#endif
