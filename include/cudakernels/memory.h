/* Memory. Allocations are aligned to 256 bytes and hold garbage. Zero bytes give a null pointer, and so does a failure.
   A copy finds its own direction, and its two ends must not overlap. Copying or filling zero bytes succeeds. */
#ifndef CUDAKERNELS_MEMORY_H
#define CUDAKERNELS_MEMORY_H

#include <cudakernels/stream.h>

/* Memory on the current device. */
CUK__API cuk_status cuk_malloc(void **pointer, size_t bytes);

/* Page-locked host memory, which copies can overlap with and kernels can reach. */
CUK__API cuk_status cuk_malloc_pinned(void **pointer, size_t bytes);

/* Memory that both kernels and the host can use. Wait for a kernel before you touch what it uses. Where
   cuk_device_info.concurrent_managed_access is false, wait for all kernels before you touch any managed memory. */
CUK__API cuk_status cuk_malloc_managed(void **pointer, size_t bytes);

/* Device memory for work that follows on `stream`. Does not block. */
CUK__API cuk_status cuk_malloc_async(void **pointer, size_t bytes, cuk_stream stream);

/* Device memory for `depth` slices (1 for 2-D) of `height` rows of `width` bytes. Rows start `*pitch` bytes apart. */
CUK__API cuk_status cuk_malloc_pitched(void **pointer, size_t *pitch, size_t width, size_t height, size_t depth);

/* Frees memory of any kind, cudaMalloc's too, once the device has finished with it. Null succeeds. */
CUK__API cuk_status cuk_free(void *pointer);

/* Frees cuk_malloc_async's memory after the work now on `stream`. Does not block. */
CUK__API cuk_status cuk_free_async(void *pointer, cuk_stream stream);

/* Page-locks writable host memory of your own, as cudaHostRegister does, so that copies of it can run asynchronously.
   Does not wait for the device. Zero bytes succeed, and pin nothing. Gives CUK_ERROR_INVALID if any of the bytes is
   already pinned, or is device or managed memory. */
CUK__API cuk_status cuk_pin(void *pointer, size_t bytes);

/* Waits for the current device, then undoes cuk_pin. Call it before you free the memory. Null succeeds.
   Gives CUK_ERROR_INVALID unless `pointer` is the start of a range that cuk_pin or cudaHostRegister pinned. */
CUK__API cuk_status cuk_unpin(void *pointer);

enum { CUK_HOST = -1 /* in place of a device's number */ };

/* Moves managed memory to `device`, or to CUK_HOST, in order on `stream`. Does not block. It is a hint: it does nothing
   on the CPU, without concurrent_managed_access, or during a stream capture. Zero bytes succeed.
   Gives CUK_ERROR_INVALID if there is no such device, or the bytes are not inside one managed allocation. */
CUK__API cuk_status cuk_prefetch_async(const void *pointer, size_t bytes, int device, cuk_stream stream);

typedef enum cuk_memory_kind {
    CUK_MEMORY_PAGEABLE = 0, /* ordinary host memory, and any address that is not known: null, or freed memory */
    CUK_MEMORY_PINNED = 1,
    CUK_MEMORY_DEVICE = 2, /* stream-ordered memory and variables too */
    CUK_MEMORY_MANAGED = 3
} cuk_memory_kind;

typedef struct cuk_pointer_info {
    cuk_memory_kind kind;
    int device; /* that the memory was allocated on; CUK_HOST for pageable and pinned memory */
    uint64_t reserved[4];
} cuk_pointer_info;

/* Says which kind of memory an address is inside, whoever allocated it. Does not block. An address that is not known
   is no error. */
CUK__API cuk_status cuk_pointer_describe(const void *pointer, cuk_pointer_info *info);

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
