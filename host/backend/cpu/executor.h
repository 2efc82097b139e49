/* An executor runs one block at a time on whichever host thread has claimed it. It owns a fiber for each thread.

   Blocks start as a plain loop, on thread 0's fiber. The first wait splits the block: from then on each thread has its
   own fiber. In a round, every ready thread runs to its next wait, so no warp gets more than one warp call ahead of
   another. The threads are chained, each switching to the next as it waits, and the last to `home`, the host thread's
   own stack, where the scheduler decides who may go on.

   Several files share this state. Their functions are declared below, and each calls only those before it. Most
   switch stacks under the sanitizers' feet, and are built without them. */
#ifndef CUK_CPU_EXECUTOR_H
#define CUK_CPU_EXECUTOR_H

#include "backend/cpu/os/fiber.h"
#include "backend/cpu/os/float_mode.h"
#include "backend/cpu/pool.h"
#include "base/settings.h"

enum { CUK__HOME = CUK__CPU_MAX_THREADS, CUK__MAX_WARPS = CUK__CPU_MAX_THREADS / CUK__CPU_WARP };

typedef struct cuk__wait {
    uint64_t key;
    const char *file;
} cuk__wait;

typedef struct cuk__warp {
    cuk__cpu_thread *threads;
    uint32_t live, ready; /* lanes that have not returned; of those, lanes that do not wait */
    uint32_t chained;     /* the lanes in the chain from `first` */
    cuk__cpu_thread *first, *last;
    bool together;  /* in the last round, the live lanes all came to one wait */
    cuk__wait wait; /* that wait; or their barrier, once none is ready */
    unsigned count; /* for a counting barrier */
} cuk__warp;

typedef struct cuk__round {
    cuk__cpu_thread *first;
    uint32_t warps;   /* a bit for each one in the chain */
    bool whole_block; /* the chain holds every thread that has not returned */
    bool whole_warps; /* it holds all 32 lanes of each of its warps */
    bool stopped;     /* once settled: a warp has returned or come to a barrier */
} cuk__round;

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
    size_t static_bytes, count;
    cuk__placed_variable *placed;
    cuk__placed_variable records[CUK__SHARED_VARIABLES];
    /* The static variables, and then the dynamic memory. Pages that no kernel touches cost nothing. */
    char bytes[CUK__SHARED_ALIGNMENT + 2 * CUK__CPU_MAX_SHMEM];
} cuk__shared_memory;

typedef struct cuk__executor {
    cuk__cpu_block block; /* first, so that each converts to the other */
    cuk__job *job;
    const cuk__cpu_kernel *kernel;
    cuk_status status;
    bool split; /* the launch's threads have fibers */
    unsigned thread_count, warp_count;
    unsigned reserved, reserved_before; /* the first so many fibers have stacks; had them before this job */
    bool must_ask_guards;               /* some only record an overflow */
    unsigned parked;                    /* the first so many fibers are between threads, fit to run another */
    cuk_dim3 indexed;                   /* the block size that the threads' indices are for */
    uint64_t random;
    cuk__float_mode callers_float_mode;

    /* The chain's threads from `unrecorded` on wait at `latest`. `waits` or `warps` holds the earlier ones'. */
    cuk__wait latest;
    cuk__cpu_thread *unrecorded;
    cuk__round round;
    cuk__cpu_thread *running, *previous; /* a kernel that switches inline keeps them up only if watched */

    bool checks;                    /* check mode is on for this job */
    cuk__cpu_twin *twin;            /* of the kernel, while this block runs in lockstep; else null */
    uint32_t stepping_warps;        /* those that are between two steps */
    uint64_t launch_bit;            /* stands for the job's block size and numbers; 0 until it is needed */
    struct cuk__lockstep *lockstep; /* null until the first such block */

    cuk__warp warps[CUK__MAX_WARPS];
    cuk__cpu_thread threads[CUK__HOME + CUK__CPU_LOOKAHEAD];
    cuk__wait waits[CUK__CPU_MAX_THREADS];
    cuk__fiber fibers[CUK__HOME + 1];

    uint64_t claimed;
    struct cuk__executor *next;
    cuk__shared_memory shared;
} cuk__executor;

static inline cuk__cpu_wait_kind cuk__wait_kind(cuk__wait wait) {
    return (cuk__cpu_wait_kind)(wait.key & 0xff);
}
static inline unsigned cuk__wait_line(cuk__wait wait) {
    return (uint32_t)wait.key >> 8;
}
static inline uint32_t cuk__wait_mask(cuk__wait wait) {
    return (uint32_t)(wait.key >> 32);
}

