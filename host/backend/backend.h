/* All that the layers above know of a back end. They have validated every argument. An entry that fails sets the
   message. */
#ifndef CUK_BACKEND_H
#define CUK_BACKEND_H

#include "backend/command.h"

typedef struct cuk__graph cuk__graph;

/* What a stream's capture gave. */
typedef struct cuk__captured {
    cuk__graph *graph; /* not finished; null if nothing was captured */
    uint64_t form;     /* a hash of its size, and of what graph_update would silently leave as it was */
    bool is_unique;    /* it can neither update a graph nor be updated */
    bool runs_once;    /* it allocates or frees memory that outlives it */
    bool lacks_a_free; /* CUDA refused one, and let the capture go on */
} cuk__captured;

/* What a graph must know of its stream. */
typedef struct cuk__stream_info {
    uint64_t id; /* where the back end can, it is not used again, and differs for each thread's default stream */
    int priority;
    bool is_non_blocking;
    bool is_captured;      /* then nothing else is known */
    bool in_other_context; /* than the current one */
} cuk__stream_info;

/* The second is CUDA's and HIP's number. A swap that fails gives the first. */
enum { CUK__NO_CAPTURE_MODE = -1, CUK__RELAXED_CAPTURE = 2 };

/* What makes one version of a kernel. Values are compared by their bits, so 0.0 is not -0.0, and a NaN is itself. */
typedef struct cuk__constants {
    unsigned register_limit, count;       /* the limit may be 0, for none */
    uint64_t values[CUK__MAX_PARAMETERS]; /* the bits of each fixed parameter, in the kernel's order */
} cuk__constants;

typedef struct cuk__backend {
    const char *name;
    bool is_gpu;
    cuk_status (*start)(int *device_count);
    void (*after_fork)(void); /* in the child; null if the back end does not survive a fork */

    cuk_status (*send)(const cuk__command *command);

    cuk_status (*device_current)(int *device);
    cuk_status (*device_describe)(int device, cuk_device_info *info);
    cuk_status (*device_memory)(size_t *free_bytes, size_t *total_bytes);
    cuk_status (*context_current)(cuk__context *context);
    bool (*context_alive)(cuk__context context);        /* null if they never end */
    cuk_status (*context_select)(cuk__context context); /* null if there is only one */

    /* Fills in a variable's `address`, or a kernel's fields from `function` to `not_dependent`. It comes after
       `context_current`: a shared table's own copy of the GPU's runtime follows the current context. */
    cuk_status (*load)(cuk__loaded *loaded);
    cuk_status (*occupancy)(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks);
    /* Launches with no attributes, if the kernel's context is current. False, with nothing sent and no message, if that
       is not so or the launch fails. Null if it would be no quicker than `send`. */
    bool (*launch_plain)(const cuk__loaded *kernel, const cuk__shape *shape, cuk_stream stream, void **args);

    /* Compiles and loads a version of `built`, and fills in its `function`, `resources` and `required_cluster`. The
       code stays until its context ends. Null if the back end cannot. */
    cuk_status (*specialize)(const cuk__loaded *built, const cuk__constants *constants, cuk__loaded *version);

    cuk__location (*locate)(const void *pointer);
    /* Sets the message for a location's `error`. Null if no query can fail. */
    cuk_status (*fail)(int error, const char *doing);

    cuk_status (*stream_create)(cuk_stream *stream, bool non_blocking, int priority);
    cuk_status (*stream_is_captured)(cuk_stream stream, bool *captured);
    /* Of a stream that is not being captured. Null if the back end knows only its handle. */
    cuk_status (*stream_describe)(cuk_stream stream, cuk__stream_info *info);
    /* Sets this thread's capture mode, unless given CUK__NO_CAPTURE_MODE, and returns the one before. Null if there is
       no stream capture. */
    int (*swap_capture_mode)(int mode);

    cuk_status (*event_create)(cuk_event *event);
    cuk_status (*event_destroy)(cuk_event event);

    /* These are null if the back end has no graphs. Nodes are numbered as they are added, and follow earlier nodes
       only. Each is a launch, a copy, or a fill of depth 1. Arguments are copied. A dependent launch follows just one
       launch. */
    cuk_status (*graph_create)(cuk__graph **graph, size_t nodes);
    /* Adds the next node. In a finished graph it patches one, which has this kernel and attributes, or is the same kind
     * of transfer. */
    cuk_status (*graph_write)(cuk__graph *graph, size_t node, const cuk__command *command, const uint32_t *after,
                              size_t after_count);
    /* With `has_priorities` the graph follows its nodes' priorities, and else its stream's. */
    cuk_status (*graph_finish)(cuk__graph *graph, bool has_priorities);
    cuk_status (*graph_launch)(cuk__graph *graph, cuk_stream stream);
    void (*graph_destroy)(cuk__graph *graph, bool context_alive);

    /* Graphs from a stream's capture. These are null if the back end has none. A thread has one capture at a time, and
       its allocations, frees and waits ruin that capture. */
    cuk_status (*capture_begin)(cuk_stream stream);
    /* The same for a stream and those that have been forked from it. 0 if it has no capture, or a ruined one. */
    uint64_t (*capture_id)(cuk_stream stream);
    /* `known` of its nodes are known to need no inspection. Fails, with the cause and the remedy, if the capture was
       ruined or its graph would not do what the calls would have done. */
    cuk_status (*capture_end)(cuk_stream stream, size_t known, cuk__captured *captured);
    /* Makes a finished graph do what a captured one of the same form does. False, with nothing changed, if it cannot.
     */
    bool (*graph_update)(cuk__graph *graph, const cuk__graph *captured);
} cuk__backend;

/* The null stream, cudaStreamLegacy and cudaStreamPerThread. */
static inline bool cuk__is_built_in(cuk_stream stream) {
    return (uintptr_t)stream <= 2;
}

/* The null stream and cudaStreamLegacy. */
static inline bool cuk__is_legacy(cuk_stream stream) {
    return (uintptr_t)stream <= 1;
}

#endif
