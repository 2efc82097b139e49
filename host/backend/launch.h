/* A loaded kernel and its launch, as every back end sees them. */
#ifndef CUK_BACKEND_LAUNCH_H
#define CUK_BACKEND_LAUNCH_H

#include <cudakernels/detail/rows.h>
#include <cudakernels/detail/specialization.h>

/* Where work runs. An id is never used again, so what is cached under it dies with a device reset. */
typedef struct cuk__context {
    uint64_t id;
    void *handle;
} cuk__context;

/* A kernel or a variable, made ready in one context. */
typedef struct cuk__loaded {
    const cuk__row *row;
    struct cuk__kernel *owner;
    const cuk__layout *layouts;
    const cuk__code *code;
    struct cuk__versions *versions; /* null unless it is specialized */
    cuk__context context;
    void *address;        /* of a variable, which has no use for the rest */
    const void *function; /* the back end's handle */
    cuk_resources resources;
    cuk_dim3 required_cluster; /* from __cluster_dims__, else zero */
    unsigned multiprocessors;
    bool can_cooperate, can_cluster;
    const char *not_dependent; /* why a dependent launch of it would be unsafe, or null */
    uint64_t warned_dependent; /* the runtime's */
    uint64_t occupancy_memo;   /* the runtime's */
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

static inline bool cuk__is_kernel(const cuk__row *row) {
    return row->tag == CUK__TAG(CUK__KERNEL_ID);
}

static inline uint64_t cuk__volume(cuk_dim3 dim) {
    return (uint64_t)dim.x * dim.y * dim.z;
}

static inline bool cuk__is_set(cuk_dim3 dim) {
    return (dim.x | dim.y | dim.z) != 0;
}

#endif
