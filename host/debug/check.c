/* What check mode does round a launch, a copy and a fill. */
#include "debug/debug.h"

#include <inttypes.h>
#include <string.h>

static char *pointer_at(const void *argument, size_t offset) {
    char *pointer = NULL;
    memcpy(&pointer, (const char *)argument + offset, sizeof pointer);
    return pointer;
}

static bool is_known(uintptr_t address) {
    cuk__location location = cuk__active->locate((const void *)address);
    return location.kind != CUK__PAGEABLE || location.error;
}

/* Memory that is allocated during a capture does not exist until its graph runs, so there an unknown pointer passes. */
static cuk_status check_pointer(const cuk__launch *launch, unsigned index, bool captured) {
    const char *pointer = pointer_at(launch->args[index], 0);
    uintptr_t address = (uintptr_t)pointer;
    unsigned alignment = launch->kernel->layouts[index].target_alignment;
    cuk__location guarded;
    bool freed = cuk__guarded_find(pointer, &guarded) && guarded.kind == CUK__FREED &&
                 address - (uintptr_t)guarded.start <= guarded.bytes;
    bool unknown = pointer && !captured && !is_known(address) && !is_known(address - 1);
    if (!freed && !unknown && address % alignment == 0)
        return CUK_OK;

    cuk__fail(CUK_ERROR_INVALID, " is %p, ", (const void *)pointer);
    if (freed)
        cuk__append("in an allocation of %zu bytes that was freed", guarded.bytes);
    else if (unknown)
        cuk__append("a host pointer or memory that was freed. Allocate it with cuk_malloc, cuk_malloc_managed or "
                    "cuk_malloc_pinned");
    else
        cuk__append("which is misaligned: what it points to must be aligned to %u bytes", alignment);
    return cuk__of_parameter(launch->kernel->owner, index, CUK_ERROR_INVALID);
}

static cuk_status check_guards_at(const cuk__launch *launch, unsigned index, const char *pointer, cuk_stream stream,
                                  const char *culprit) {
    cuk__location guarded;
    if (!cuk__guarded_find(pointer, &guarded) || guarded.kind == CUK__FREED)
        return CUK_OK;
    cuk_status status = cuk__guards_inspect(guarded, stream);
    if (status != CUK_ERROR_KERNEL_FAULT)
        return status;
    return cuk__of_parameter(launch->kernel->owner, index,
                             cuk__fail(status, ": %s wrote %s", culprit, cuk_last_error()));
}

/* Any word of a struct may be a pointer. Every damaged guard is mended, so that the next launch is not blamed. */
cuk_status cuk__check_guards(const cuk__launch *launch, cuk_stream stream, const char *culprit) {
    cuk__first_failure first;
    first.status = CUK_OK;
    /* An allocation that is given twice is named by the parameter that may write it. */
    for (int read_only = 0; read_only < 2; read_only++) {
        for (unsigned i = 0; i < launch->kernel->row->count; i++) {
            const cuk__layout *layout = &launch->kernel->layouts[i];
            if (layout->access == CUK__NUMBER || (layout->access == CUK__READ_POINTER) != read_only)
                continue;
            for (size_t offset = 0; offset + sizeof(void *) <= layout->size; offset += sizeof(void *))
                cuk__keep_first(&first,
                                check_guards_at(launch, i, pointer_at(launch->args[i], offset), stream, culprit));
        }
    }
    return cuk__report_first(&first);
}

enum { SHOWN_BYTES = 16 };

/* Every machine that has CUDA or HIP is little-endian. */
static void append_integer(const void *value, size_t size, bool is_signed) {
    uint64_t bits = 0, sign = (uint64_t)1 << (8 * size - 1);
    memcpy(&bits, value, size);
    if (is_signed)
        cuk__append("%" PRId64, (int64_t)((bits ^ sign) - sign));
    else
        cuk__append("%" PRIu64, bits);
}

static void append_value(const cuk__layout *layout, const void *value) {
    union {
        void *pointer;
        float single;
        double wide;
        unsigned char bytes[SHOWN_BYTES];
    } as;
    size_t shown = layout->size < SHOWN_BYTES ? layout->size : SHOWN_BYTES;
    memcpy(&as, value, shown);
    if (layout->parameter_kind == CUK_PARAMETER_POINTER) {
        cuk__append("%#" PRIxPTR, (uintptr_t)as.pointer);
    } else if (layout->parameter_kind == CUK_PARAMETER_OTHER || layout->size > sizeof(uint64_t)) {
        for (size_t i = 0; i < shown; i++)
            cuk__append("%c%02x", i ? ' ' : '{', as.bytes[i]);
        cuk__append("%s}", shown < layout->size ? " ..." : "");
    } else if (layout->parameter_kind == CUK_PARAMETER_FLOATING) {
        cuk__append("%g", layout->size == sizeof(float) ? as.single : as.wide);
    } else {
        append_integer(value, layout->size, layout->parameter_kind == CUK_PARAMETER_SIGNED);
    }
}

