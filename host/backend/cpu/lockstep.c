#include "backend/cpu/lockstep.h"

#include <stdlib.h>
#include <string.h>

/* A lane may be waiting for a later lane, or for another warp. So each step uses up some patience, and one that polls
   uses much. Without any, the others get their turns. Where lanes do wait for each other, polls cost more each time. */
enum {
    STEP = 1,
    POLL = 256,
    DEAREST_POLL = 256 * POLL,
    PATIENCE_OF_WARPS = 16 * POLL,
    PATIENCE_OF_LANES = 1024 * POLL
};

CUK__THREAD_LOCAL cuk__executor *cuk__stepping;

bool cuk__lockstep_begin(cuk__executor *executor, cuk__cpu_twin *twin) {
    if (!executor->lockstep && (executor->lockstep = calloc(1, sizeof *executor->lockstep)) == NULL)
        return false;
    cuk__lockstep *state = executor->lockstep;
    for (cuk__lane *lane = state->lanes; lane < state->lanes + executor->thread_count; lane++)
        lane->depth = 0, lane->polled = lane->source = NULL, lane->polls = lane->is_reading = false;
    memset(state->warps, 0, sizeof state->warps);
    state->swapped = NULL;
    state->poll_cost = state->last_twin == twin ? state->poll_cost : POLL;
    state->last_twin = twin;
    cuk__hazards_forget(&state->hazards);
    executor->twin = twin;
    executor->stepping_warps = 0;
    executor->block.watched = true;
    cuk__stepping = executor;
    return true;
}

void cuk__lockstep_end(cuk__executor *executor) {
    executor->twin = NULL;
    executor->block.watched = executor->checks;
    cuk__stepping = NULL;
}

static void swap_saved(cuk__lane *lane) {
    for (size_t i = 0; i < lane->bytes; i++) {
        const char byte = lane->source[i];
        lane->source[i] = lane->saved[i];
        lane->saved[i] = byte;
    }
}

void cuk__lockstep_pause(cuk__executor *executor) {
    if (executor->lockstep->swapped)
        swap_saved(executor->lockstep->swapped);
    executor->lockstep->swapped = NULL;
}

static void wait_for_step(cuk__executor *executor, cuk__cpu_thread *thread, cuk__lane *lane, const void *code) {
    cuk__lane_enter(lane, code);
    executor->block.wait(&executor->block, thread, CUK__CPU_STEP, NULL);
    lane->depth--;
    lane->polls = lane->is_reading = false;
    executor->kernel->become(thread);
}

void cuk__lockstep_turn(cuk__executor *executor, const void *code) {
    cuk__lane *lane = &executor->lockstep->lanes[executor->running->place.rank];
    cuk__lockstep_pause(executor);
    lane->source = NULL;
    wait_for_step(executor, executor->running, lane, code);
}

/* The compilers announce a copy's load and its store in either order, and only then copy. */
static void note_source(cuk__lockstep *state, cuk__lane *lane, char *address, size_t bytes, bool reads_shared) {
    const bool may_end_copy = lane->source && bytes == lane->bytes &&
                              (uintptr_t)address - (uintptr_t)lane->source + bytes - 1 >= 2 * bytes - 1;
    if (!reads_shared) {
        lane->source = may_end_copy ? lane->source : NULL;
        return;
    }
    if (bytes > lane->room) {
        free(lane->saved);
        lane->saved = malloc(bytes);
        lane->room = lane->saved ? bytes : 0;
        state->hazards.is_out_of_memory |= !lane->saved;
    }
    lane->source = lane->saved ? address : NULL;
    lane->bytes = bytes;
    lane->is_reading = lane->saved != NULL;
}

void cuk__lockstep_access(cuk__executor *executor, const void *address, size_t bytes, cuk__use use, bool is_volatile,
                          const void *code) {
    const bool is_shared = executor->block.is_shared(&executor->block, address);
    if (!bytes || (!is_shared && !is_volatile && use != CUK__ATOMIC))
        return;
    cuk__lockstep *state = executor->lockstep;
    cuk__cpu_thread *thread = executor->running;
    cuk__lane *lane = &state->lanes[thread->place.rank];
    cuk__lockstep_pause(executor);
    if (use == CUK__ATOMIC)
        lane->source = NULL;
    note_source(state, lane, (char *)address, bytes, is_shared && use == CUK__READ);
    if (is_volatile || use == CUK__ATOMIC) {
        lane->polls = use != CUK__WRITE && lane->polled == address;
        lane->polled = use != CUK__WRITE ? address : NULL;
    }
    wait_for_step(executor, thread, lane, code);
    if (lane->source && memcmp(lane->source, lane->saved, lane->bytes) != 0)
        swap_saved(state->swapped = lane);
    if (!cuk__load(&executor->twin->is_needed))
        cuk__hazards_note(&state->hazards, thread->place.rank, address, bytes, use, code);
}

/* The twin is not optimized, so its code is in the order of the source. A path starts outside it. */
static int compare_paths(const cuk__lane *a, const cuk__lane *b) {
    for (unsigned i = 1; i < a->depth && i < b->depth && i < CUK__DEEPEST_CALL; i++)
        if (a->path[i] != b->path[i])
            return (uintptr_t)a->path[i] < (uintptr_t)b->path[i] ? -1 : 1;
    return 0;
}

uint32_t cuk__lockstep_release(cuk__executor *executor, const cuk__warp *warp, uint32_t stopped) {
    const size_t index = (size_t)(warp - executor->warps);
    cuk__lockstep *state = executor->lockstep;
    cuk__lane *lanes = &state->lanes[index * CUK__CPU_WARP];
    const cuk__lane *earliest = NULL;
    uint32_t chosen = 0;
    CUK__EACH_LANE (lane, stopped) {
        const int order = earliest ? compare_paths(&lanes[lane], earliest) : -1;
        if (order < 0)
            earliest = &lanes[lane], chosen = 0;
        chosen |= (uint32_t)(order <= 0) << lane;
    }
    const unsigned cost = earliest && earliest->polls ? state->poll_cost : STEP;
    unsigned *neglect = &state->warps[index].neglect, *busy = &state->warps[index].busy;
    if (chosen == stopped) {
        *neglect = 0;
    } else if (*neglect < PATIENCE_OF_LANES) {
        *neglect += cost;
        if (*neglect >= PATIENCE_OF_LANES && state->poll_cost < DEAREST_POLL)
            state->poll_cost *= 2;
    }
    chosen = *neglect < PATIENCE_OF_LANES ? chosen : stopped;
    *busy = *busy < PATIENCE_OF_WARPS ? *busy + cost : 0;
    executor->stepping_warps |= (uint32_t)(*busy != 0) << index;
    CUK__EACH_LANE (lane, chosen)
        if (lanes[lane].is_reading)
            memcpy(lanes[lane].saved, lanes[lane].source, lanes[lane].bytes);
    return chosen;
}
