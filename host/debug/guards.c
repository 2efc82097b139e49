/* The allocations made in check mode. Each has a guard of known bytes at either end, and is held back for a while when
   it is freed, so that its address is not given out again. */
#include "base/ranges.h"
#include "debug/debug.h"

#include <stdlib.h>
#include <string.h>

enum {
    GUARD_BYTES = 512, /* a multiple of every alignment that CUDA gives */
    GUARD = 0xa5,
    GARBAGE = 0x7f, /* huge as an integer and as a float */
    MAX_HELD = 64,
    MAX_HELD_BYTES = 256 << 20
};

typedef struct block {
    cuk__range range; /* with both guards */
    cuk__memory_kind kind;
    uint64_t serial; /* 0 if the back end did not say */
    bool freed;
    struct block *next_held;
    cuk__origin origin;
} block;

/* Under CUK__LOCK_GUARDS. A block that is held stays in the list of them until it is released, even if it leaves the
   set. */
uint64_t cuk__guarded_count;
static cuk__range *blocks;
static block *oldest_held, *newest_held;
static size_t held_count, held_bytes;

static cuk__location view_of(const block *b) {
    return (cuk__location){.kind = b->freed ? CUK__FREED : b->kind,
                           .start = b->range.start + GUARD_BYTES,
                           .bytes = b->range.bytes - 2 * GUARD_BYTES};
}

static void remove_locked(block *b) {
    cuk__ranges_remove(&blocks, &b->range);
    cuk__store(&cuk__guarded_count, cuk__guarded_count - 1);
}

/* A device reset frees memory unseen. */
static bool exists(const block *b) {
    cuk__location location = cuk__active->locate(b->range.start);
    return location.error || (b->serial ? location.serial == b->serial : location.start == b->range.start);
}

static block *find_locked(const void *start, size_t bytes) {
    block *b;
    while ((b = (block *)cuk__ranges_find(blocks, start, bytes)) != NULL && !exists(b)) {
        remove_locked(b);
        if (!b->freed)
            free(b);
    }
    return b;
}

bool cuk__guarded_find(const void *pointer, cuk__location *guarded) {
    cuk__lock(CUK__LOCK_GUARDS);
    const block *b = find_locked(pointer, 1);
    if (b)
        *guarded = view_of(b);
    cuk__unlock(CUK__LOCK_GUARDS);
    return b != NULL;
}

static cuk_status release_now(void *pointer, bool async, cuk_stream stream) {
    return CUK__SEND(async ? CUK__FREE_ASYNC : CUK__FREE, .stream = async ? stream : NULL, .as.pointer = pointer);
}

/* Really frees the oldest of the held blocks, until no more than `kept` remain. With `async` it does not wait for the
   whole device, which no capture allows. */
static void release_held(size_t kept, bool async, cuk_stream stream) {
    for (;;) {
        cuk__lock(CUK__LOCK_GUARDS);
        block *b = held_count > kept || held_bytes > MAX_HELD_BYTES ? oldest_held : NULL;
        if (b) {
            oldest_held = b->next_held;
            held_count--;
            held_bytes -= b->range.bytes;
        }
        bool is_live = b && find_locked(b->range.start, 1) == b;
        if (is_live)
            remove_locked(b);
        cuk__unlock(CUK__LOCK_GUARDS);
        if (!b)
            return;
        if (is_live)
            release_now(b->range.start, async && b->kind == CUK__STREAM_ORDERED, stream);
        free(b);
    }
}

static cuk_status transfer(void *to, const void *from, int byte, size_t bytes, cuk_stream stream) {
    return CUK__SEND(CUK__TRANSFER, .blocks = true, .stream = stream,
                     .as.transfer = cuk__linear(to, from, byte, bytes));
}

static cuk_status write_guards(cuk__location guarded, cuk_stream stream) {
    CUK__TRY(transfer(guarded.start - GUARD_BYTES, NULL, GUARD, GUARD_BYTES, stream));
    return transfer(guarded.start + guarded.bytes, NULL, GUARD, GUARD_BYTES, stream);
}

cuk_status cuk__guards_inspect(cuk__location guarded, cuk_stream stream) {
    const ptrdiff_t offsets[] = {(ptrdiff_t)guarded.bytes, -GUARD_BYTES};
    for (int side = 0; side < 2; side++) {
        unsigned char guard[GUARD_BYTES] = {0};
        CUK__TRY(transfer(guard, guarded.start + offsets[side], 0, sizeof guard, stream));
        for (int i = 0; i < GUARD_BYTES; i++) {
            if (guard[i] != GUARD) {
                CUK__TRY(write_guards(guarded, stream));
                return cuk__fail(CUK_ERROR_KERNEL_FAULT, "at byte offset %td, %s of an allocation of %zu bytes",
                                 offsets[side] + i, side ? "before the start" : "past the end", guarded.bytes);
            }
        }
    }
    return CUK_OK;
}

/* The log may call the library, so the list is made under the lock and printed after it. A forked child that has lost
 * the GPU lists nothing, since the memory is its parent's. */
