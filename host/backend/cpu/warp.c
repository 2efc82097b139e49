#include "backend/cpu/lockstep.h"
#include "cpu/switch.h"

#include <string.h>

/* As on a GPU, lanes may meet from different lines, if these parts of their keys are the same. */
static const uint64_t call_and_mask = CUK__CPU_KEY(0xff, 0, UINT32_MAX);

/* An order of a power of two of things: the i-th is (i * step + start) % count. */
typedef struct permutation {
    unsigned step, start;
} permutation;

static permutation next_order(cuk__executor *executor) {
    if (cuk__the_settings.cpu_order == CUK__ORDER_FORWARD)
        return (permutation){1, 0};
    if (cuk__the_settings.cpu_order == CUK__ORDER_REVERSE)
        return (permutation){UINT32_MAX, UINT32_MAX};
    /* Knuth's generator, seeded by the block's number, so that a run can be repeated. */
    executor->random = executor->random * 6364136223846793005U + 1442695040888963407U;
    return (permutation){(unsigned)(executor->random >> 59) | 1, (unsigned)(executor->random >> 54)};
}

static void chain_lanes(cuk__executor *executor, cuk__warp *warp) {
    permutation order = next_order(executor);
    cuk__cpu_thread **link = &warp->first;
    for (unsigned i = 0; i < CUK__CPU_WARP; i++) {
        unsigned lane = (i * order.step + order.start) % CUK__CPU_WARP;
        if (warp->ready >> lane & 1) {
            *link = warp->last = &warp->threads[lane];
            link = &warp->threads[lane].next;
        }
    }
    warp->chained = warp->ready;
}

bool cuk__round_start(cuk__executor *executor) {
    cuk__round *round = &executor->round;
    *round = (cuk__round){.whole_block = true, .whole_warps = true};
    unsigned span = 1;
    while (span < executor->warp_count)
        span *= 2;
    permutation order = next_order(executor);
    cuk__cpu_thread **link = &round->first;
    /* In lockstep, one warp at a time takes its steps. */
    const uint32_t wanted = executor->twin && executor->stepping_warps ? executor->stepping_warps : UINT32_MAX;
    for (unsigned i = 0; i < span && (wanted == UINT32_MAX || !round->warps); i++) {
        unsigned index = (i * order.step + order.start) & (span - 1);
        if (index >= executor->warp_count || !(wanted >> index & 1))
            continue;
        cuk__warp *warp = &executor->warps[index];
        round->whole_block &= warp->ready == warp->live;
        if (!warp->ready)
            continue;
        if (warp->chained != warp->ready || cuk__the_settings.cpu_order == CUK__ORDER_SHUFFLE)
            chain_lanes(executor, warp);
        round->warps |= 1U << index;
        round->whole_warps &= warp->ready == UINT32_MAX;
        *link = warp->first;
        link = &warp->last->next;
    }
    *link = &executor->threads[CUK__HOME];
    executor->unrecorded = round->first;
    return round->warps != 0;
}

/* A warp whose live lanes all wait at one place is recorded once, and not lane by lane. */
static void record_until(cuk__executor *executor, cuk__cpu_thread *end) {
    for (const cuk__cpu_thread *thread = executor->unrecorded; thread != end; thread = thread->next) {
        unsigned index = thread->place.rank / CUK__CPU_WARP;
        cuk__warp *warp = &executor->warps[index];
        warp->together = thread == warp->first && warp->ready == warp->live && end->place.rank / CUK__CPU_WARP != index;
        if (warp->together) {
            warp->wait = executor->latest;
            thread = warp->last;
        } else {
            executor->waits[thread->place.rank] = executor->latest;
        }
    }
    executor->unrecorded = end;
}

void cuk__warp_announce(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file) {
    cuk__executor *executor = (cuk__executor *)block;
    if (executor->twin)
        cuk__lockstep_pause(executor);
    executor->running = thread->next;
    if (key == executor->latest.key)
        return;
    record_until(executor, thread);
    executor->latest = (cuk__wait){key, file};
}

static uint32_t lanes_that_gave(const uint64_t *given) {
    uint32_t lanes = 0;
    for (unsigned lane = 0; lane < CUK__CPU_WARP; lane++)
        lanes |= (uint32_t)(given[lane] & 1) << lane;
    return lanes;
}

