#include "runtime/send.h"

cuk_status cuk__send(const cuk__command *command) {
    cuk_stream stream = command->stream;
    switch (command->kind) {
    case CUK__LAUNCH:
        return cuk__active->launch(&command->as.launch, stream);
    case CUK__TRANSFER:
        return cuk__active->transfer(&command->as.transfer, stream, command->blocks);
    case CUK__ALLOCATE:
        return cuk__active->allocate(command->as.allocation.pointer, command->as.allocation.bytes,
                                     command->as.allocation.kind, stream);
    case CUK__FREE:
        return cuk__active->release(command->as.pointer);
    case CUK__FREE_ASYNC:
        return cuk__active->release_async(command->as.pointer, stream);
    case CUK__PIN:
        return cuk__active->pin(command->as.span.pointer, command->as.span.bytes);
    case CUK__UNPIN:
        return cuk__active->unpin(command->as.pointer);
    case CUK__PREFETCH:
        return cuk__active->prefetch(command->as.span.pointer, command->as.span.bytes, command->as.span.device, stream);
    case CUK__CALLBACK:
        return cuk__active->stream_callback(stream, command->as.callback.function, command->as.callback.user);
    case CUK__RECORD_EVENT:
        return cuk__active->event_record(command->as.event, stream);
    case CUK__WAIT_FOR_EVENT:
        return cuk__active->stream_wait(stream, command->as.event);
    case CUK__DESTROY_STREAM:
        return cuk__active->stream_destroy(stream);
    case CUK__SELECT_DEVICE:
        return cuk__active->device_select(command->as.device);
    case CUK__SYNCHRONIZE_DEVICE:
        return cuk__active->synchronize();
    case CUK__SYNCHRONIZE_STREAM:
        return cuk__active->stream_synchronize(stream);
    case CUK__SYNCHRONIZE_EVENT:
        return cuk__active->event_synchronize(command->as.event);
    case CUK__QUERY_STREAM:
        return cuk__active->stream_query(stream, command->as.query.done);
    case CUK__QUERY_EVENT:
        return cuk__active->event_query(command->as.query.event, command->as.query.done);
    case CUK__TIME_EVENTS:
        return cuk__active->event_elapsed(command->as.timing.start, command->as.timing.end,
                                          command->as.timing.milliseconds);
    case CUK__FLUSH:
        break;
    }
    return CUK_OK;
}
