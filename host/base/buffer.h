/* Bytes that grow, aligned for any kernel argument. All zero is an empty one. */
#ifndef CUK_BUFFER_H
#define CUK_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct cuk__buffer {
    void *bytes;
    size_t size, capacity;
} cuk__buffer;

bool cuk__buffer_grow(cuk__buffer *buffer, size_t more);

/* Makes room for `more` bytes past the size. False if there is no memory. */
static inline bool cuk__buffer_reserve(cuk__buffer *buffer, size_t more) {
    return more <= buffer->capacity - buffer->size || cuk__buffer_grow(buffer, more);
}

/* Takes `more` bytes of the room reserved. */
static inline void *cuk__buffer_take(cuk__buffer *buffer, size_t more) {
    buffer->size += more;
    return (char *)buffer->bytes + buffer->size - more;
}

bool cuk__buffers_equal(const cuk__buffer *a, const cuk__buffer *b);
void cuk__buffer_free(cuk__buffer *buffer);

#endif
