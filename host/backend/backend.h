/* All that the core knows of a back end. The core has validated every argument; a function that fails sets the message.
 */
#ifndef CUK_BACKEND_H
#define CUK_BACKEND_H

#include <cudakernels/detail/rows.h>
#include <cudakernels/runtime.h>

/* Where work runs. An id is never used again, so what is cached under it dies with a device reset. */
typedef struct cuk__context {
    uint64_t id;
    void *handle;
} cuk__context;

/* A kernel, made ready in one context. */
typedef struct cuk__loaded {
    const cuk__row *row;
    struct cuk__kernel *owner;
    const cuk__layout *layouts;
    cuk__context context;
    const void *function; /* the back end's handle */
    cuk_resources resources;
    cuk_dim3 required_cluster; /* from __cluster_dims__, else zero */
    unsigned multiprocessors;
    bool can_cooperate, can_cluster;
    uint64_t occupancy_memo; /* the core's */
    struct cuk__loaded *next;
} cuk__loaded;

/* It has no padding, so that memcmp compares two. */
typedef struct cuk__shape {
    cuk_dim3 grid, block;
    unsigned shmem;
} cuk__shape;

/* Likewise. */
typedef struct cuk__attributes {
    cuk_dim3 cluster; /* zero for none */
    int priority;
    unsigned cooperative, dependent;
} cuk__attributes;

typedef struct cuk__launch {
    cuk__loaded *kernel;
    cuk__shape shape;
    cuk__attributes attributes;
    void **args;
} cuk__launch;

/* A copy, or with a null `from` a fill. Nothing in it is zero by default, and it is never empty. */
typedef struct cuk__transfer {
    void *to;
    const void *from;
    size_t width, height, depth;
    size_t to_pitch, from_pitch, to_slice_height, from_slice_height;
    size_t byte;
} cuk__transfer;

/* A graph's node: a launch if `launch.kernel` is set, else a transfer. A fill here has a depth of 1. */
typedef struct cuk__work {
    cuk__launch launch;
    cuk__transfer transfer;
} cuk__work;

typedef enum cuk__memory_kind {
    CUK__PAGEABLE, /* not memory that the back end knows */
    CUK__DEVICE,
    CUK__PINNED,
    CUK__MANAGED,
    CUK__STREAM_ORDERED,
    CUK__VARIABLE
} cuk__memory_kind;

/* The allocation that holds an address. */
typedef struct cuk__location {
    cuk__memory_kind kind;
    uint64_t serial; /* differs between two allocations that had one address */
    char *start;
    size_t bytes;    /* 0 if the back end cannot tell */
    bool unanswered; /* the query failed, so CUK__PAGEABLE is only a guess */
} cuk__location;

typedef struct cuk__graph cuk__graph;

/* The second is CUDA's and HIP's number. A swap that fails gives the first. */
enum { CUK__NO_CAPTURE_MODE = -1, CUK__RELAXED_CAPTURE = 2 };

typedef struct cuk__backend {
    const char *name;
    bool is_gpu;
    cuk_status (*start)(void);
    void (*after_fork)(void); /* in the child; null if the back end does not survive a fork */

    cuk_status (*device_count)(int *count);
    cuk_status (*device_select)(int device);
    cuk_status (*device_current)(int *device);
    cuk_status (*device_describe)(int device, cuk_device_info *info);
    cuk_status (*device_memory)(size_t *free_bytes, size_t *total_bytes);
    cuk_status (*synchronize)(void);
    cuk_status (*context_current)(cuk__context *context);
    bool (*context_alive)(cuk__context context);
    cuk_status (*context_select)(cuk__context context);

    /* Fills in from `function` to `can_cluster`. */
    cuk_status (*load)(const cuk__code *code, cuk__loaded *kernel);
    cuk_status (*occupancy)(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks);
    cuk_status (*launch)(const cuk__launch *launch, cuk_stream stream);
    cuk_status (*variable_address)(const cuk__row *row, const cuk__code *code, void **address);

    /* `stream` matters to CUK__STREAM_ORDERED alone. The core words CUK_ERROR_OUT_OF_MEMORY. */
    cuk_status (*allocate)(void **pointer, size_t bytes, cuk__memory_kind kind, cuk_stream stream);
    cuk_status (*release)(void *pointer);
    cuk_status (*release_async)(void *pointer, cuk_stream stream);
    cuk__location (*locate)(const void *pointer);
    cuk_status (*transfer)(const cuk__transfer *transfer, cuk_stream stream, bool wait);

    cuk_status (*stream_create)(cuk_stream *stream, bool non_blocking, int priority);
    cuk_status (*stream_destroy)(cuk_stream stream);
    cuk_status (*stream_synchronize)(cuk_stream stream);
    cuk_status (*stream_query)(cuk_stream stream, bool *done);
    cuk_status (*stream_wait)(cuk_stream stream, cuk_event event);
    cuk_status (*stream_callback)(cuk_stream stream, void (*callback)(void *), void *user);
    cuk_status (*stream_is_captured)(cuk_stream stream, bool *captured);
    /* Sets this thread's capture mode, and returns the one before. Null if there is no stream capture. */
    int (*swap_capture_mode)(int mode);

    cuk_status (*event_create)(cuk_event *event);
    cuk_status (*event_destroy)(cuk_event event);
    cuk_status (*event_record)(cuk_event event, cuk_stream stream);
    cuk_status (*event_synchronize)(cuk_event event);
    cuk_status (*event_query)(cuk_event event, bool *done);
    cuk_status (*event_elapsed)(cuk_event start, cuk_event end, float *milliseconds);

    /* Nodes are numbered as they are added, and follow earlier nodes only. Arguments are copied. */
    cuk_status (*graph_create)(cuk__graph **graph, size_t nodes);
    cuk_status (*graph_add)(cuk__graph *graph, const cuk__work *work, const uint32_t *after, size_t after_count);
    cuk_status (*graph_finish)(cuk__graph *graph);
    /* The work has the node's kernel and attributes, or is the same kind of transfer. */
    cuk_status (*graph_patch)(cuk__graph *graph, size_t node, const cuk__work *work);
    cuk_status (*graph_launch)(cuk__graph *graph, cuk_stream stream);
    void (*graph_destroy)(cuk__graph *graph, bool context_alive);
} cuk__backend;

/* The null stream, cudaStreamLegacy and cudaStreamPerThread. */
static inline bool cuk__is_built_in(cuk_stream stream) {
    return (uintptr_t)stream <= 2;
}

/* For a back end's release functions: refuses to free `pointer` unless it is the start of `location`. */
cuk_status cuk__check_release(const void *pointer, cuk__location location, bool async);

/* The back ends in this build, the preferred one first, ending with null. */
extern const cuk__backend *const cuk__backends[];

#endif