/* Lanes read from a copy, because the first to go on may give again before the last has read. */
static void release(cuk__executor *executor, cuk__warp *warp, uint32_t lanes, cuk__cpu_wait_kind kind) {
    size_t index = (size_t)(warp - executor->warps);
    const uint64_t *given = &executor->block.given[index * CUK__CPU_WARP];
    uint64_t *taken = &executor->block.taken[index * CUK__CPU_WARP];
    if (kind == CUK__CPU_VOTE) {
        uint32_t votes = lanes_that_gave(given) & lanes;
        CUK__EACH_LANE (lane, lanes)
            taken[lane] = votes;
    } else if (lanes == UINT32_MAX) {
        memcpy(taken, given, CUK__CPU_WARP * sizeof *taken);
    } else {
        /* What a shuffle reads from a lane that is not there is undefined. Zero at least repeats. */
        if (!warp->ready)
            memset(taken, 0, CUK__CPU_WARP * sizeof *taken);
        CUK__EACH_LANE (lane, lanes)
            taken[lane] = given[lane];
    }
    if (kind == CUK__CPU_SYNCWARP && executor->kernel->tsan)
        cuk__synchronize_fibers(executor, warp, 1, lanes, false);
    if (executor->twin && kind != CUK__CPU_ACTIVE)
        cuk__hazards_meet(&executor->lockstep->hazards, (unsigned)index, lanes | ~warp->live);
    warp->ready |= lanes;
    executor->block.present[index] = warp->ready;
}

static void stop_at_barrier(const cuk__executor *executor, cuk__warp *warp, cuk__wait barrier) {
    warp->wait = barrier;
    warp->count = 0;
    if (cuk__wait_kind(barrier) == CUK__CPU_COUNTING_BARRIER)
        CUK__EACH_LANE (lane, warp->live)
            warp->count += executor->block.given[warp->threads[lane].place.rank] != 0;
}

/* The live lanes whose key has these bits in common with `wait`'s. */
static uint32_t lanes_at(const cuk__warp *warp, const cuk__wait *waits, cuk__wait wait, uint64_t bits) {
    uint32_t lanes = 0;
    CUK__EACH_LANE (lane, warp->live)
        lanes |= (uint32_t)(((waits[lane].key ^ wait.key) & bits) == 0) << lane;
    return lanes;
}

static cuk_status release_complete_calls(cuk__executor *executor, cuk__warp *warp, const cuk__wait *waits) {
    uint32_t seen = 0;
    CUK__EACH_LANE (lane, warp->live) {
        cuk__wait wait = waits[lane];
        if (seen >> lane & 1 || cuk__wait_kind(wait) <= CUK__CPU_ACTIVE)
            continue;
        uint32_t lanes = lanes_at(warp, waits, wait, call_and_mask), outside = lanes & ~cuk__wait_mask(wait);
        if (outside)
            return cuk__fault_outside_mask(executor, warp->threads[cuk__lowest_lane(outside)].place.rank,
                                           waits[cuk__lowest_lane(outside)]);
        if (lanes == (cuk__wait_mask(wait) & warp->live))
            release(executor, warp, lanes, cuk__wait_kind(wait));
        seen |= lanes;
    }
    return CUK_OK;
}

/* __activemask is answered last, and at its earliest line first, so that as many lanes as can have caught up. */
static void release_active(cuk__executor *executor, cuk__warp *warp, const cuk__wait *waits) {
    const cuk__wait *earliest = NULL;
    CUK__EACH_LANE (lane, warp->live)
        if (cuk__wait_kind(waits[lane]) == CUK__CPU_ACTIVE && (!earliest || waits[lane].key < earliest->key))
            earliest = &waits[lane];
    if (earliest)
        release(executor, warp, lanes_at(warp, waits, *earliest, UINT64_MAX), CUK__CPU_ACTIVE);
}

/* No lane can go on, so they must all be at one barrier. */
static cuk_status require_barrier(const cuk__executor *executor, cuk__warp *warp, const cuk__wait *waits) {
    unsigned waiter = cuk__lowest_lane(warp->live);
    uint32_t absent = warp->live & ~lanes_at(warp, waits, waits[waiter], UINT64_MAX);
    CUK__EACH_LANE (lane, warp->live) {
        if (cuk__wait_kind(waits[lane]) > CUK__CPU_ACTIVE) {
            waiter = lane;
            absent = warp->live & cuk__wait_mask(waits[lane]) & ~lanes_at(warp, waits, waits[lane], call_and_mask);
            break;
        }
    }
    if (absent)
        return cuk__fault_deadlock(executor, warp->threads[waiter].place.rank, waits[waiter],
                                   warp->threads[cuk__lowest_lane(absent)].place.rank, waits[cuk__lowest_lane(absent)]);
    stop_at_barrier(executor, warp, waits[waiter]);
    return CUK_OK;
}

