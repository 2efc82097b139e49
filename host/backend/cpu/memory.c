/* Every kind of memory is the heap's. Its list is what tells a device pointer from a host pointer. */
#include "backend/cpu/cpu.h"
#include "base/ranges.h"
#include "base/sizes.h"

#include <stdlib.h>
#include <string.h>

typedef struct allocation {
    cuk__range range;
    cuk__memory_kind kind;
    uint64_t serial;
    bool is_callers; /* cuk_pin listed it */
} allocation;

/* Under CUK__LOCK_ALLOCATIONS. */
static cuk__range *allocations;
static uint64_t last_serial;

static cuk__location location_of(const allocation *found) {
    if (!found)
        return (cuk__location){.kind = CUK__PAGEABLE};
    return (cuk__location){found->kind, found->serial, found->range.start, found->range.bytes, false, 0};
}

static bool add_locked(void *start, size_t bytes, cuk__memory_kind kind, bool is_callers) {
    /* What overlaps is the variable of a table since unloaded, or memory that was freed while pinned. */
    for (cuk__range *old; (old = cuk__ranges_find(allocations, start, bytes)) != NULL; free(old))
        cuk__ranges_remove(&allocations, old);
    allocation *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = (allocation){{.start = start, .bytes = bytes}, kind, ++last_serial, is_callers};
    cuk__ranges_insert(&allocations, &added->range);
    return true;
}

cuk__location cuk__cpu_locate(const void *pointer) {
    cuk__lock(CUK__LOCK_ALLOCATIONS);
    cuk__location location = location_of((allocation *)cuk__ranges_find(allocations, pointer, 1));
    cuk__unlock(CUK__LOCK_ALLOCATIONS);
    return location;
}

cuk_status cuk__cpu_add_variable(void *start, size_t bytes) {
    cuk__lock(CUK__LOCK_ALLOCATIONS);
    const cuk__range *known = cuk__ranges_find(allocations, start, 1);
    bool listed =
        (known && known->start == start && known->bytes == bytes) || add_locked(start, bytes, CUK__VARIABLE, false);
    cuk__unlock(CUK__LOCK_ALLOCATIONS);
    return listed ? CUK_OK : cuk__fail_host_memory("the record of a variable");
}

/* A system that overcommits would grant more, and kill the process when a kernel touched it. */
static bool exceeds_machine(size_t bytes) {
    size_t free_bytes = 0, total_bytes = SIZE_MAX;
    if (bytes > (size_t)1 << 24)
        cuk__host_memory(&free_bytes, &total_bytes);
    return bytes > total_bytes;
}

cuk_status cuk__cpu_allocate(void **pointer, size_t bytes, cuk__memory_kind kind) {
    *pointer = exceeds_machine(bytes) ? NULL : cuk__aligned_alloc(bytes);
    if (!*pointer)
        return CUK_ERROR_OUT_OF_MEMORY;
    cuk__lock(CUK__LOCK_ALLOCATIONS);
    bool listed = add_locked(*pointer, bytes, kind, false);
    cuk__unlock(CUK__LOCK_ALLOCATIONS);
    if (listed)
        return CUK_OK;
    cuk__aligned_free(*pointer);
    return CUK_ERROR_OUT_OF_MEMORY;
}

/* Whether a command of this kind may end `found`, which can be null. */
static cuk_status check_end(const allocation *found, void *pointer, cuk__command_kind how) {
    const bool is_callers = found && found->is_callers;
    if (how == CUK__UNPIN)
        return is_callers && found->range.start == pointer ? CUK_OK : cuk__fail_unpin(pointer);
    if (how == CUK__FREE && is_callers)
        return cuk__fail_free_pinned(pointer);
    return cuk__check_release(pointer, location_of(found), how == CUK__FREE_ASYNC);
}

cuk_status cuk__cpu_release(void *pointer, cuk__command_kind how) {
    cuk__lock(CUK__LOCK_ALLOCATIONS);
    cuk__range *found = cuk__ranges_find(allocations, pointer, 1);
    cuk_status status = check_end((allocation *)found, pointer, how);
    if (status == CUK_OK)
        cuk__ranges_remove(&allocations, found);
    cuk__unlock(CUK__LOCK_ALLOCATIONS);
    CUK__TRY(status);
    free(found);
    if (how != CUK__UNPIN)
        cuk__aligned_free(pointer);
    return CUK_OK;
}

/* Nothing is page-locked. The list only gives the answers that a GPU would. */
cuk_status cuk__cpu_pin(void *pointer, size_t bytes) {
    cuk__lock(CUK__LOCK_ALLOCATIONS);
    bool overlaps = cuk__ranges_find(allocations, pointer, bytes) != NULL;
    bool added = !overlaps && add_locked(pointer, bytes, CUK__PINNED, true);
    cuk__unlock(CUK__LOCK_ALLOCATIONS);
    if (overlaps)
        return cuk__fail_pin(pointer, bytes);
    return added ? CUK_OK : cuk__fail_host_memory("the record of a pinned range");
}

cuk_status cuk__cpu_transfer(const cuk__transfer *transfer) {
    if (!cuk__fits(cuk__cpu_locate(transfer->to), transfer->to, cuk__to_span(transfer)) ||
        (transfer->from && !cuk__fits(cuk__cpu_locate(transfer->from), transfer->from, cuk__from_span(transfer))))
        return cuk__fail(CUK_ERROR_INVALID, "a copy or memset goes past the end of its allocation");
    for (size_t z = 0; z < transfer->depth; z++) {
        for (size_t y = 0; y < transfer->height; y++) {
            char *to = (char *)transfer->to + (z * transfer->to_slice_height + y) * transfer->to_pitch;
            size_t from_offset = (z * transfer->from_slice_height + y) * transfer->from_pitch;
            if (transfer->from)
                memmove(to, (const char *)transfer->from + from_offset, transfer->width);
            else
                memset(to, (int)transfer->byte, transfer->width);
        }
    }
    return CUK_OK;
}
