#include "backend/memory.h"

#include "base/error.h"

cuk_status cuk__check_release(const void *pointer, cuk__location location, bool async) {
    const char *function = async ? "cuk_free_async" : "cuk_free";
    if (location.kind == CUK__FREED)
        return cuk__fail(CUK_ERROR_INVALID, "%s: %p, of an allocation of %zu bytes, was already freed", function,
                         pointer, location.bytes);
    if (location.kind == CUK__PAGEABLE || location.kind == CUK__VARIABLE)
        return cuk__fail(CUK_ERROR_INVALID,
                         "%s: %p is not an allocation: it was already freed, or is a host pointer or a variable",
                         function, pointer);
    if (location.bytes && location.start != pointer)
        return cuk__fail(CUK_ERROR_INVALID, "%s: %p is at offset %td of an allocation of %zu bytes, not at its start",
                         function, pointer, (const char *)pointer - location.start, location.bytes);
    if (async && (location.kind == CUK__PINNED || location.kind == CUK__MANAGED))
        return cuk__fail(CUK_ERROR_INVALID, "%s: %p is pinned or managed memory, which only cuk_free can free",
                         function, pointer);
    return CUK_OK;
}

cuk_status cuk__fail_pin(const void *pointer, size_t bytes) {
    return cuk__fail(CUK_ERROR_INVALID,
                     "cuk_pin: some of the %zu bytes at %p are already pinned, or are not writable host memory", bytes,
                     pointer);
}

cuk_status cuk__fail_unpin(const void *pointer) {
    return cuk__fail(CUK_ERROR_INVALID, "cuk_unpin: %p is not the start of a range that cuk_pin pinned", pointer);
}

cuk_status cuk__fail_free_pinned(const void *pointer) {
    return cuk__fail(CUK_ERROR_INVALID,
                     "cuk_free: %p is your own memory, which was only pinned. Call cuk_unpin, then free it yourself",
                     pointer);
}
