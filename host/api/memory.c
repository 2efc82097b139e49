/* Allocating and freeing. */
#include "api/submit.h"
#include "base/sizes.h"

/* What cudaMallocPitch gives on every GPU that CUDA 12 supports, so that textures can be bound. */
enum { PITCH_ALIGNMENT = 512 };

static cuk_status refuse_exhausted(const char *function, size_t bytes, cuk__memory_kind kind) {
    size_t free_bytes = 0, total_bytes = 0;
    if (kind == CUK__PINNED)
        cuk__host_memory(&free_bytes, &total_bytes);
    else if (cuk__active->device_memory(&free_bytes, &total_bytes) != CUK_OK)
        return cuk__fail(CUK_ERROR_OUT_OF_MEMORY, "%s: out of memory: asked for %zu bytes", function, bytes);
    return cuk__fail(CUK_ERROR_OUT_OF_MEMORY, "%s: out of memory: asked for %zu bytes%s, and %zu of %zu are free",
                     function, bytes, bytes > CUK__MAX_BYTES ? " (a negative or overflowed size?)" : "", free_bytes,
                     total_bytes);
}

static cuk_status allocate(const char *function, void **pointer, size_t bytes, cuk__memory_kind kind, cuk_stream stream,
                           const void *caller) {
    if (!pointer)
        return cuk__fail_null(function, "pointer");
    *pointer = NULL;
    CUK__TRY(cuk__start());
    if (bytes == 0)
        return CUK_OK;

    cuk_status status = CUK_ERROR_OUT_OF_MEMORY;
    if (bytes <= CUK__MAX_BYTES)
        status = cuk__submit(
            &(cuk__command){.kind = CUK__ALLOCATE, .stream = stream, .as.allocation = {pointer, bytes, kind, caller}});
    if (status == CUK_OK)
        return CUK_OK;
    *pointer = NULL;
    return status == CUK_ERROR_OUT_OF_MEMORY ? refuse_exhausted(function, bytes, kind) : status;
}

CUK__NOINLINE cuk_status cuk_malloc(void **pointer, size_t bytes) {
    return allocate(__func__, pointer, bytes, CUK__DEVICE, NULL, CUK__RETURN_ADDRESS());
}

CUK__NOINLINE cuk_status cuk_malloc_pinned(void **pointer, size_t bytes) {
    return allocate(__func__, pointer, bytes, CUK__PINNED, NULL, CUK__RETURN_ADDRESS());
}

CUK__NOINLINE cuk_status cuk_malloc_managed(void **pointer, size_t bytes) {
    return allocate(__func__, pointer, bytes, CUK__MANAGED, NULL, CUK__RETURN_ADDRESS());
}

CUK__NOINLINE cuk_status cuk_malloc_async(void **pointer, size_t bytes, cuk_stream stream) {
    return allocate(__func__, pointer, bytes, CUK__STREAM_ORDERED, stream, CUK__RETURN_ADDRESS());
}

CUK__NOINLINE cuk_status cuk_malloc_pitched(void **pointer, size_t *pitch, size_t width, size_t height, size_t depth) {
    CUK__REQUIRE(pointer);
    *pointer = NULL;
    CUK__REQUIRE(pitch);
    *pitch = 0;
    if (width && height && depth == 0)
        return cuk__fail_depth(__func__);
    size_t row = cuk__round_up(width, PITCH_ALIGNMENT), bytes = cuk__times(cuk__times(row, height), depth);
    cuk_status status = allocate(__func__, pointer, bytes, CUK__DEVICE, NULL, CUK__RETURN_ADDRESS());
    if (status == CUK_OK)
        *pitch = row;
    else if (status == CUK_ERROR_OUT_OF_MEMORY)
        cuk__append(". The width, height and depth are %zu, %zu and %zu%s", width, height, depth,
                    bytes == SIZE_MAX ? ", whose product overflows" : "");
    return status;
}

cuk_status cuk_free(void *pointer) {
    if (!pointer)
        return CUK_OK;
    return cuk__submit(&(cuk__command){.kind = CUK__FREE, .as.pointer = pointer});
}

cuk_status cuk_free_async(void *pointer, cuk_stream stream) {
    if (!pointer)
        return CUK_OK;
    return cuk__submit(&(cuk__command){.kind = CUK__FREE_ASYNC, .stream = stream, .as.pointer = pointer});
}
