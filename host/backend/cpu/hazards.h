/* Finds whether a block needs lockstep: whether two lanes of a warp use one byte, and have not met in between. */
#ifndef CUK_CPU_HAZARDS_H
#define CUK_CPU_HAZARDS_H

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

/* At the start of a block. */
void cuk__hazards_forget(cuk__hazards *hazards);

void cuk__hazards_meet(cuk__hazards *hazards, unsigned warp, uint32_t lanes);

/* `code` stands for the place in the kernel. */
void cuk__hazards_note(cuk__hazards *hazards, unsigned rank, const void *address, size_t bytes, cuk__use use,
                       const void *code);

#endif
