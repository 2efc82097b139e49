/* Launching a kernel. A launch is validated at its call, and on a GPU returns before the kernel has run. */
#ifndef CUDAKERNELS_LAUNCH_H
#define CUDAKERNELS_LAUNCH_H

#include <cudakernels/stream.h>

struct cuk_kernel {
    const void *opaque;
};
/* KERNEL_x is one: an address constant, unless it comes from a DLL. */
typedef const struct cuk_kernel *cuk_kernel_id;

typedef struct cuk_dim3 {
    unsigned x, y, z;
} cuk_dim3;

/* CUK_DIM(x), CUK_DIM(x, y) or CUK_DIM(x, y, z); the rest are 1. A negative or oversized value saturates, so that the
   launch is refused where a cast would have wrapped round. */
#define CUK_DIM(...) CUK__FOURTH(__VA_ARGS__, CUK__DIM3, CUK__DIM2, CUK__DIM1, ~)(__VA_ARGS__)

/* How to launch. Zero means default in every field: start from cuk_over or a designated initialiser. */
typedef struct cuk_config {
    cuk_dim3 grid, block;
    size_t shmem; /* bytes of dynamic shared memory a block; more than 48 KiB needs no opt-in */
    cuk_stream stream;
    struct {
        size_t x, y, z;
        unsigned dimensions;
    } extent;         /* set by cuk_over, in place of a grid */
    cuk_dim3 cluster; /* blocks a thread-block cluster */
    int priority;     /* a hint, as for streams */
    bool cooperative; /* all blocks run at once, so the kernel may synchronise the grid */
    /* Programmatic dependent launch: the kernel may start before the stream's previous kernel ends. You promise that it
       calls cudaGridDependencySynchronize() before it touches memory that the previous kernel uses. Ignored for a
       kernel that has __restrict__ parameters, never makes that call, or was built for an architecture below 90. */
    bool dependent;
    uint64_t reserved[4];
} cuk_config;

/* At least n threads, or width by height (by depth). The grid is worked out at the launch, from `.block` if you set it,
   else from 256 threads or the kernel's limit if that is lower. An empty extent launches nothing, and succeeds.
   The CPU cannot see __launch_bounds__, so set `.block` for a kernel that relies on one below 256. */
CUK__API cuk_config cuk_over(size_t n, cuk_stream stream);
CUK__API cuk_config cuk_over_2d(size_t width, size_t height, cuk_stream stream);
CUK__API cuk_config cuk_over_3d(size_t width, size_t height, size_t depth, cuk_stream stream);

/* `args` holds the address of each argument, which must have exactly its parameter's type; the values are copied
   before the call returns. It may be null for a kernel with no parameters. Prefer launch_x, which the compiler checks.
 */
CUK__API cuk_status invoke_kernel(cuk_kernel_id id, cuk_dim3 grid, cuk_dim3 block, size_t shmem, cuk_stream stream,
                                  void **args);

/* invoke_kernel with everything that a cuk_config can say. */
CUK__API cuk_status cuk_launch(cuk_kernel_id id, cuk_config config, void **args);

/* What a kernel uses, and may use, on the current device. */
typedef struct cuk_resources {
    unsigned max_threads; /* in a block */
    unsigned registers;   /* a thread; 0 on the CPU */
    size_t local_bytes;   /* a thread; 0 on the CPU */
    size_t static_shmem;  /* a block; 0 on the CPU */
    size_t max_shmem;     /* the most that cuk_config.shmem may be */
    uint64_t reserved[4];
} cuk_resources;

CUK__API cuk_status cuk_kernel_resources(cuk_kernel_id id, cuk_resources *resources);

/* How many such blocks one multiprocessor holds at once. Times cuk_device_info.multiprocessors, it is the largest
   cooperative grid. */
CUK__API cuk_status cuk_kernel_occupancy(cuk_kernel_id id, unsigned threads, size_t shmem, unsigned *blocks);

#define CUK__FOURTH(a, b, c, d, ...) d
#define CUK__DIM1(x) CUK__DIM3(x, 1, 1)
#define CUK__DIM2(x, y) CUK__DIM3(x, y, 1)
#define CUK__DIM3(x, y, z) cuk__dim((int64_t)(x), (int64_t)(y), (int64_t)(z))

static inline unsigned cuk__saturate(int64_t value) {
    return value < 0 || value > UINT32_MAX ? UINT32_MAX : (unsigned)value;
}

static inline cuk_dim3 cuk__dim(int64_t x, int64_t y, int64_t z) {
    cuk_dim3 dim = {cuk__saturate(x), cuk__saturate(y), cuk__saturate(z)};
    return dim;
}

#endif
