#include "backend/cpu/warp.h"

#include "backend/cpu/fault.h"
#include "backend/cpu/fiber.h"
#include "cpu/switch.h"

#include <string.h>

/* As on a GPU, lanes may meet from different lines, if these parts of their keys are the same. */
static const uint64_t call_and_mask = CUK__CPU_KEY(0xff, 0, UINT32_MAX);

cuk__order cuk__next_order(cuk__executor *executor) {
    if (executor->order == CUK__ORDER_FORWARD)
        return (cuk__order){1, 0};
    if (executor->order == CUK__ORDER_REVERSE)
        return (cuk__order){UINT32_MAX, UINT32_MAX};
    /* Knuth's generator, seeded by the block's number, so that a run can be repeated. */
    executor->random = executor->random * 6364136223846793005U + 1442695040888963407U;
    return (cuk__order){(unsigned)(executor->random >> 59) | 1, (unsigned)(executor->random >> 54)};
}

void cuk__warp_chain(cuk__executor *executor, cuk__warp *warp) {
    if (warp->chained != warp->ready || executor->order == CUK__ORDER_SHUFFLE) {
        cuk__order order = cuk__next_order(executor);
        cuk__cpu_thread **link = &warp->first;
        for (unsigned i = 0; i < CUK__CPU_WARP; i++) {
            unsigned lane = (i * order.step + order.start) % CUK__CPU_WARP;
            if (warp->ready >> lane & 1) {
                *link = warp->last = &warp->threads[lane];
                link = &warp->threads[lane].next;
            }
        }
        *link = &executor->threads[CUK__HOME];
        warp->chained = warp->ready;
    }
    executor->unrecorded = warp->first;
}

static void record_until(cuk__executor *executor, const cuk__cpu_thread *end) {
    for (const cuk__cpu_thread *thread = executor->unrecorded; thread != end; thread = thread->next)
        executor->waits[thread->place.rank] = executor->latest;
}

/* Lanes bring nothing to these, so the next warp may run before this one is settled. */
static bool is_barrier_or_exit(uint64_t key) {
    return (key & call_and_mask) == CUK__CPU_BARRIER || key == CUK__CPU_EXIT;
}

/* The warps before `running` have all come to the latest wait. */
static void part_warps(cuk__executor *executor, const cuk__warp *running) {
    for (cuk__warp *warp = executor->warps; warp < executor->warps + executor->warp_count; warp++) {
        warp->last->next = &executor->threads[CUK__HOME];
        if (warp < running) {
            warp->ready = 0;
            warp->live = executor->latest.key == CUK__CPU_EXIT ? 0 : warp->live;
            warp->barrier = executor->latest;
        }
    }
    executor->unrecorded = running->first;
    executor->joined = false;
}

void cuk__warp_announce(cuk__cpu_block *block, cuk__cpu_thread *thread, uint64_t key, const char *file) {
    cuk__executor *executor = (cuk__executor *)block;
    if (executor->joined && key != executor->latest.key && !(thread == executor->unrecorded && is_barrier_or_exit(key)))
        part_warps(executor, &executor->warps[thread->place.rank / CUK__CPU_WARP]);
    executor->running = thread->next;
    if (key == executor->latest.key)
        return;
    record_until(executor, thread);
    executor->unrecorded = thread;
    executor->latest = (cuk__wait){key, file};
}

static uint32_t lanes_that_gave(const cuk__cpu_block *block) {
    uint32_t lanes = 0;
    for (unsigned lane = 0; lane < CUK__CPU_WARP; lane++)
        lanes |= (uint32_t)(block->given[lane] & 1) << lane;
    return lanes;
}

/* Lanes read from a copy, because the first to go on may give again before the last has read. */
static void release(cuk__executor *executor, cuk__warp *warp, uint32_t lanes, cuk__cpu_wait_kind kind) {
    cuk__cpu_block *block = &executor->block;
    if (kind == CUK__CPU_VOTE) {
        uint32_t votes = lanes_that_gave(block) & lanes;
        CUK__EACH_LANE (lane, lanes)
            block->taken[lane] = votes;
    } else if (lanes == UINT32_MAX) {
        memcpy(block->taken, block->given, sizeof block->taken);
    } else {
        /* What a shuffle reads from a lane that is not there is undefined. Zero at least repeats. */
        if (!warp->ready)
            memset(block->taken, 0, sizeof block->taken);
        CUK__EACH_LANE (lane, lanes)
            block->taken[lane] = block->given[lane];
    }
    if (kind == CUK__CPU_SYNCWARP && executor->kernel->tsan)
        cuk__synchronize_fibers(executor, warp, 1, lanes, false);
    warp->ready |= lanes;
    block->present = warp->ready;
}

static void stop_at_barrier(const cuk__executor *executor, cuk__warp *warp, cuk__wait barrier) {
    warp->barrier = barrier;
    warp->count = 0;
    if (cuk__wait_kind(barrier) == CUK__CPU_COUNTING_BARRIER)
        CUK__EACH_LANE (lane, warp->live)
            warp->count += executor->block.given[lane] != 0;
}

