/* The CPU back end's entries in cuk__backend, other than the engine's. */
#ifndef CUK_CPU_H
#define CUK_CPU_H

#include "backend/backend.h"
#include "base/error.h"

cuk_status cuk__cpu_variable_address(const cuk__row *row, const cuk__code *code, void **address);
cuk_status cuk__cpu_allocate(void **pointer, size_t bytes, cuk__memory_kind kind, cuk_stream stream);
cuk_status cuk__cpu_release(void *pointer);
cuk_status cuk__cpu_release_async(void *pointer, cuk_stream stream);
cuk__location cuk__cpu_locate(const void *pointer);
cuk_status cuk__cpu_pin(void *pointer, size_t bytes);
cuk_status cuk__cpu_unpin(void *pointer);
cuk_status cuk__cpu_transfer(const cuk__transfer *transfer, cuk_stream stream, bool wait);

/* Work runs at its call, so all that there is to do for a stream or an event is to see that it exists. */
cuk_status cuk__cpu_check_stream(cuk_stream stream);
cuk_status cuk__cpu_check_event(cuk_event event);

cuk_status cuk__cpu_stream_create(cuk_stream *stream, bool non_blocking, int priority);
cuk_status cuk__cpu_stream_destroy(cuk_stream stream);
cuk_status cuk__cpu_stream_query(cuk_stream stream, bool *done);
cuk_status cuk__cpu_stream_wait(cuk_stream stream, cuk_event event);
cuk_status cuk__cpu_stream_callback(cuk_stream stream, void (*callback)(void *), void *user);
cuk_status cuk__cpu_stream_is_captured(cuk_stream stream, bool *captured);
cuk_status cuk__cpu_stream_describe(cuk_stream stream, cuk__stream_info *info);
cuk_status cuk__cpu_event_create(cuk_event *event);
cuk_status cuk__cpu_event_destroy(cuk_event event);
cuk_status cuk__cpu_event_record(cuk_event event, cuk_stream stream);
cuk_status cuk__cpu_event_query(cuk_event event, bool *done);
cuk_status cuk__cpu_event_elapsed(cuk_event start, cuk_event end, float *milliseconds);

cuk_status cuk__cpu_graph_create(cuk__graph **graph, size_t nodes);
cuk_status cuk__cpu_graph_add(cuk__graph *graph, const cuk__command *command, const uint32_t *after,
                              size_t after_count);
cuk_status cuk__cpu_graph_finish(cuk__graph *graph);
cuk_status cuk__cpu_graph_patch(cuk__graph *graph, size_t index, const cuk__command *command);
cuk_status cuk__cpu_graph_launch(cuk__graph *graph, cuk_stream stream);
void cuk__cpu_graph_destroy(cuk__graph *graph, bool context_alive);

#endif