/* Adds the shape and the values of the arguments to the message. */
static void append_launch(const cuk__launch *launch) {
    const cuk__kernel *kernel = launch->kernel->owner;
    cuk_dim3 grid = launch->shape.grid, block = launch->shape.block;
    cuk__append(". The launch had grid (%u, %u, %u), block (%u, %u, %u) and shmem %u: %s(", grid.x, grid.y, grid.z,
                block.x, block.y, block.z, launch->shape.shmem, kernel->name);
    for (unsigned i = 0; i < kernel->count; i++) {
        const char *name = kernel->parameters[i].name;
        cuk__append("%s%s%s", i ? ", " : "", name, *name ? " = " : "");
        append_value(&launch->kernel->layouts[i], launch->args[i]);
    }
    cuk__append(")");
}

static cuk_status launch_and_wait(const cuk__command *command) {
    CUK__TRY(cuk__mode_on(CUK__PROFILE) ? cuk__timed_launch(command) : cuk__active->send(command));
    cuk_status status = CUK__SEND(CUK__SYNCHRONIZE_STREAM, .stream = command->stream);
    return status == CUK_OK
               ? CUK_OK
               : cuk__fail(status, "kernel `%s`: %s", command->as.launch.kernel->row->name, cuk_last_error());
}

static cuk_status checked_launch(const cuk__command *command) {
    const cuk__launch *launch = &command->as.launch;
    cuk_stream stream = command->stream;
    /* So that this kernel is not blamed for the fault of earlier work. */
    CUK__TRY(CUK__SEND(CUK__SYNCHRONIZE_STREAM, .stream = stream));
    CUK__TRY(cuk__check_guards(launch, stream, "it was not launched, because the host or earlier work"));
    cuk__first_failure first;
    first.status = CUK_OK;
    cuk__keep_first(&first, launch_and_wait(command));
    if (first.status == CUK_OK || first.status == CUK_ERROR_KERNEL_FAULT)
        cuk__keep_first(&first, cuk__check_guards(launch, stream, "the kernel"));
    cuk_status status = cuk__report_first(&first);
    if (status == CUK_ERROR_KERNEL_FAULT || status == CUK_ERROR_CONTEXT_LOST)
        append_launch(launch);
    return status;
}

cuk_status cuk__send_watched(const cuk__command *command, bool checking) {
    cuk__sender *watcher = NULL;
    if (command->kind == CUK__LAUNCH)
        watcher = checking ? checked_launch : cuk__mode_on(CUK__PROFILE) ? cuk__timed_launch : NULL;
    else if (command->kind == CUK__ALLOCATE && checking)
        watcher = cuk__guarded_allocate;
    else if ((command->kind == CUK__FREE || command->kind == CUK__FREE_ASYNC) && cuk__load(&cuk__guarded_count))
        return cuk__send_relaxed(cuk__guarded_release, command);
    if (!watcher)
        return cuk__active->send(command);
    /* Work that is being captured cannot be waited for or timed. */
    bool captured = false;
    CUK__TRY(cuk__active->stream_is_captured(command->stream, &captured));
    return cuk__send_relaxed(captured ? cuk__active->send : watcher, command);
}

static cuk_status check_pointers(const cuk__launch *launch, cuk_stream stream) {
    bool captured = false;
    CUK__TRY(cuk__check_layouts(launch->kernel));
    CUK__TRY(cuk__active->stream_is_captured(stream, &captured));
    for (unsigned i = 0; i < launch->kernel->row->count; i++)
        if (cuk__is_pointer(&launch->kernel->layouts[i]))
            CUK__TRY(check_pointer(launch, i, captured));
    return CUK_OK;
}

cuk_status cuk__check_span(const char *function, const char *name, const void *pointer, size_t bytes) {
    cuk__location allocation;
    if (!cuk__guarded_find(pointer, &allocation))
        allocation = cuk__active->locate(pointer);
    if (allocation.kind == CUK__FREED)
        return cuk__fail(CUK_ERROR_INVALID, "%s: `%s` is %p, in an allocation of %zu bytes that was freed", function,
                         name, pointer, allocation.bytes);
    size_t offset = (uintptr_t)pointer - (uintptr_t)allocation.start;
    if (allocation.bytes && (offset > allocation.bytes || bytes > allocation.bytes - offset))
        return cuk__fail(CUK_ERROR_INVALID,
                         "%s: `%s` is at offset %td of an allocation of %zu bytes, so %zu bytes from there do not fit",
                         function, name, (ptrdiff_t)offset, allocation.bytes, bytes);
    return CUK_OK;
}

static cuk_status check_transfer(const char *function, const cuk__transfer *transfer, cuk_stream stream) {
    CUK__TRY(cuk__check_span(function, "to", transfer->to, cuk__to_span(transfer)));
    if (transfer->from)
        return cuk__check_span(function, "from", transfer->from, cuk__from_span(transfer));
    bool captured = false;
    CUK__TRY(cuk__active->stream_is_captured(stream, &captured));
    if (captured || is_known((uintptr_t)transfer->to))
        return CUK_OK;
    return cuk__fail(CUK_ERROR_INVALID, "%s: `to` is %p, a host pointer or memory that was freed", function,
                     transfer->to);
}

cuk_status cuk__check_command(const cuk__command *command) {
    if (command->kind == CUK__LAUNCH)
        return check_pointers(&command->as.launch, command->stream);
    if (command->kind == CUK__TRANSFER)
        return check_transfer(command->function, &command->as.transfer, command->stream);
    return CUK_OK;
}
