#include "base/handles.h"

#include "os/atomic.h"
#include "os/os.h"

#include <stdlib.h>

/* A destroyed handle is recognised as such until this many more have been destroyed. */
enum { KEPT_RETIRED = 1024 };

static const uint64_t live = 0x63756b5f6c697600;

static cuk__handle *oldest_retired, *newest_retired;
static size_t retired_count;

cuk__handle *cuk__handle_create(cuk__handle_kind kind) {
    cuk__handle *handle = NULL;
    cuk__lock(CUK__LOCK_HANDLES);
    if (retired_count > KEPT_RETIRED) {
        handle = oldest_retired;
        oldest_retired = handle->as.next_retired;
        retired_count--;
    }
    cuk__unlock(CUK__LOCK_HANDLES);
    if (!handle)
        handle = malloc(sizeof *handle);
    if (handle) {
        handle->as.value = 0;
        cuk__store(&handle->tag, live + kind);
    }
    return handle;
}

cuk__handle *cuk__handle_find(void *pointer, cuk__handle_kind kind) {
    enum { FIRST_PAGE = 4096 };
    if ((uintptr_t)pointer < FIRST_PAGE || (uintptr_t)pointer % _Alignof(cuk__handle) != 0)
        return NULL;
    cuk__handle *handle = pointer;
    return cuk__load(&handle->tag) == live + kind ? handle : NULL;
}

void cuk__handle_destroy(cuk__handle *handle) {
    cuk__store(&handle->tag, 0);
    handle->as.next_retired = NULL;
    cuk__lock(CUK__LOCK_HANDLES);
    *(retired_count++ ? &newest_retired->as.next_retired : &oldest_retired) = handle;
    newest_retired = handle;
    cuk__unlock(CUK__LOCK_HANDLES);
}
