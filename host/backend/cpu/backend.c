/* The CPU back end's table, and its one device. */
#include "backend/cpu/cpu.h"
#include "backend/cpu/engine.h"

static cuk_status succeed(void) {
    return CUK_OK;
}

static cuk_status device_count(int *count) {
    *count = 1;
    return CUK_OK;
}

static cuk_status device_select(int device) {
    (void)device;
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

static bool context_alive(cuk__context context) {
    (void)context;
    return true;
}

static cuk_status context_select(cuk__context context) {
    (void)context;
    return CUK_OK;
}

static cuk_status launch(const cuk__launch *work, cuk_stream stream) {
    if (cuk__cpu_check_stream(stream) != CUK_OK)
        return cuk__fail(CUK_ERROR_INVALID, "kernel `%s`: %s", work->kernel->row->name, cuk__message_text());
    return cuk__cpu_run(work);
}

static cuk_status examine(const void *pointer, cuk__location *location) {
    *location = cuk__cpu_locate(pointer);
    return CUK_OK;
}

static cuk_status synchronize_owner(cuk__location location) {
    (void)location;
    return CUK_OK;
}

static cuk_status prefetch(const void *pointer, size_t bytes, int device, cuk_stream stream) {
    (void)pointer, (void)bytes, (void)device;
    return cuk__cpu_check_stream(stream);
}

const cuk__backend cuk__cpu_backend = {
    .name = "cpu",
    .start = succeed,
    .after_fork = cuk__cpu_after_fork,
    .device_count = device_count,
    .device_select = device_select,
    .device_current = device_current,
    .device_describe = device_describe,
    .device_memory = device_memory,
    .synchronize = succeed,
    .context_current = context_current,
    .context_alive = context_alive,
    .context_select = context_select,
    .load = cuk__cpu_load,
    .occupancy = cuk__cpu_occupancy,
    .launch = launch,
    .variable_address = cuk__cpu_variable_address,
    .allocate = cuk__cpu_allocate,
    .release = cuk__cpu_release,
    .release_async = cuk__cpu_release_async,
    .locate = cuk__cpu_locate,
    .examine = examine,
    .synchronize_owner = synchronize_owner,
    .pin = cuk__cpu_pin,
    .unpin = cuk__cpu_unpin,
    .prefetch = prefetch,
    .transfer = cuk__cpu_transfer,
    .stream_create = cuk__cpu_stream_create,
    .stream_destroy = cuk__cpu_stream_destroy,
    .stream_synchronize = cuk__cpu_check_stream,
    .stream_query = cuk__cpu_stream_query,
    .stream_wait = cuk__cpu_stream_wait,
    .stream_callback = cuk__cpu_stream_callback,
    .stream_is_captured = cuk__cpu_stream_is_captured,
    .stream_describe = cuk__cpu_stream_describe,
    .event_create = cuk__cpu_event_create,
    .event_destroy = cuk__cpu_event_destroy,
    .event_record = cuk__cpu_event_record,
    .event_synchronize = cuk__cpu_check_event,
    .event_query = cuk__cpu_event_query,
    .event_elapsed = cuk__cpu_event_elapsed,
    .graph_create = cuk__cpu_graph_create,
    .graph_add = cuk__cpu_graph_add,
    .graph_finish = cuk__cpu_graph_finish,
    .graph_patch = cuk__cpu_graph_patch,
    .graph_launch = cuk__cpu_graph_launch,
    .graph_destroy = cuk__cpu_graph_destroy,
};