/* `lanes` is not 0. */
static inline unsigned cuk__lowest_lane(uint32_t lanes) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long lane;
    _BitScanForward(&lane, lanes);
    return lane;
#else
    return (unsigned)__builtin_ctz(lanes);
#endif
}

#define CUK__EACH_LANE(lane, lanes)                                                                            \
    for (uint32_t lane##s_left = (lanes), lane; lane##s_left && (lane = cuk__lowest_lane(lane##s_left), true); \
         lane##s_left &= lane##s_left - 1)

/* fault.c has the words for a kernel's faults. Each function sets the message and returns CUK_ERROR_KERNEL_FAULT. */
cuk_status cuk__fault(const cuk__executor *executor, unsigned rank, const char *what, const char *file, unsigned line);
cuk_status cuk__fault_trap(const cuk__executor *executor, cuk__trap_kind kind, const void *address);
cuk_status cuk__fault_memory(const cuk__executor *executor);
cuk_status cuk__fault_outside_mask(const cuk__executor *executor, unsigned rank, cuk__wait wait);

/* Two threads of a warp exchange a value with no barrier, and blocks have already run without lockstep. */
cuk_status cuk__fault_late_lockstep(const cuk__executor *executor, unsigned rank, unsigned other_rank);

/* One thread waits for another, which waits somewhere else. */
cuk_status cuk__fault_deadlock(const cuk__executor *executor, unsigned rank, cuk__wait wait, unsigned other_rank,
                               cuk__wait other_wait);

/* shared.c lays a kernel's variables out as they are first used. A launch's blocks run between these two. */
void cuk__shared_begin(cuk__executor *executor);
void cuk__shared_end(cuk__executor *executor);

/* In check mode, each block finds garbage in its shared memory, as on a GPU. */
void cuk__shared_spoil(cuk__executor *executor);

/* fiber.c starts the fibers, switches between them, and tells the sanitizers. */

/* Sets a stack aside for each of the block's threads, so that no block can run out half way. */
cuk_status cuk__reserve_stacks(cuk__executor *executor);

/* After a job: gives up those that it reserved and did not use, if they are scarce. */
void cuk__spare_stacks(cuk__executor *executor);

/* After a job: fails it for an overflow that did not trap, and abandons the fibers that cannot run another. */
void cuk__finish_fibers(cuk__executor *executor);

/* Abandons whatever the thread's fiber was doing. `entry` first calls cuk__finish_switch, and never returns. */
cuk_status cuk__start_fiber(cuk__executor *executor, unsigned rank, void (*entry)(cuk__cpu_context *self));
void cuk__finish_switch(cuk__executor *executor, const cuk__cpu_thread *self);

/* Goes on in `next`, and returns when something switches back to `self`. */
void cuk__switch_to(cuk__executor *executor, cuk__cpu_thread *self, cuk__cpu_thread *next);

/* Tells ThreadSanitizer, if any, that these threads have met: `lanes` of `count` warps from `first`. */
void cuk__synchronize_fibers(cuk__executor *executor, const cuk__warp *first, unsigned count, uint32_t lanes,
                             bool with_home);

/* warp.c knows the turns that warps take, which of a warp's lanes meet, and what they find. */

/* Chains every ready thread of the block. Returns false if there is none. */
bool cuk__round_start(cuk__executor *executor);

/* Runs the chain, again and again while its threads keep together, and settles it. */
cuk_status cuk__round_run(cuk__executor *executor);

/* After the chain has come home: works out which lanes are ready next. It leaves barriers to the scheduler. */
cuk_status cuk__round_settle(cuk__executor *executor);

void cuk__warp_announce(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file);

/* schedule.c runs a split block, from the thread `first_rank` on. The earlier ones have returned. */
void cuk__block_start(cuk__executor *executor, unsigned first_rank);
cuk_status cuk__block_finish(cuk__executor *executor);

/* executor.c runs a job's blocks on this host thread, between the first two. The first obtains all that they will need,
   and the second returns how they ended. */
cuk_status cuk__executor_begin(cuk__executor *executor, cuk__job *job);
cuk_status cuk__executor_end(cuk__executor *executor);
cuk_status cuk__executor_run(cuk__executor *executor, uint64_t first_block, uint64_t blocks);

#endif
