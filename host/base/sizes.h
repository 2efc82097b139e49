/* Arithmetic on sizes that saturates: SIZE_MAX stands for any overflow, and stays. */
#ifndef CUK_SIZES_H
#define CUK_SIZES_H

#include <stddef.h>
#include <stdint.h>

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

#endif