/* The live lanes whose key has these bits in common with `wait`'s. */
static uint32_t lanes_at(const cuk__warp *warp, const cuk__wait *waits, cuk__wait wait, uint64_t bits) {
    uint32_t lanes = 0;
    CUK__EACH_LANE (lane, warp->live)
        lanes |= (uint32_t)(((waits[lane].key ^ wait.key) & bits) == 0) << lane;
    return lanes;
}

static uint32_t lanes_in_call(const cuk__warp *warp, const cuk__wait *waits, cuk__wait wait) {
    return lanes_at(warp, waits, wait, call_and_mask);
}

static cuk_status release_complete_calls(cuk__executor *executor, cuk__warp *warp, const cuk__wait *waits) {
    uint32_t seen = 0;
    CUK__EACH_LANE (lane, warp->live) {
        cuk__wait wait = waits[lane];
        if (seen >> lane & 1 || cuk__wait_kind(wait) <= CUK__CPU_ACTIVE)
            continue;
        uint32_t lanes = lanes_in_call(warp, waits, wait), outside = lanes & ~cuk__wait_mask(wait);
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
            absent = warp->live & cuk__wait_mask(waits[lane]) & ~lanes_in_call(warp, waits, waits[lane]);
            break;
        }
    }
    if (absent)
        return cuk__fault_deadlock(executor, warp->threads[waiter].place.rank, waits[waiter],
                                   warp->threads[cuk__lowest_lane(absent)].place.rank, waits[cuk__lowest_lane(absent)]);
    stop_at_barrier(executor, warp, waits[waiter]);
    return CUK_OK;
}

static cuk_status settle_divergent(cuk__executor *executor, cuk__warp *warp) {
    record_until(executor, &executor->threads[CUK__HOME]);
    const cuk__wait *waits = &executor->waits[warp->threads->place.rank];
    warp->live &= ~lanes_at(warp, waits, (cuk__wait){CUK__CPU_EXIT, NULL}, UINT64_MAX);
    cuk_status status = release_complete_calls(executor, warp, waits);
    if (status != CUK_OK || warp->ready || !warp->live)
        return status;
    release_active(executor, warp, waits);
    return warp->ready ? CUK_OK : require_barrier(executor, warp, waits);
}

cuk_status cuk__warp_settle(cuk__executor *executor, cuk__warp *warp) {
    bool uniform = warp->ready == warp->live && executor->unrecorded == warp->first;
    cuk__wait wait = executor->latest;
    cuk__cpu_wait_kind kind = cuk__wait_kind(wait);
    warp->ready = 0;
    if (!uniform || (kind > CUK__CPU_ACTIVE && warp->live & ~cuk__wait_mask(wait)))
        return settle_divergent(executor, warp);
    if (kind == CUK__CPU_EXIT)
        warp->live = 0;
    else if (kind < CUK__CPU_ACTIVE)
        stop_at_barrier(executor, warp, wait);
    else
        release(executor, warp, warp->live, kind);
    return CUK_OK;
}

/* A warp comes home after every call that its lanes make together, so the way there and back is kept short. */
static void run_chain(cuk__executor *executor, cuk__cpu_thread *first) {
#ifdef CUK__CPU_FAST_SWITCH
    if (executor->kernel->switches_inline) {
        executor->running = first;
        cuk__cpu_switch(&executor->threads[CUK__HOME].context, &first->context);
        return;
    }
#endif
    cuk__run_chain(executor, first);
}

static bool all_lanes_shuffle(const cuk__executor *executor, const cuk__warp *warp) {
    return (executor->latest.key & call_and_mask) == CUK__CPU_KEY(CUK__CPU_SHUFFLE, 0, UINT32_MAX) &&
           warp->ready == UINT32_MAX && executor->unrecorded == warp->first;
}

cuk_status cuk__warp_run(cuk__executor *executor, cuk__warp *warp) {
    while (warp->ready) {
        cuk__warp_chain(executor, warp);
        for (;;) {
            run_chain(executor, warp->first);
            CUK__TRY(executor->status);
            if (!all_lanes_shuffle(executor, warp))
                break;
            memcpy(executor->block.taken, executor->block.given, sizeof executor->block.taken);
        }
        CUK__TRY(cuk__warp_settle(executor, warp));
    }
    return CUK_OK;
}

cuk_status cuk__warps_run_joined(cuk__executor *executor) {
    if (executor->latest.key && !is_barrier_or_exit(executor->latest.key))
        return CUK_OK;
    cuk__warp *first = executor->warps, *last = first + executor->warp_count - 1;
    for (cuk__warp *warp = first; warp <= last; warp++) {
        cuk__warp_chain(executor, warp);
        if (warp > first)
            warp[-1].last->next = warp->first;
    }
    executor->unrecorded = first->first;
    executor->joined = true;
    do
        run_chain(executor, first->first);
    while (executor->joined && executor->status == CUK_OK && executor->latest.key != CUK__CPU_EXIT);
    if (executor->joined)
        part_warps(executor, last);
    CUK__TRY(executor->status);
    return cuk__warp_settle(executor, &executor->warps[executor->unrecorded->place.rank / CUK__CPU_WARP]);
}
