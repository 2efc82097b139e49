/* Handles whose memory is never returned, so that using one after its destruction is an error and not a crash. */
#ifndef CUK_HANDLES_H
#define CUK_HANDLES_H

#include <stdint.h>

typedef enum cuk__handle_kind { CUK__BATCH_HANDLE = 1, CUK__STREAM_HANDLE, CUK__EVENT_HANDLE } cuk__handle_kind;

typedef struct cuk__handle {
    uint64_t tag;
    union {
        void *object;
        uint64_t value;
        struct cuk__handle *next_retired;
    } as;
} cuk__handle;

/* Its contents are zero. Null if there is no memory. */
cuk__handle *cuk__handle_create(cuk__handle_kind kind);

/* `pointer` as a handle, or null if it is not a live one of that kind. */
cuk__handle *cuk__handle_find(void *pointer, cuk__handle_kind kind);

void cuk__handle_destroy(cuk__handle *handle);

#endif