/* The lanes that are earliest in the code go on. They may be at __activemask, which is then theirs. */
static void release_step(cuk__executor *executor, cuk__warp *warp, const cuk__wait *waits) {
    const uint32_t active = lanes_at(warp, waits, (cuk__wait){CUK__CPU_ACTIVE, NULL}, 0xff);
    const uint32_t stopped = active | lanes_at(warp, waits, (cuk__wait){CUK__CPU_STEP, NULL}, 0xff);
    const uint32_t chosen = stopped ? cuk__lockstep_release(executor, warp, stopped) : 0;
    if (chosen & active)
        release(executor, warp, chosen & active, CUK__CPU_ACTIVE);
    warp->ready |= chosen;
}

static cuk_status settle_divergent(cuk__executor *executor, cuk__warp *warp) {
    const cuk__wait *waits = &executor->waits[warp->threads->place.rank];
    warp->live &= ~lanes_at(warp, waits, (cuk__wait){CUK__CPU_EXIT, NULL}, UINT64_MAX);
    cuk_status status = release_complete_calls(executor, warp, waits);
    if (status != CUK_OK || warp->ready || !warp->live)
        return status;
    (executor->twin ? release_step : release_active)(executor, warp, waits);
    return warp->ready ? CUK_OK : require_barrier(executor, warp, waits);
}

static cuk_status settle(cuk__executor *executor, cuk__warp *warp) {
    warp->ready = 0;
    executor->stepping_warps &= ~(1U << (warp - executor->warps));
    cuk__cpu_wait_kind kind = cuk__wait_kind(warp->wait);
    if (warp->together && executor->twin && (kind == CUK__CPU_STEP || kind == CUK__CPU_ACTIVE)) {
        CUK__EACH_LANE (lane, warp->live)
            executor->waits[warp->threads->place.rank + lane] = warp->wait;
        warp->together = false;
    }
    if (!warp->together)
        return settle_divergent(executor, warp);
    uint32_t outside = kind > CUK__CPU_ACTIVE ? warp->live & ~cuk__wait_mask(warp->wait) : 0;
    if (outside)
        return cuk__fault_outside_mask(executor, warp->threads[cuk__lowest_lane(outside)].place.rank, warp->wait);
    if (kind == CUK__CPU_EXIT)
        warp->live = 0;
    else if (kind < CUK__CPU_ACTIVE)
        stop_at_barrier(executor, warp, warp->wait);
    else
        release(executor, warp, warp->live, kind);
    return CUK_OK;
}

cuk_status cuk__round_settle(cuk__executor *executor) {
    record_until(executor, &executor->threads[CUK__HOME]);
    CUK__EACH_LANE (index, executor->round.warps) {
        CUK__TRY(settle(executor, &executor->warps[index]));
        executor->round.stopped |= !executor->warps[index].ready;
    }
    return CUK_OK;
}

/* The chain comes home after every wait, so the way there and back is kept short. */
static void run_chain(cuk__executor *executor, cuk__cpu_thread *first) {
#ifdef CUK__CPU_FAST_SWITCH
    if (executor->kernel->switches_inline) {
        executor->running = first;
        cuk__cpu_switch(&executor->threads[CUK__HOME].context, &first->context);
        return;
    }
#endif
    cuk__switch_to(executor, &executor->threads[CUK__HOME], first);
}

/* If the whole chain waits at one place, and for nobody else, lets it go on as it is. */
static bool release_chain(cuk__executor *executor) {
    const cuk__round *round = &executor->round;
    if (executor->unrecorded != round->first || cuk__the_settings.cpu_order == CUK__ORDER_SHUFFLE ||
        executor->kernel->tsan || executor->twin)
        return false;
    uint64_t call = executor->latest.key & call_and_mask;
    if (call == CUK__CPU_BARRIER)
        return round->whole_block;
    if (call == CUK__CPU_KEY(CUK__CPU_SYNCWARP, 0, UINT32_MAX))
        return round->whole_warps;
    if (call != CUK__CPU_KEY(CUK__CPU_SHUFFLE, 0, UINT32_MAX) || !round->whole_warps)
        return false;
    CUK__EACH_LANE (index, round->warps) {
        size_t rank = (size_t)index * CUK__CPU_WARP;
        memcpy(&executor->block.taken[rank], &executor->block.given[rank], CUK__CPU_WARP * sizeof(uint64_t));
    }
    return true;
}

cuk_status cuk__round_run(cuk__executor *executor) {
    do {
        run_chain(executor, executor->round.first);
        CUK__TRY(executor->status);
    } while (release_chain(executor));
    return cuk__round_settle(executor);
}
