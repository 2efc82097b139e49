/* The CPU back end's table, its one device, and its streams and events. Work runs at its call, so all that there is to
 * do for a stream or an event is to see that it exists. An event's value is the time of its last record, or 0. */
#include "backend/cpu/cpu.h"
#include "base/handles.h"
#include "os/atomic.h"

static cuk_status start(int *device_count) {
    *device_count = 1;
    return CUK_OK;
}

static cuk_status device_current(int *device) {
    *device = 0;
    return CUK_OK;
}

static cuk_status device_memory(size_t *free_bytes, size_t *total_bytes) {
    cuk__host_memory(free_bytes, total_bytes);
    return CUK_OK;
}

static cuk_status device_describe(int device, cuk_device_info *info) {
    (void)device;
    *info = (cuk_device_info){.name = "CPU",
                              .multiprocessors = cuk__cpu_workers(),
                              .warp_size = 32,
                              .max_threads = CUK__CPU_MAX_THREADS,
                              .max_shmem = CUK__CPU_MAX_SHMEM,
                              .cooperative = true,
                              .managed_memory = true,
                              .concurrent_managed_access = true};
    size_t free_bytes = 0;
    return device_memory(&free_bytes, &info->memory_bytes);
}

static cuk_status context_current(cuk__context *context) {
    *context = (cuk__context){.id = 1};
    return CUK_OK;
}

static cuk_status check_stream(cuk_stream stream) {
    if (cuk__is_built_in(stream) || cuk__handle_find(stream, CUK__STREAM_HANDLE))
        return CUK_OK;
    return cuk__fail(CUK_ERROR_INVALID, "the stream %p was destroyed, or never created", (void *)stream);
}

static cuk_status check_event(cuk_event event) {
    if (cuk__handle_find(event, CUK__EVENT_HANDLE))
        return CUK_OK;
    return cuk__fail(CUK_ERROR_INVALID, "the event %p was destroyed, or never created", (void *)event);
}

static cuk_status stream_create(cuk_stream *stream, bool non_blocking, int priority) {
    (void)non_blocking;
    (void)priority;
    *stream = (cuk_stream)cuk__handle_create(CUK__STREAM_HANDLE);
    return *stream ? CUK_OK : cuk__fail_host_memory("a stream");
}

static cuk_status stream_is_captured(cuk_stream stream, bool *captured) {
    *captured = false;
    return check_stream(stream);
}

static cuk_status event_create(cuk_event *event) {
    *event = (cuk_event)cuk__handle_create(CUK__EVENT_HANDLE);
    return *event ? CUK_OK : cuk__fail_host_memory("an event");
}

static cuk_status event_destroy(cuk_event event) {
    CUK__TRY(check_event(event));
    cuk__handle_destroy((cuk__handle *)event);
    return CUK_OK;
}

static uint64_t *time_of(cuk_event event) {
    return &((cuk__handle *)event)->as.value;
}

static cuk_status event_elapsed(cuk_event start, cuk_event end, float *milliseconds) {
    CUK__TRY(check_event(start));
    CUK__TRY(check_event(end));
    uint64_t started = cuk__load(time_of(start)), ended = cuk__load(time_of(end));
    if (!started || !ended)
        return cuk__fail(CUK_ERROR_INVALID, "cuk_event_elapsed: the event `%s` was never recorded",
                         started ? "end" : "start");
    *milliseconds = (float)((double)(int64_t)(ended - started) * 1e-6);
    return CUK_OK;
}

static cuk_status send_command(const cuk__command *command) {
    if (check_stream(command->stream) != CUK_OK)
        return command->kind != CUK__LAUNCH ? CUK_ERROR_INVALID
                                            : cuk__fail(CUK_ERROR_INVALID, "kernel `%s`: %s",
                                                        command->as.launch.kernel->row->name, cuk_last_error());
    switch (command->kind) {
    case CUK__LAUNCH:
        return cuk__cpu_run(&command->as.launch);
    case CUK__TRANSFER:
        return cuk__cpu_transfer(&command->as.transfer);
    case CUK__ALLOCATE:
        return cuk__cpu_allocate(command->as.allocation.pointer, command->as.allocation.bytes,
                                 command->as.allocation.kind);
    case CUK__FREE:
    case CUK__FREE_ASYNC:
    case CUK__UNPIN:
        return cuk__cpu_release(command->as.pointer, command->kind);
    case CUK__PIN:
        return cuk__cpu_pin(command->as.span.pointer, command->as.span.bytes);
    case CUK__CALLBACK:
        command->as.callback.function(command->as.callback.user);
        return CUK_OK;
    case CUK__RECORD_EVENT:
        CUK__TRY(check_event(command->as.event));
        cuk__store(time_of(command->as.event), cuk__nanoseconds());
        return CUK_OK;
    case CUK__WAIT_FOR_EVENT:
    case CUK__SYNCHRONIZE_EVENT:
        return check_event(command->as.event);
    case CUK__DESTROY_STREAM:
        cuk__handle_destroy((cuk__handle *)command->stream);
        return CUK_OK;
    case CUK__QUERY_STREAM:
    case CUK__QUERY_EVENT:
        *command->as.query.done = command->kind == CUK__QUERY_STREAM || check_event(command->as.query.event) == CUK_OK;
        return *command->as.query.done ? CUK_OK : CUK_ERROR_INVALID;
    case CUK__TIME_EVENTS:
        return event_elapsed(command->as.timing.start, command->as.timing.end, command->as.timing.milliseconds);
    default:
        return CUK_OK;
    }
}

const cuk__backend cuk__cpu_backend = {
    .name = "cpu",
    .start = start,
    .after_fork = cuk__cpu_after_fork,
    .send = send_command,
    .device_current = device_current,
    .device_describe = device_describe,
    .device_memory = device_memory,
    .context_current = context_current,
    .load = cuk__cpu_load,
    .occupancy = cuk__cpu_occupancy,
    .locate = cuk__cpu_locate,
    .stream_create = stream_create,
    .stream_is_captured = stream_is_captured,
    .event_create = event_create,
    .event_destroy = event_destroy,
};
