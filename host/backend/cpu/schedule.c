#include "backend/cpu/lockstep.h"

/* Of the warp that starts at thread `base`, the lanes whose rank is below `rank`. */
static uint32_t lanes_below(unsigned rank, unsigned base) {
    if (rank <= base)
        return 0;
    return rank - base >= CUK__CPU_WARP ? UINT32_MAX : (1U << (rank - base)) - 1;
}

void cuk__block_start(cuk__executor *executor, unsigned first_rank) {
    for (unsigned index = 0; index < executor->warp_count; index++) {
        cuk__warp *warp = &executor->warps[index];
        unsigned base = index * CUK__CPU_WARP;
        warp->threads = &executor->threads[base];
        warp->live = warp->ready = lanes_below(executor->thread_count, base) & ~lanes_below(first_rank, base);
    }
    executor->latest.key = 0;
    executor->round.stopped = false;
}

static unsigned first_live_rank(const cuk__warp *warp) {
    return warp->threads[cuk__lowest_lane(warp->live)].place.rank;
}

/* The warps that a barrier joins. */
typedef struct warp_range {
    cuk__warp *first, *end;
} warp_range;

static warp_range party_of(cuk__executor *executor, const cuk__warp *warp) {
    unsigned size = cuk__wait_mask(warp->wait) ? cuk__wait_mask(warp->wait) : CUK__MAX_WARPS;
    unsigned first = (unsigned)(warp - executor->warps) & ~(size - 1);
    unsigned end = first + size < executor->warp_count ? first + size : executor->warp_count;
    return (warp_range){executor->warps + first, executor->warps + end};
}

/* A warp of the party that has neither returned nor come to this barrier, or null. */
static const cuk__warp *find_absent(warp_range party, cuk__wait barrier) {
    for (const cuk__warp *warp = party.first; warp < party.end; warp++)
        if (warp->live && (warp->ready || warp->wait.key != barrier.key))
            return warp;
    return NULL;
}

static cuk_status meet_grid(cuk__executor *executor, const cuk__warp *warp) {
    const char *what = NULL;
    if (!executor->block.cooperative)
        what = "synchronizing the grid needs a cooperative launch: set cuk_config.cooperative";
    else if (!cuk__job_meet(executor->job))
        what = "it waits for the whole grid, but another block has ended without reaching this barrier";
    return what ? cuk__fault(executor, first_live_rank(warp), what, warp->wait.file, cuk__wait_line(warp->wait))
                : CUK_OK;
}

static cuk_status release(cuk__executor *executor, warp_range party, const cuk__warp *member) {
    bool whole_grid = cuk__wait_kind(member->wait) == CUK__CPU_GRID_BARRIER;
    unsigned size = (unsigned)(party.end - party.first);
    cuk__synchronize_fibers(executor, party.first, size, UINT32_MAX, whole_grid);
    if (whole_grid) {
        CUK__TRY(meet_grid(executor, member));
        cuk__synchronize_fibers(executor, party.first, size, UINT32_MAX, true);
    }
    executor->block.count = 0;
    for (cuk__warp *warp = party.first; warp < party.end; warp++) {
        executor->block.count += warp->live ? warp->count : 0;
        warp->ready = warp->live;
        if (executor->twin)
            cuk__hazards_meet(&executor->lockstep->hazards, (unsigned)(warp - executor->warps), UINT32_MAX);
    }
    return CUK_OK;
}

static cuk_status release_barriers(cuk__executor *executor) {
    bool any_ready = false;
    const cuk__warp *stuck = NULL, *awaited = NULL;
    for (const cuk__warp *warp = executor->warps; warp < executor->warps + executor->warp_count; warp++) {
        if (warp->live && !warp->ready) {
            warp_range party = party_of(executor, warp);
            const cuk__warp *absent = find_absent(party, warp->wait);
            if (!absent) {
                CUK__TRY(release(executor, party, warp));
            } else if (!stuck) {
                stuck = warp;
                awaited = absent;
            }
        }
        any_ready |= warp->ready != 0;
    }
    if (any_ready || !stuck)
        return CUK_OK;
    return cuk__fault_deadlock(executor, first_live_rank(stuck), stuck->wait, first_live_rank(awaited), awaited->wait);
}

cuk_status cuk__block_finish(cuk__executor *executor) {
    for (;;) {
        if (executor->round.stopped)
            CUK__TRY(release_barriers(executor));
        if (!cuk__round_start(executor))
            return CUK_OK;
        CUK__TRY(cuk__round_run(executor));
    }
}
