/* What a kernel's CPU build and the engine in host/backend/cpu know of each other. They meet only through these
   structs, so a table names no symbol of the engine. C and C++. */
#ifndef CUK_CPU_ABI_H
#define CUK_CPU_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CUK__CPU_WARP = 32, CUK__CPU_MAX_THREADS = 1024, CUK__CPU_MAX_SHMEM = 227 * 1024 };

/* The plain loop takes only threads whose global index along x is below this, so that it fits an int. */
enum { CUK__CPU_LOOP_LIMIT = INT32_MAX - CUK__CPU_MAX_THREADS };

/* Why a thread stops running. Every kind from CUK__CPU_STEP on concerns its warp alone. */
typedef enum cuk__cpu_wait_kind {
    CUK__CPU_EXIT = 1,
    CUK__CPU_BARRIER, /* its mask is the number of warps that take part, a power of two; 0 for the whole block */
    CUK__CPU_COUNTING_BARRIER,
    CUK__CPU_GRID_BARRIER,
    CUK__CPU_STEP, /* in lockstep, before an access to memory that threads share, and after a turn of a loop */
    CUK__CPU_ACTIVE,
    CUK__CPU_SYNCWARP,
    CUK__CPU_SHUFFLE,
    CUK__CPU_VOTE,
    CUK__CPU_MATCH,
    CUK__CPU_REDUCE
} cuk__cpu_wait_kind;

/* A wait in one word, which is usually a constant. It is never 0. */
#define CUK__CPU_KEY(kind, line, mask) ((uint64_t)(mask) << 32 | (uint64_t)((uint32_t)(line) << 8) | (uint64_t)(kind))

/* Where a fiber goes on. The system's fibers keep their handle in `stack`. */
typedef struct cuk__cpu_context {
    void *stack, *frame;
    void (*code)(struct cuk__cpu_context *self);
} cuk__cpu_context;

/* Where a thread stands in its block. */
typedef struct cuk__cpu_place {
    unsigned x, y, z, rank;
} cuk__cpu_place;

typedef struct cuk__cpu_thread {
    cuk__cpu_context context;
    struct cuk__cpu_thread *next; /* runs when this one waits */
    cuk__cpu_place place;
} cuk__cpu_thread;

/* Each stack has a page of its own, so a thread that waits prefetches that of the thread so many places on. */
enum { CUK__CPU_LOOKAHEAD = 4 };

enum { CUK__CPU_SHARED_SLOTS = 64 };

/* A kernel's second copy, which can run in lockstep, and what the engine has learned of the kernel. */
typedef struct cuk__cpu_twin {
    void (*kernel)(void);
    uint64_t is_needed, has_run_without;
    uint64_t clean_blocks,
        clean_launches; /* that ran in lockstep and had no need of it; the second is a set of hashes */
    uint64_t blocks, next_watched, last_blocks;
} cuk__cpu_twin;

/* The block that a worker is running, and the engine's services to it. */
typedef struct cuk__cpu_block cuk__cpu_block;
struct cuk__cpu_block {
    /* What each thread brings to a wait, and what its warp's lanes find after it. */
    uint64_t given[CUK__CPU_MAX_THREADS], taken[CUK__CPU_MAX_THREADS];
    uint32_t present[CUK__CPU_MAX_THREADS / CUK__CPU_WARP]; /* of each warp, the lanes that met */
    unsigned count; /* of the threads that gave nonzero to the last counting barrier */

    unsigned grid_size[3], size[3], index[3];
    unsigned run; /* for the plain loop: how many blocks, along x from `index` */
    bool cooperative;
    bool watched; /* the engine wants to hear of every wait, so as to know which thread is running */
    void **args;

    /* Shared memory. A variable is any address that stands for one declaration. `recent` is the kernel's own note of
       what `place_shared` has said, which the engine clears after each launch. */
    struct {
        const void *variable;
        void *memory;
    } recent[CUK__CPU_SHARED_SLOTS];
    void *dynamic_shared;
    /* Returns the variable's memory, which it takes at the first call of a launch; or null if there is none left. */
    void *(*place_shared)(cuk__cpu_block *block, const void *variable, size_t bytes, size_t alignment);
    bool (*is_shared)(const cuk__cpu_block *block, const void *address);

    /* Ends the plain loop at its first wait: this thread and the block's later ones become fibers. */
    cuk__cpu_thread *(*split)(cuk__cpu_block *block, unsigned block_x, unsigned rank);
    /* Says that `thread`, and each that follows until the next such call, waits at `key`. */
    void (*announce)(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file);
    /* Announces, and returns when the wait is over. */
    void (*wait)(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file);
    /* Ends the launch with a fault. Does not return. */
    void (*fail)(cuk__cpu_block *block, unsigned block_x, unsigned rank, const char *what, const char *file,
                 unsigned line);
    /* Ends the launch, whose block has more threads than the kernel's bounds allow. Does not return. */
    void (*refuse)(cuk__cpu_block *block, unsigned max_threads);
    /* If this block is to run in the twin, splits it and returns the thread of this rank. Else null. */
    cuk__cpu_thread *(*step_in)(cuk__cpu_block *block, cuk__cpu_twin *twin, unsigned block_x, unsigned rank);
};

/* The sanitizers' own functions. They come with the kernel, so the engine need not be built with the same flags. */
typedef struct cuk__cpu_asan {
    void (*start_switch)(void **fake_stack, const void *bottom, size_t size);
    void (*finish_switch)(void *fake_stack, const void **old_bottom, size_t *old_size);
    void (*poison)(const volatile void *start, size_t bytes);
    void (*unpoison)(const volatile void *start, size_t bytes);
} cuk__cpu_asan;

typedef struct cuk__cpu_tsan {
    void *(*current)(void);
    void *(*create)(unsigned flags);
    void (*destroy)(void *fiber);
    void (*become)(void *fiber, unsigned flags);
    void (*acquire)(void *clock);
    void (*release)(void *clock);
} cuk__cpu_tsan;

typedef struct cuk__cpu_kernel {
    /* Makes `block` this host thread's, as it now stands; null after the last. */
    void (*enter)(cuk__cpu_block *block);
    /* Runs whole blocks as a plain loop. Once split, it goes on as `thread` does. */
    void (*loop)(cuk__cpu_block *block);
    /* Runs one thread. If `switches_inline`, it runs that thread of block after block, and never returns. */
    void (*thread)(cuk__cpu_thread *thread);
    /* Gives the index variables this thread's values. */
    void (*become)(cuk__cpu_thread *thread);
    bool switches_inline;
    unsigned max_threads;      /* from its __launch_bounds__, or 0 */
    const cuk__cpu_asan *asan; /* null unless built with it */
    const cuk__cpu_tsan *tsan;
} cuk__cpu_kernel;

#endif