static void list_leaks(void) {
    if (!cuk__mode_on(CUK__CHECK) || !cuk__load(&cuk__started))
        return;
    cuk__lock(CUK__LOCK_GUARDS);
    const block *b = NULL;
    for (uintptr_t below = UINTPTR_MAX; (b = (const block *)cuk__ranges_find(blocks, NULL, below)) != NULL;
         below = (uintptr_t)b->range.start)
        if (!b->freed)
            cuk__leaks_add(&b->origin, b->kind, view_of(b).bytes);
    cuk__unlock(CUK__LOCK_GUARDS);
    cuk__leaks_log();
}

static cuk_status prepare(block *b, cuk_stream stream) {
    cuk__location guarded = view_of(b);
    b->serial = cuk__active->locate(b->range.start).serial;
    CUK__TRY(transfer(guarded.start, NULL, GARBAGE, guarded.bytes, stream));
    return write_guards(guarded, stream);
}

cuk_status cuk__guarded_allocate(const cuk__command *command) {
    void **pointer = command->as.allocation.pointer;
    size_t bytes = command->as.allocation.bytes;
    cuk__memory_kind kind = command->as.allocation.kind;
    cuk_stream stream = command->stream;
    void *start = NULL;
    size_t padded = bytes + 2 * GUARD_BYTES;
    cuk_status status = CUK__SEND(CUK__ALLOCATE, .stream = stream, .as.allocation = {&start, padded, kind, NULL});
    if (status == CUK_ERROR_OUT_OF_MEMORY) {
        release_held(0, kind == CUK__STREAM_ORDERED, stream);
        status = CUK__SEND(CUK__ALLOCATE, .stream = stream, .as.allocation = {&start, padded, kind, NULL});
    }
    CUK__TRY(status);
    block *b = malloc(sizeof *b);
    if (b)
        *b = (block){
            {.start = start, .bytes = padded}, kind, .origin = cuk__describe_origin(command->as.allocation.caller)};
    status = b ? prepare(b, stream) : CUK_ERROR_OUT_OF_MEMORY;
    if (status != CUK_OK) {
        CUK__SEND(CUK__FREE, .as.pointer = start);
        free(b);
        return status;
    }

    *pointer = view_of(b).start;
    cuk__lock(CUK__LOCK_GUARDS);
    find_locked(start, padded); /* drops what a reset left at this address */
    cuk__ranges_insert(&blocks, &b->range);
    cuk__store(&cuk__guarded_count, cuk__guarded_count + 1);
    cuk__at_last_exit = list_leaks;
    cuk__unlock(CUK__LOCK_GUARDS);
    return CUK_OK;
}

static cuk_status inspect_once_idle(cuk__location guarded, bool async, cuk_stream stream) {
    CUK__TRY(async ? CUK__SEND(CUK__SYNCHRONIZE_STREAM, .stream = stream)
                   : CUK__SEND(CUK__SYNCHRONIZE_DEVICE, .as.pointer = guarded.start));
    cuk_status status = cuk__guards_inspect(guarded, stream);
    if (status != CUK_ERROR_KERNEL_FAULT)
        return status;
    return cuk__fail(status, "%p is now freed, but the host, or a kernel that did not get it as an argument, wrote %s",
                     (void *)guarded.start, cuk_last_error());
}

static void hold(block *b) {
    cuk__lock(CUK__LOCK_GUARDS);
    *(held_count++ ? &newest_held->next_held : &oldest_held) = b;
    newest_held = b;
    held_bytes += b->range.bytes;
    cuk__unlock(CUK__LOCK_GUARDS);
}

cuk_status cuk__guarded_release(const cuk__command *command) {
    void *pointer = command->as.pointer;
    cuk_stream stream = command->stream;
    bool async = command->kind == CUK__FREE_ASYNC, captured = false;
    if (async && cuk__active->stream_is_captured(stream, &captured) == CUK_ERROR_INVALID)
        return CUK_ERROR_INVALID;
    bool inspecting = cuk__mode_on(CUK__CHECK) && !captured;

    cuk__lock(CUK__LOCK_GUARDS);
    block *b = find_locked(pointer, 1);
    const cuk__location guarded = b ? view_of(b) : (cuk__location){0};
    cuk_status status = b ? cuk__check_release(pointer, guarded, async) : CUK_OK;
    if (b && status == CUK_OK)
        b->freed = true;
    cuk__unlock(CUK__LOCK_GUARDS);
    CUK__TRY(status);
    if (!b)
        return cuk__active->send(command);

    /* Guards that cannot be read, as in an atexit handler that outlives the GPU's runtime, do not stop the free. */
    if (inspecting && (status = inspect_once_idle(guarded, async, stream)) != CUK_ERROR_SYSTEM) {
        hold(b);
        release_held(MAX_HELD, async, stream);
        return status;
    }
    cuk__lock(CUK__LOCK_GUARDS);
    if (find_locked(pointer, 1) == b)
        remove_locked(b);
    cuk__unlock(CUK__LOCK_GUARDS);
    free(b);
    if (!async)
        release_held(0, false, NULL);
    return release_now(guarded.start - GUARD_BYTES, async, stream);
}
