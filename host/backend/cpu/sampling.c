/* Which blocks run in lockstep. It is slow, so a kernel that shows no need of it runs only a falling share that way. */
#include "backend/cpu/lockstep.h"

/* So many blocks must have ended with no need of lockstep before one runs without. From then on, the gap between two
   that are watched is a fraction of all so far, and after many blocks it is all of them. */
enum { FIRST_BLOCKS = 8, GAP_DIVISOR = 4, MANY_BLOCKS = 1024 };

/* Another block size or another number may take the kernel down another path. */
static uint64_t bit_of(const cuk__launch *launch) {
    uint64_t hash = cuk__volume(launch->shape.block) * 31 + launch->shape.block.x;
    for (unsigned i = 0; i < launch->kernel->row->count; i++)
        for (size_t k = 0; launch->kernel->layouts[i].access == CUK__NUMBER && k < launch->kernel->layouts[i].size; k++)
            hash = hash * 31 + ((const unsigned char *)launch->args[i])[k];
    return (uint64_t)1 << (hash * 0x9e3779b97f4a7c15U >> 58);
}

/* It often has work that no other block has. */
static bool is_last(const cuk__cpu_block *block, unsigned block_x) {
    return block_x + 1 == block->grid_size[0] && block->index[1] + 1 == block->grid_size[1] &&
           block->index[2] + 1 == block->grid_size[2];
}

static bool is_power_of_four(uint64_t number) {
    return (number & UINT64_MAX / 3) && !(number & (number - 1));
}

bool cuk__wants_lockstep(cuk__executor *executor, cuk__cpu_twin *twin, unsigned block_x) {
    if (executor->thread_count == 1)
        return false;
    if (!executor->launch_bit)
        executor->launch_bit = bit_of(executor->job->launch);
    if (executor->checks || cuk__load(&twin->is_needed) || cuk__load(&twin->clean_blocks) < FIRST_BLOCKS ||
        !(cuk__load(&twin->clean_launches) & executor->launch_bit))
        return true;
    const uint64_t number = FIRST_BLOCKS + cuk__fetch_add(&twin->blocks, 1);
    if (number >= cuk__load(&twin->next_watched)) {
        cuk__store(&twin->next_watched, number + (number < MANY_BLOCKS ? number / GAP_DIVISOR : number));
        return true;
    }
    const uint64_t lasts = is_last(&executor->block, block_x) ? cuk__fetch_add(&twin->last_blocks, 1) + 1 : 0;
    if (is_power_of_four(lasts))
        return true;
    if (!cuk__load(&twin->has_run_without))
        cuk__store(&twin->has_run_without, true);
    return false;
}

cuk_status cuk__judge_block(const cuk__executor *executor) {
    const cuk__hazards *hazards = &executor->lockstep->hazards;
    cuk__cpu_twin *twin = executor->twin;
    const uint64_t clean = cuk__load(&twin->clean_launches);
    if (hazards->is_out_of_memory)
        return cuk__fault_memory(executor);
    if (!hazards->is_found) {
        cuk__fetch_add(&twin->clean_blocks, 1);
        cuk__compare_exchange(&twin->clean_launches, clean, clean | executor->launch_bit);
        return CUK_OK;
    }
    cuk__store(&twin->is_needed, true);
    if (cuk__load(&twin->has_run_without) && clean & executor->launch_bit)
        return cuk__fault_late_lockstep(executor, hazards->ranks[0], hazards->ranks[1]);
    return CUK_OK;
}
