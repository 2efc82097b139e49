/* Memory that already exists: its kind, pinning it and prefetching it. */
#include "api/submit.h"
#include "debug/debug.h"

/* To the caller, check mode's guards and the memory that it holds back are no allocation. */
static cuk_status examine(const void *pointer, cuk__location *location) {
    *location = (cuk__location){.kind = CUK__PAGEABLE};
    CUK__TRY(cuk__start());
    if (!pointer)
        return CUK_OK;
    *location = cuk__active->locate(pointer);
    if (location->error)
        return cuk__active->fail(location->error, "asking about a pointer");
    cuk__location guarded;
    if (cuk__load(&cuk__guarded_count) && cuk__guarded_find(pointer, &guarded) &&
        (guarded.kind == CUK__FREED || (uintptr_t)pointer - (uintptr_t)guarded.start >= guarded.bytes))
        *location = (cuk__location){.kind = CUK__PAGEABLE};
    return CUK_OK;
}

cuk_status cuk_pointer_describe(const void *pointer, cuk_pointer_info *info) {
    CUK__REQUIRE(info);
    *info = (cuk_pointer_info){.device = CUK_HOST};
    cuk__location location;
    CUK__TRY(examine(pointer, &location));
    info->kind = location.kind > CUK__MANAGED ? CUK_MEMORY_DEVICE : (cuk_memory_kind)location.kind;
    if (info->kind == CUK_MEMORY_DEVICE || info->kind == CUK_MEMORY_MANAGED)
        info->device = location.device;
    return CUK_OK;
}

cuk_status cuk_pin(void *pointer, size_t bytes) {
    if (bytes == 0)
        return cuk__start();
    CUK__REQUIRE(pointer);
    if (bytes > CUK__MAX_BYTES || bytes > UINTPTR_MAX - (uintptr_t)pointer)
        return cuk__fail(CUK_ERROR_INVALID, "%s: `bytes` is %zu (a negative or overflowed size?)", __func__, bytes);
    cuk__location location;
    CUK__TRY(examine(pointer, &location));
    if (location.kind != CUK__PAGEABLE)
        return cuk__fail_pin(pointer, bytes);
    return cuk__submit(&(cuk__command){.kind = CUK__PIN, .as.span = {.pointer = pointer, .bytes = bytes}});
}

cuk_status cuk_unpin(void *pointer) {
    if (!pointer)
        return CUK_OK;
    return cuk__submit(&(cuk__command){.kind = CUK__UNPIN, .as.pointer = pointer});
}

cuk_status cuk_prefetch_async(const void *pointer, size_t bytes, int device, cuk_stream stream) {
    CUK__TRY(device == CUK_HOST ? cuk__start() : cuk__require_device(__func__, device));
    if (bytes == 0)
        return CUK_OK;
    CUK__REQUIRE(pointer);
    cuk__location location;
    CUK__TRY(examine(pointer, &location));
    if (location.kind != CUK__MANAGED)
        return cuk__fail(CUK_ERROR_INVALID, "%s: %p is not managed memory. Allocate it with cuk_malloc_managed",
                         __func__, pointer);
    CUK__TRY(cuk__check_span(__func__, "pointer", pointer, bytes));
    return cuk__submit(
        &(cuk__command){.kind = CUK__PREFETCH, .stream = stream, .as.span = {(void *)pointer, bytes, device}});
}
