/* Operations: what CUDA checks when one is queued, and what it does when it runs. */
#include "state.h"

#include <string.h>

mock_launch mock_last_launch;
mock_prefetch mock_last_prefetch;

void set_attribute(operation *work, CUlaunchAttributeID id, const CUlaunchAttributeValue *value) {
    mock_launch *launch = &work->launch;
    work->has_priority |= id == CU_LAUNCH_ATTRIBUTE_PRIORITY;
    if (id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
        memcpy(launch->cluster, &value->clusterDim, sizeof launch->cluster);
    else if (id == CU_LAUNCH_ATTRIBUTE_PRIORITY)
        launch->priority = value->priority;
    else if (id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
        launch->cooperative = value->cooperative;
    else if (id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION)
        launch->dependent = value->programmaticStreamSerializationAllowed;
    else
        undefined("an attribute that the mock does not know");
}

cudaError_t check_launch(const operation *work) {
    CUfunction function = work->function;
    const mock_launch *launch = &work->launch;
    const mock_device *device = &mock.devices[current_context->device];
    if (function->context != current_context)
        return cudaErrorInvalidResourceHandle;
    if (launch->shmem > (unsigned)function->shmem_limit)
        return cudaErrorInvalidValue;
    for (int axis = 0; axis < 3; axis++) {
        if (!launch->grid[axis] || !launch->block[axis] || (axis > 0 && launch->grid[axis] > 65535))
            return cudaErrorInvalidValue;
        if (launch->cluster[axis] && launch->grid[axis] % launch->cluster[axis])
            return cudaErrorInvalidClusterSize;
    }
    if (launch->block[0] * launch->block[1] * launch->block[2] > (unsigned)function->kernel->max_threads)
        return cudaErrorLaunchOutOfResources;
    if (((launch->cluster[0] || launch->dependent) && device->major < 9) ||
        (launch->cooperative && !device->cooperative))
        return cudaErrorNotSupported;
    return cudaSuccess;
}

/* It keeps the attributes that `work` has. */
cudaError_t describe_launch(operation *work, const CUlaunchConfig *config, CUfunction function, void **args) {
    if (!function->kernel)
        undefined("a function whose context or module has ended");
    const unsigned grid[] = {config->gridDimX, config->gridDimY, config->gridDimZ};
    const unsigned block[] = {config->blockDimX, config->blockDimY, config->blockDimZ};
    work->kind = KERNEL;
    work->function = function;
    memcpy(work->launch.grid, grid, sizeof grid);
    memcpy(work->launch.block, block, sizeof block);
    work->launch.label = function->kernel->label;
    work->launch.shmem = config->sharedMemBytes;
    for (unsigned i = 0; i < config->numAttrs; i++)
        set_attribute(work, config->attrs[i].id, &config->attrs[i].value);
    for (unsigned i = 0; i < function->kernel->parameter_count; i++)
        memcpy(&work->arguments[i], args[i], function->kernel->sizes[i]);
    return check_launch(work);
}

/* A graph may be launched again after a kernel's memory was replaced at the same address. */
void refer_to_arguments(operation *work) {
    for (int i = 0; i < 2; i++)
        work->used[i] = refer_to(memory_at((void *)work->arguments[i]));
}

static bool fits(const transfer *t, const char *start, size_t pitch, size_t height) {
    const object *memory = memory_at(start);
    size_t span = ((t->depth - 1) * height + t->height - 1) * pitch + t->width;
    return pitch >= t->width && (t->depth == 1 || height >= t->height) &&
           (!memory || span <= memory->bytes - (size_t)(start - memory->start));
}

cudaError_t describe_transfer(operation *work, transfer t) {
    *work = (operation){.kind = t.from ? COPY : MEMSET,
                        .transfer = t,
                        .used = {refer_to(memory_at(t.to)), refer_to(memory_at(t.from))}};
    bool valid = fits(&t, t.to, t.to_pitch, t.to_height) &&
                 (t.from ? fits(&t, t.from, t.from_pitch, t.from_height) : memory_at(t.to) != NULL);
    return valid ? cudaSuccess : cudaErrorInvalidValue;
}

static void run_transfer(const transfer *t, const char *from) {
    for (size_t z = 0; z < t->depth; z++) {
        for (size_t y = 0; y < t->height; y++) {
            char *to = t->to + (z * t->to_height + y) * t->to_pitch;
            if (from)
                memcpy(to, from + (z * t->from_height + y) * t->from_pitch, t->width);
            else
                memset(to, t->byte, t->width);
        }
    }
}

static void run_kernel(CUcontext context, const operation *work) {
    if (!work->function->kernel)
        undefined("a kernel whose module was unloaded before it ran");
    uint64_t arguments[] = {work->arguments[0], work->arguments[1]};
    mock_last_launch = work->launch;
    mock_last_launch.device = context->device;
    context->microseconds += work->function->kernel->microseconds + (context->was_held ? 0 : mock.launch_microseconds);
    context->was_held = false;
    context->fault = work->function->kernel->body((void *[]){&arguments[0], &arguments[1]});
}

static void require_memory(const operation *work) {
    for (int i = 0; i < 2; i++)
        if (!still_exists(work->used[i]) || (work->used[i].target && work->used[i].target->absent))
            undefined("work on memory that was freed before it ran, or is not allocated yet");
}

/* After a fault nothing runs. */
void run_operation(CUcontext context, const operation *work) {
    object *target = still_exists(work->used[0]) ? work->used[0].target : NULL;
    if (context->fault != cudaSuccess)
        return;
    switch (work->kind) {
    case KERNEL:
        require_memory(work);
        run_kernel(context, work);
        break;
    case COPY:
    case MEMSET:
        require_memory(work);
        run_transfer(&work->transfer, work->is_staged ? work->staged : work->transfer.from);
        break;
    case CALLBACK:
        work->callback(work->user);
        context->was_held = true;
        break;
    case ALLOCATE:
        if (target)
            target->absent = false;
        break;
    case FREE:
        /* A graph keeps its address, for its next launch. */
        if (target && target->in_graph)
            target->absent = true;
        else if (target)
            target->kind = NONE;
        break;
    case PREFETCH:
        require_memory(work);
        mock_last_prefetch = work->prefetch;
        break;
    case TIMESTAMP:
        context->microseconds += mock.event_microseconds;
        if (target)
            target->event.microseconds = context->microseconds;
        break;
    case NOTHING:
        break;
    }
}
