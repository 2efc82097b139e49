/* Memory. Allocations are aligned to 256 bytes and hold garbage. Zero bytes give a null pointer, and so does a failure.
   A copy finds its own direction, and its two ends must not overlap. Copying or filling zero bytes succeeds. */
#ifndef CUDAKERNELS_MEMORY_H
#define CUDAKERNELS_MEMORY_H

#include <cudakernels/stream.h>

/* Memory on the current device. */
CUK__API cuk_status cuk_malloc(void **pointer, size_t bytes);

/* Page-locked host memory, which copies can overlap with and kernels can reach. */
CUK__API cuk_status cuk_malloc_pinned(void **pointer, size_t bytes);

/* Memory that kernels use and, once they are done, the host too. */
CUK__API cuk_status cuk_malloc_managed(void **pointer, size_t bytes);

/* Device memory for work that follows on `stream`. Does not block. */
CUK__API cuk_status cuk_malloc_async(void **pointer, size_t bytes, cuk_stream stream);

/* Device memory for `depth` slices (1 for 2-D) of `height` rows of `width` bytes. Rows start `*pitch` bytes apart. */
CUK__API cuk_status cuk_malloc_pitched(void **pointer, size_t *pitch, size_t width, size_t height, size_t depth);

/* Frees memory of any kind, cudaMalloc's too, once the device has finished with it. Null succeeds. */
CUK__API cuk_status cuk_free(void *pointer);

/* Frees cuk_malloc_async's memory after the work now on `stream`. Does not block. */
CUK__API cuk_status cuk_free_async(void *pointer, cuk_stream stream);

/* These run on the default stream, then wait for it. */
CUK__API cuk_status cuk_memcpy(void *to, const void *from, size_t bytes);
CUK__API cuk_status cuk_memset(void *to, int byte, size_t bytes);

/* These run in order on `stream`. A copy from or to ordinary (pageable) host memory may block. */
CUK__API cuk_status cuk_memcpy_async(void *to, const void *from, size_t bytes, cuk_stream stream);
CUK__API cuk_status cuk_memset_async(void *to, int byte, size_t bytes, cuk_stream stream);

/* A 2-D or 3-D copy or fill. `to` and `from` point at its first byte, inside arrays that may be larger. */
typedef struct cuk_region {
    void *to;
    const void *from;            /* a fill ignores the `from` fields */
    size_t width, height, depth; /* bytes, rows, slices; as in a grid, a 2-D depth is 1, and 0 is refused */
    size_t to_pitch, from_pitch; /* bytes from a row to the next; 0 means `width` */
    size_t to_slice_height, from_slice_height; /* rows from a slice to the next; 0 means `height` */
    cuk_stream stream;
    bool async; /* return without waiting for the stream */
    uint64_t reserved[2];
} cuk_region;

CUK__API cuk_status cuk_memcpy_region(const cuk_region *region);
CUK__API cuk_status cuk_memset_region(const cuk_region *region, int byte);

#endif
