/* A command is anything that puts work on a device, waits for work, or could disturb work that is still to come. */
#ifndef CUK_COMMAND_H
#define CUK_COMMAND_H

#include "backend/launch.h"
#include "backend/memory.h"

#include <cudakernels/runtime.h>

/* Each names the member of `as` that it uses. */
typedef enum cuk__command_kind {
    CUK__LAUNCH,             /* launch */
    CUK__TRANSFER,           /* transfer */
    CUK__ALLOCATE,           /* allocation. The sender words CUK_ERROR_OUT_OF_MEMORY */
    CUK__FREE,               /* pointer */
    CUK__FREE_ASYNC,         /* pointer */
    CUK__PIN,                /* span */
    CUK__UNPIN,              /* pointer */
    CUK__PREFETCH,           /* span */
    CUK__CALLBACK,           /* callback */
    CUK__RECORD_EVENT,       /* event */
    CUK__WAIT_FOR_EVENT,     /* event */
    CUK__DESTROY_STREAM,     /* none */
    CUK__SELECT_DEVICE,      /* device */
    CUK__FLUSH,              /* none: only sends what this thread has recorded */
    CUK__COLLECT,            /* none: likewise, and reports the failures of that work */
    CUK__SYNCHRONIZE_DEVICE, /* pointer: if that is device memory, its device, and else the current one */
    CUK__SYNCHRONIZE_STREAM, /* none */
    CUK__SYNCHRONIZE_EVENT,  /* event */
    CUK__QUERY_STREAM,       /* query */
    CUK__QUERY_EVENT,        /* query */
    CUK__TIME_EVENTS,        /* timing */
    CUK__COMMAND_KINDS
} cuk__command_kind;

typedef struct cuk__command {
    cuk__command_kind kind;
    bool blocks; /* of a transfer: wait for the stream afterwards */
    cuk_stream stream;
    const char *function; /* of a transfer: the public function, for messages */
    union {
        cuk__launch launch;
        cuk__transfer transfer;
        struct {
            void **pointer;
            size_t bytes;
            cuk__memory_kind kind;
            const void *caller; /* where the public function returns to */
        } allocation;
        struct {
            void *pointer;
            size_t bytes;
            int device; /* of a prefetch */
        } span;
        void *pointer;
        struct {
            void (*function)(void *user);
            void *user;
        } callback;
        cuk_event event;
        int device;
        struct {
            cuk_event event;
            bool *done;
        } query;
        struct {
            cuk_event start, end;
            float *milliseconds;
        } timing;
    } as;
} cuk__command;

#endif
