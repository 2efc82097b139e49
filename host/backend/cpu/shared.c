#include "backend/cpu/executor.h"

#include <stdlib.h>
#include <string.h>

enum { GARBAGE = 0xcd, RED_ZONE = 64 };

static char *align_up(char *address, size_t alignment) {
    return address + (0 - (uintptr_t)address) % alignment;
}

static char *static_memory(cuk__shared_memory *shared) {
    return align_up(shared->bytes, CUK__SHARED_ALIGNMENT);
}

static cuk__placed_variable *make_room(cuk__shared_memory *shared, const cuk__cpu_asan *asan, size_t bytes,
                                       size_t alignment) {
    const size_t gap = asan ? RED_ZONE : 0, room = gap + alignment + bytes;
    if (shared->count == CUK__SHARED_VARIABLES || room > CUK__CPU_MAX_SHMEM - shared->static_bytes) {
        cuk__placed_variable *placed = malloc(sizeof *placed + room);
        if (placed)
            *placed = (cuk__placed_variable){.memory = align_up((char *)(placed + 1), alignment), .on_heap = true};
        return placed;
    }
    char *memory = align_up(static_memory(shared) + shared->static_bytes + gap, alignment);
    shared->static_bytes = (size_t)(memory - static_memory(shared)) + bytes;
    if (asan)
        asan->unpoison(memory, bytes);
    shared->records[shared->count] = (cuk__placed_variable){.memory = memory};
    return &shared->records[shared->count++];
}

static void *place(cuk__cpu_block *block, const void *variable, size_t bytes, size_t alignment) {
    cuk__executor *executor = (cuk__executor *)block;
    cuk__shared_memory *shared = &executor->shared;
    for (const cuk__placed_variable *placed = shared->placed; placed; placed = placed->next)
        if (placed->variable == variable)
            return placed->memory;
    cuk__placed_variable *placed = make_room(shared, executor->kernel->asan, bytes, alignment);
    if (!placed)
        return NULL;
    placed->variable = variable;
    placed->bytes = bytes;
    placed->next = shared->placed;
    shared->placed = placed;
    /* ThreadSanitizer would take a memset for this thread's store. */
    for (size_t i = 0; executor->checks && i < bytes; i++)
        ((volatile unsigned char *)placed->memory)[i] = GARBAGE;
    return placed->memory;
}

static bool holds(const cuk__cpu_block *block, const void *address) {
    const cuk__shared_memory *shared = &((const cuk__executor *)block)->shared;
    bool found = (uintptr_t)address - (uintptr_t)shared->bytes < sizeof shared->bytes;
    for (const cuk__placed_variable *placed = shared->placed; placed && !found; placed = placed->next)
        found = (uintptr_t)address - (uintptr_t)placed->memory < placed->bytes;
    return found;
}

void cuk__shared_begin(cuk__executor *executor) {
    const cuk__cpu_asan *asan = executor->kernel->asan;
    executor->block.place_shared = place;
    executor->block.is_shared = holds;
    executor->block.dynamic_shared = static_memory(&executor->shared) + CUK__CPU_MAX_SHMEM;
    if (asan) {
        asan->poison(executor->shared.bytes, sizeof executor->shared.bytes);
        asan->unpoison(executor->block.dynamic_shared, executor->job->launch->shape.shmem);
    }
}

void cuk__shared_end(cuk__executor *executor) {
    cuk__shared_memory *shared = &executor->shared;
    if (executor->kernel->asan)
        executor->kernel->asan->unpoison(shared->bytes, sizeof shared->bytes);
    if (!shared->placed)
        return;
    for (cuk__placed_variable *placed = shared->placed, *next; placed; placed = next) {
        next = placed->next;
        if (placed->on_heap)
            free(placed);
    }
    shared->placed = NULL;
    shared->static_bytes = shared->count = 0;
    memset(executor->block.recent, 0, sizeof executor->block.recent);
}

void cuk__shared_spoil(cuk__executor *executor) {
    memset(executor->block.dynamic_shared, GARBAGE, executor->job->launch->shape.shmem);
    for (const cuk__placed_variable *placed = executor->shared.placed; placed; placed = placed->next)
        memset(placed->memory, GARBAGE, placed->bytes);
}
