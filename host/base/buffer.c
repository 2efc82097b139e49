#include "base/buffer.h"

#include "os/os.h"

#include <string.h>

bool cuk__buffer_grow(cuk__buffer *buffer, size_t more) {
    size_t capacity = 2 * (buffer->size + more);
    void *bytes = cuk__aligned_alloc(capacity);
    if (!bytes)
        return false;
    if (buffer->size)
        memcpy(bytes, buffer->bytes, buffer->size);
    cuk__aligned_free(buffer->bytes);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

bool cuk__buffers_equal(const cuk__buffer *a, const cuk__buffer *b) {
    return a->size == b->size && (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0);
}

void cuk__buffer_free(cuk__buffer *buffer) {
    cuk__aligned_free(buffer->bytes);
    *buffer = (cuk__buffer){0};
}
