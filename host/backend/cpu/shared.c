#include "backend/cpu/shared.h"

#include <stdlib.h>
#include <string.h>

enum { GARBAGE = 0xcd, RED_ZONE = 64 };

static char *align_up(char *address, size_t alignment) {
    return address + (0 - (uintptr_t)address) % alignment;
}

static char *static_memory(cuk__shared_memory *shared) {
    return align_up(shared->bytes, CUK__SHARED_ALIGNMENT);
}

static cuk__placed_variable *make_room(cuk__shared_memory *shared, size_t bytes, size_t alignment) {
    const size_t gap = shared->asan ? RED_ZONE : 0, room = gap + alignment + bytes;
    if (shared->count == CUK__SHARED_VARIABLES || room > CUK__CPU_MAX_SHMEM - shared->static_bytes) {
        cuk__placed_variable *placed = malloc(sizeof *placed + room);
        if (placed)
            *placed = (cuk__placed_variable){.memory = align_up((char *)(placed + 1), alignment), .on_heap = true};
        return placed;
    }
    char *memory = align_up(static_memory(shared) + shared->static_bytes + gap, alignment);
    shared->static_bytes = (size_t)(memory - static_memory(shared)) + bytes;
    if (shared->asan)
        shared->asan->unpoison(memory, bytes);
    shared->records[shared->count] = (cuk__placed_variable){.memory = memory};
    return &shared->records[shared->count++];
}

static void *place(cuk__cpu_shared *view, const void *variable, size_t bytes, size_t alignment) {
    cuk__shared_memory *shared = view->owner;
    for (const cuk__placed_variable *placed = shared->placed; placed; placed = placed->next)
        if (placed->variable == variable)
            return placed->memory;
    cuk__placed_variable *placed = make_room(shared, bytes, alignment);
    if (!placed)
        return NULL;
    placed->variable = variable;
    placed->bytes = bytes;
    placed->next = shared->placed;
    shared->placed = placed;
    /* ThreadSanitizer would take a memset for this thread's store. */
    for (size_t i = 0; shared->spoiled && i < bytes; i++)
        ((volatile unsigned char *)placed->memory)[i] = GARBAGE;
    return placed->memory;
}

static bool holds(const cuk__cpu_shared *view, const void *address) {
    const cuk__shared_memory *shared = view->owner;
    bool found = (uintptr_t)address - (uintptr_t)shared->bytes < sizeof shared->bytes;
    for (const cuk__placed_variable *placed = shared->placed; placed && !found; placed = placed->next)
        found = (uintptr_t)address - (uintptr_t)placed->memory < placed->bytes;
    return found;
}

void cuk__shared_begin(cuk__shared_memory *shared, cuk__cpu_shared *view, size_t dynamic_bytes,
                       const cuk__cpu_asan *asan) {
    view->owner = shared;
    view->place = place;
    view->holds = holds;
    view->dynamic = static_memory(shared) + CUK__CPU_MAX_SHMEM;
    shared->view = view;
    shared->asan = asan;
    shared->dynamic_bytes = dynamic_bytes;
    shared->spoiled = false;
    if (asan) {
        asan->poison(shared->bytes, sizeof shared->bytes);
        asan->unpoison(view->dynamic, dynamic_bytes);
    }
}

void cuk__shared_end(cuk__shared_memory *shared) {
    if (shared->asan)
        shared->asan->unpoison(shared->bytes, sizeof shared->bytes);
    if (!shared->placed)
        return;
    for (cuk__placed_variable *placed = shared->placed, *next; placed; placed = next) {
        next = placed->next;
        if (placed->on_heap)
            free(placed);
    }
    shared->placed = NULL;
    shared->static_bytes = shared->count = 0;
    memset(shared->view->recent, 0, sizeof shared->view->recent);
}

void cuk__shared_spoil(cuk__shared_memory *shared) {
    shared->spoiled = true;
    memset(shared->view->dynamic, GARBAGE, shared->dynamic_bytes);
    for (const cuk__placed_variable *placed = shared->placed; placed; placed = placed->next)
        memset(placed->memory, GARBAGE, placed->bytes);
}
