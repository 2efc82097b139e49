/* A block's shared memory. Each executor has one set, and lays a kernel's variables out in it as they are first used.
 */
#ifndef CUK_CPU_SHARED_H
#define CUK_CPU_SHARED_H

#include <cpu/abi.h>

/* CUDA's tensor memory accelerator asks for no stricter alignment. */
enum { CUK__SHARED_ALIGNMENT = 1024, CUK__SHARED_VARIABLES = 256 };

typedef struct cuk__placed_variable {
    const void *variable;
    char *memory;
    size_t bytes;
    struct cuk__placed_variable *next;
    bool on_heap; /* with its memory, since there was no room left */
} cuk__placed_variable;

typedef struct cuk__shared_memory {
    cuk__cpu_shared *view;
    const cuk__cpu_asan *asan;
    size_t dynamic_bytes, static_bytes, count;
    bool spoiled;
    cuk__placed_variable *placed;
    cuk__placed_variable records[CUK__SHARED_VARIABLES];
    /* The static variables, and then the dynamic memory. Pages that no kernel touches cost nothing. */
    char bytes[CUK__SHARED_ALIGNMENT + 2 * CUK__CPU_MAX_SHMEM];
} cuk__shared_memory;

/* A launch's blocks run between these two. `asan` may be null. */
void cuk__shared_begin(cuk__shared_memory *shared, cuk__cpu_shared *view, size_t dynamic_bytes,
                       const cuk__cpu_asan *asan);
void cuk__shared_end(cuk__shared_memory *shared);

/* In check mode, each block finds garbage in its shared memory, as on a GPU. */
void cuk__shared_spoil(cuk__shared_memory *shared);

#endif
