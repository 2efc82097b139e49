/* The machine, its contexts and objects, and the failures that tests choose. */
#include "state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OBJECTS = 1024, MAX_FUNCTIONS = 128 };

mock_machine mock = {.driver_version = CUDART_VERSION,
                     .device_count = MOCK_DEVICES,
                     .devices = {{9, 10, 227 * 1024, true, false}, {8, 4, 99 * 1024, false, false}}};

_Thread_local CUcontext current_context;
_Thread_local cudaError_t pending_error;
_Thread_local CUstreamCaptureMode capture_mode;

static struct CUctx_st contexts[MAX_CONTEXTS];
static int own_contexts;
static unsigned long long last_serial;

static object objects[MAX_OBJECTS];
static object *objects_end = objects;

static struct {
    const char *function;
    long count;
} calls[MAX_FUNCTIONS];
static long all_calls, failing_call;
static const char *failing_function;
static cudaError_t failure;

void undefined(const char *what) {
    fprintf(stderr, "undefined in CUDA: %s\n", what);
    abort();
}

/* CUDA's headers rename some functions, to end with _v2. */
static bool is_named(const char *function, const char *name) {
    size_t length = strlen(name);
    return strncmp(function, name, length) == 0 && (function[length] == '\0' || function[length] == '_');
}

cudaError_t enter(const char *function) {
    size_t i = 0;
    while (calls[i].function && calls[i].function != function)
        i++;
    calls[i].function = function;
    calls[i].count++;
    if (++all_calls == failing_call)
        return cudaErrorUnknown;
    if (failing_function && is_named(function, failing_function))
        return failure;
    return mock.unloading ? cudaErrorCudartUnloading : cudaSuccess;
}

cudaError_t enter_context(const char *function) {
    PASS_ON(cudaError_t, enter(function));
    if (!current_context)
        return cudaErrorDeviceUninitialized;
    return current_context->id ? current_context->fault : cudaErrorContextIsDestroyed;
}

void mock_fail(const char *function, cudaError_t error) {
    failing_function = function;
    failure = error;
}

bool mock_fail_nth(long nth) {
    bool came = failing_call && all_calls >= failing_call;
    failing_call = nth ? all_calls + nth : 0;
    return came;
}

long mock_calls(const char *function) {
    long count = 0;
    for (size_t i = 0; calls[i].function; i++)
        count += !function || is_named(calls[i].function, function) ? calls[i].count : 0;
    return count;
}

unsigned long long new_serial(void) {
    return ++last_serial;
}

static CUcontext start_context(CUcontext context, int device) {
    if (!context->id) {
        *context = (struct CUctx_st){.id = new_serial(), .index = (int)(context - contexts), .device = device};
        context->legacy = (stream_state){.context = context, .id = new_serial()};
    }
    return current_context = context;
}

void use_primary_context(int device) {
    start_context(&contexts[device], device);
}

void end_context(CUcontext context) {
    abandon_context(context);
    context->id = 0;
    memset(context->functions, 0, sizeof context->functions);
    for (object *each = objects; each < objects_end; each++)
        if (each->context == context)
            each->kind = NONE;
}

CUcontext mock_context_create(int device) {
    if (MOCK_DEVICES + own_contexts == MAX_CONTEXTS)
        undefined("too many contexts for the mock");
    return start_context(&contexts[MOCK_DEVICES + own_contexts++], device);
}

void mock_context_destroy(CUcontext context) {
    end_context(context);
    if (current_context == context)
        current_context = NULL;
}

object *next_object(object *previous, object_kind kind) {
    for (object *each = previous ? previous + 1 : objects; each < objects_end; each++)
        if (each->kind == kind)
            return each;
    return NULL;
}

object *object_create(object_kind kind) {
    /* Queued frees give slots back. */
    if (objects_end == objects + MAX_OBJECTS && !next_object(NULL, NONE))
        mock_finish();
    object *created = next_object(NULL, NONE);
    created = created ? created : objects_end;
    if (created == objects + MAX_OBJECTS)
        undefined("too many objects for the mock");
    objects_end += created == objects_end;
    created->kind = kind;
    created->context = current_context;
    created->serial = new_serial();
    created->start = created->contents;
    created->bytes = 0;
    created->absent = created->in_graph = created->free_queued = created->release_failed = false;
    return created;
}

static object *slot_at(const void *address) {
    size_t index = ((uintptr_t)address - (uintptr_t)objects) / sizeof *objects;
    return index < MAX_OBJECTS ? &objects[index] : NULL;
}

object *object_at(const void *handle, object_kind kind) {
    object *found = slot_at(handle);
    if (!found || found != handle || found->kind != kind)
        undefined("a handle that was destroyed, or never made");
    return found;
}

cudaError_t object_release(object *released, cudaError_t entered) {
    if (entered == cudaSuccess)
        released->kind = NONE;
    released->release_failed = true;
    return entered;
}

static bool holds(const object *memory, const void *pointer) {
    return (uintptr_t)pointer - (uintptr_t)memory->start < memory->bytes;
}

object *memory_at(const void *pointer) {
    object *found = slot_at(pointer);
    if (found)
        return found->kind >= DEVICE && holds(found, pointer) ? found : NULL;
    do
        found = next_object(found, REGISTERED);
    while (found && !holds(found, pointer));
    return found;
}

reference refer_to(object *target) {
    return (reference){target, target ? target->serial : 0};
}

bool still_exists(reference to) {
    return !to.target || (to.target->kind != NONE && to.target->serial == to.serial);
}

long mock_objects(void) {
    long count = 0;
    for (const object *each = objects; each < objects_end; each++)
        count += each->kind != NONE && each->kind != VARIABLE && !each->release_failed && !each->free_queued;
    return count;
}
