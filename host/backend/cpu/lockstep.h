/* Runs a block's warps as a GPU does. The kernel's twin stops before each access to shared or volatile memory, and
   after each turn of a loop. Of a warp's lanes, those that are earliest in the code then take one step together. */
#ifndef CUK_CPU_LOCKSTEP_H
#define CUK_CPU_LOCKSTEP_H

#include "backend/cpu/executor.h"

typedef enum cuk__use { CUK__READ, CUK__WRITE, CUK__ATOMIC } cuk__use;

/* Starts zeroed. Times count a warp's meetings. */
typedef struct cuk__hazards {
    bool is_found, is_out_of_memory;
    unsigned ranks[2]; /* of the two threads */
    struct cuk__warp_clock {
        uint32_t now, all_met;
        uint32_t met[CUK__CPU_WARP][CUK__CPU_WARP]; /* [a][b]: when lane a last knew all that lane b had done */
    } clocks[CUK__MAX_WARPS];
    struct cuk__word_history *words;
    size_t count, capacity;
} cuk__hazards;

/* Calls that are nested deeper have no order among themselves. */
enum { CUK__DEEPEST_CALL = 32 };

typedef struct cuk__lane {
    const void *path[CUK__DEEPEST_CALL]; /* where it is in each function that it is in, from the kernel on */
    unsigned depth;
    const void *polled; /* the volatile or atomic memory that it read last */
    bool polls;         /* and it is about to read that again */

    /* A struct is copied in one go. So that it reads what was there before the step, we keep those bytes. */
    char *source, *saved;
    size_t bytes, room;
    bool is_reading;
} cuk__lane;

typedef struct cuk__lockstep {
    cuk__lane lanes[CUK__CPU_MAX_THREADS];
    struct {
        unsigned busy, neglect; /* how long it has kept the other warps waiting; its own later lanes */
    } warps[CUK__MAX_WARPS];
    const cuk__cpu_twin *last_twin;
    unsigned poll_cost; /* in that kernel */
    cuk__lane *swapped;
    cuk__hazards hazards;
} cuk__lockstep;

/* This host thread's, while its block runs in lockstep; else null. */
extern CUK__THREAD_LOCAL cuk__executor *cuk__stepping;

/* Before the block's first thread runs. Returns false for want of memory. */
bool cuk__lockstep_begin(cuk__executor *executor, cuk__cpu_twin *twin);
void cuk__lockstep_end(cuk__executor *executor);

/* The running thread waits for its step. `code` is where it is. */
void cuk__lockstep_turn(cuk__executor *executor, const void *code);
void cuk__lockstep_access(cuk__executor *executor, const void *address, size_t bytes, cuk__use use, bool is_volatile,
                          const void *code);

/* Whenever a thread stops. */
void cuk__lockstep_pause(cuk__executor *executor);

/* Of the warp's `stopped` lanes, returns those that go on. */
uint32_t cuk__lockstep_release(cuk__executor *executor, const cuk__warp *warp, uint32_t stopped);

/* hazards.c finds whether a block needs lockstep. It forgets at the start of each. */
void cuk__hazards_forget(cuk__hazards *hazards);
void cuk__hazards_meet(cuk__hazards *hazards, unsigned warp, uint32_t lanes);

/* `code` stands for the place in the kernel. */
void cuk__hazards_note(cuk__hazards *hazards, unsigned rank, const void *address, size_t bytes, cuk__use use,
                       const void *code);

/* sampling.c chooses the blocks. */
bool cuk__wants_lockstep(cuk__executor *executor, cuk__cpu_twin *twin, unsigned block_x);

/* After a block has run in lockstep. Fails if it needed that, and other blocks have run without. */
cuk_status cuk__judge_block(const cuk__executor *executor);

static inline void cuk__lane_enter(cuk__lane *lane, const void *code) {
    if (lane->depth++ < CUK__DEEPEST_CALL)
        lane->path[lane->depth - 1] = code;
}

#endif
