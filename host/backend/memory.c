#include "backend/memory.h"

#include "base/error.h"

cuk_status cuk__check_release(const void *pointer, cuk__location location, bool async) {
    const char *function = async ? "cuk_free_async" : "cuk_free";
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
