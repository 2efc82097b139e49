/* Memory. New memory is aligned to 256 bytes, and is not initialized. Allocating 0 bytes gives a null pointer. A failed
   allocation also gives a null pointer, usually with CUK_ERROR_OUT_OF_MEMORY. A copy infers its direction, like
   cudaMemcpyDefault. Its source and destination must not overlap. A copy or memset of 0 bytes succeeds. */
#ifndef CUDAKERNELS_MEMORY_H
#define CUDAKERNELS_MEMORY_H

#include <cudakernels/stream.h>

/* Allocates memory on the current device. */
CUK__API cuk_status cuk_malloc(void **pointer, size_t bytes);

/* Allocates pinned (page-locked) host memory. Copies of it can be asynchronous, and kernels can access it. */
CUK__API cuk_status cuk_malloc_pinned(void **pointer, size_t bytes);

/* Allocates managed (unified) memory. Before the host accesses it, wait for the kernels that use it. Where
   cuk_device_info.concurrent_managed_access is false, wait for all kernels before you access any managed memory. */
CUK__API cuk_status cuk_malloc_managed(void **pointer, size_t bytes);

/* Allocates stream-ordered device memory, for later work on `stream`. Does not block. */
CUK__API cuk_status cuk_malloc_async(void **pointer, size_t bytes, cuk_stream stream);

/* Allocates device memory for `depth` slices (1 for 2-D) of `height` rows of `width` bytes. Rows start `*pitch` bytes
   apart. A depth of 0 gives CUK_ERROR_INVALID. */
CUK__API cuk_status cuk_malloc_pitched(void **pointer, size_t *pitch, size_t width, size_t height, size_t depth);

/* Frees memory of any kind, including memory from cudaMalloc. Blocks until the device has finished with it. A null
   pointer is ignored. Gives CUK_ERROR_INVALID unless `pointer` is the start of an allocation. */
CUK__API cuk_status cuk_free(void *pointer);

/* Frees memory from cuk_malloc_async, after the work that is now on `stream`. Does not block. A null pointer is
   ignored. Pinned or managed memory gives CUK_ERROR_INVALID. */
CUK__API cuk_status cuk_free_async(void *pointer, cuk_stream stream);

/* Pins (page-locks) your own writable host memory, like cudaHostRegister, so that copies of it can be asynchronous.
   Does not block. Pinning 0 bytes does nothing. Gives CUK_ERROR_INVALID if any of the bytes is already pinned, or is
   device or managed memory. */
CUK__API cuk_status cuk_pin(void *pointer, size_t bytes);

/* Undoes cuk_pin. Call it before you free the memory. Blocks until the current device is idle. Ignores a null pointer.
   Gives CUK_ERROR_INVALID unless `pointer` is the start of a range that cuk_pin or cudaHostRegister pinned. */
CUK__API cuk_status cuk_unpin(void *pointer);

enum { CUK_HOST = -1 /* the host, instead of a device number */ };

/* Moves managed memory to `device`, or to CUK_HOST, in order on `stream`. Does not block. It is a hint: it does nothing
   on the CPU, without concurrent_managed_access, or during a stream capture. A size of 0 succeeds.
   Gives CUK_ERROR_INVALID if there is no such device, or the bytes are not inside one managed allocation. */
CUK__API cuk_status cuk_prefetch_async(const void *pointer, size_t bytes, int device, cuk_stream stream);

typedef enum cuk_memory_kind {
    CUK_MEMORY_PAGEABLE = 0, /* ordinary host memory, or an unknown address such as null or freed memory */
    CUK_MEMORY_PINNED = 1,
    CUK_MEMORY_DEVICE = 2, /* includes stream-ordered memory and variables */
    CUK_MEMORY_MANAGED = 3
} cuk_memory_kind;

typedef struct cuk_pointer_info {
    cuk_memory_kind kind;
    int device; /* where the memory was allocated; CUK_HOST for pageable and pinned memory */
    uint64_t reserved[4];
} cuk_pointer_info;

/* Gets the kind of memory that an address points into, like cudaPointerGetAttributes. Does not block. An unknown
   address is not an error. */
CUK__API cuk_status cuk_pointer_describe(const void *pointer, cuk_pointer_info *info);

/* Copy or set memory on the default stream. They block until that stream is idle. */
CUK__API cuk_status cuk_memcpy(void *to, const void *from, size_t bytes);
CUK__API cuk_status cuk_memset(void *to, int byte, size_t bytes);

/* Copy or set memory in order on `stream`. A copy from or to ordinary (pageable) host memory may block. */
CUK__API cuk_status cuk_memcpy_async(void *to, const void *from, size_t bytes, cuk_stream stream);
CUK__API cuk_status cuk_memset_async(void *to, int byte, size_t bytes, cuk_stream stream);

/* A 2-D or 3-D copy or memset. `to` and `from` point at its first byte, inside arrays that may be larger. */
typedef struct cuk_region {
    void *to;
    const void *from;                          /* a memset ignores the `from` fields */
    size_t width, height, depth;               /* bytes, rows, slices; for 2-D the depth must be 1, not 0 */
    size_t to_pitch, from_pitch;               /* bytes from one row to the next; 0 means `width` */
    size_t to_slice_height, from_slice_height; /* rows from one slice to the next; 0 means `height` */
    cuk_stream stream;
    bool async; /* return without waiting for the stream */
    uint64_t reserved[2];
} cuk_region;

/* Like cudaMemcpy3D and cudaMemset3D. They block until the stream is idle, unless `async` is set. They give
   CUK_ERROR_INVALID for a depth of 0, a pitch below the width, or a slice height below the height. */
CUK__API cuk_status cuk_memcpy_region(const cuk_region *region);
CUK__API cuk_status cuk_memset_region(const cuk_region *region, int byte);

#endif
