/* Launches, and questions about a kernel. */
#include "api/submit.h"
#include "runtime/kernel.h"
#include "runtime/shape.h"
#include "runtime/specialize.h"

cuk_config cuk_over(size_t n, cuk_stream stream) {
    return (cuk_config){.stream = stream, .extent = {n, 1, 1, 1}};
}

cuk_config cuk_over_2d(size_t width, size_t height, cuk_stream stream) {
    return (cuk_config){.stream = stream, .extent = {width, height, 1, 2}};
}

cuk_config cuk_over_3d(size_t width, size_t height, size_t depth, cuk_stream stream) {
    return (cuk_config){.stream = stream, .extent = {width, height, depth, 3}};
}

static cuk_status check_addresses(const cuk__kernel *kernel, void **args) {
    if (kernel->count && !args)
        return cuk__fail(CUK_ERROR_INVALID, "kernel `%s`: `args` is null, but it has %u parameters", kernel->name,
                         kernel->count);
    for (unsigned i = 0; i < kernel->count; i++)
        if (!args[i])
            return cuk__of_parameter(
                kernel, i,
                cuk__fail(CUK_ERROR_INVALID,
                          ": args[%u] is null. It must be the address of the argument, even if that is a pointer", i));
    return CUK_OK;
}

CUK__NOINLINE static cuk_status launch_kernel(cuk_kernel_id id, const cuk_config *config, void **args) {
    /* Field by field, since an initialiser would clear all the rest of it on every launch. */
    cuk__command command;
    cuk__launch *launch = &command.as.launch;
    command.kind = CUK__LAUNCH;
    command.stream = config->stream;
    launch->args = args;
    /* Before a first use loads the kernel, which gives any work the time to finish. */
    if (cuk__watching)
        cuk__watch_stop();
    CUK__TRY(cuk__row_ready(id->opaque, CUK__KERNEL_ID, &launch->kernel));
    CUK__TRY(check_addresses(launch->kernel->owner, args));
    CUK__TRY(cuk__shape_launch(config, launch));
    if (launch->shape.grid.x == 0 || launch->shape.grid.y == 0)
        return CUK_OK;
    if (launch->kernel->versions)
        cuk__choose_version(launch);
    CUK__TRY(cuk__submit(&command));
    cuk__note_launch(launch->kernel->owner->name);
    return CUK_OK;
}

/* The driver leaves little in the processor's caches, so each call and each jump of ours costs tens of nanoseconds. A
   warm, valid launch with nothing special about it therefore goes in a straight line. If this gives false, nothing has
   happened, and launch_kernel does the launch or says what is wrong. */
static CUK__INLINE bool launch_plain(cuk_kernel_id id, cuk_dim3 grid, cuk_dim3 block, size_t shmem, cuk_stream stream,
                                     void **args) {
    const cuk__row *row = id->opaque;
    if (!CUK__LIKELY(row && row->tag == CUK__TAG(CUK__KERNEL_ID) && cuk__load(&cuk__started) &&
                     cuk__active->launch_plain))
        return false;
    const cuk__kernel *kernel = cuk__load_pointer(row->state);
    const cuk__loaded *loaded = CUK__LIKELY(kernel) ? cuk__load_pointer(&kernel->loaded) : NULL;
    if (!CUK__LIKELY(loaded && cuk__is_way_clear(loaded, stream) && !loaded->required_cluster.x &&
                     (args || !row->count)))
        return false;
    bool is_plain = cuk__shape_fits(loaded, grid, block, shmem);
    for (unsigned i = 0; i < row->count; i++)
        is_plain &= args[i] != NULL;
    if (!CUK__LIKELY(!loaded->versions) && is_plain) {
        loaded = cuk__known_version(loaded, args);
        is_plain = loaded && cuk__shape_fits(loaded, grid, block, shmem);
    }
    if (!CUK__LIKELY(is_plain &&
                     cuk__active->launch_plain(loaded, &(cuk__shape){grid, block, (unsigned)shmem}, stream, args)))
        return false;
    cuk__pass.sent++;
    cuk__note_launch(kernel->name);
    return true;
}

cuk_status invoke_kernel(cuk_kernel_id id, cuk_dim3 grid, cuk_dim3 block, size_t shmem, cuk_stream stream,
                         void **args) {
    CUK__REQUIRE(id);
    if (CUK__LIKELY(launch_plain(id, grid, block, shmem, stream, args)))
        return CUK_OK;
    return launch_kernel(id, &(cuk_config){.grid = grid, .block = block, .shmem = shmem, .stream = stream}, args);
}

cuk_status cuk_launch(cuk_kernel_id id, cuk_config config, void **args) {
    CUK__REQUIRE(id);
    cuk_dim3 grid = config.grid, block = config.block;
    bool is_plain = !cuk__is_set(config.cluster) && !config.priority && !config.cooperative && !config.dependent &&
                    !(config.reserved[0] | config.reserved[1] | config.reserved[2] | config.reserved[3]);
    if (config.extent.dimensions) {
        is_plain = is_plain && config.extent.dimensions == 1 && config.extent.x <= CUK__MAX_GRID_X &&
                   config.extent.y == 1 && config.extent.z == 1 && !cuk__is_set(grid) && !cuk__is_set(block);
        grid = (cuk_dim3){((unsigned)config.extent.x + CUK__DEFAULT_THREADS - 1) / CUK__DEFAULT_THREADS, 1, 1};
        block = (cuk_dim3){CUK__DEFAULT_THREADS, 1, 1};
    }
    if (CUK__LIKELY(is_plain && launch_plain(id, grid, block, config.shmem, config.stream, args)))
        return CUK_OK;
    return launch_kernel(id, &config, args);
}

cuk_status cuk_kernel_resources(cuk_kernel_id id, cuk_resources *resources) {
    CUK__REQUIRE(id);
    CUK__REQUIRE(resources);
    cuk__loaded *kernel = NULL;
    CUK__TRY(cuk__row_ready(id->opaque, CUK__KERNEL_ID, &kernel));
    *resources = kernel->resources;
    return CUK_OK;
}

cuk_status cuk_kernel_occupancy(cuk_kernel_id id, unsigned threads, size_t shmem, unsigned *blocks) {
    CUK__REQUIRE(id);
    CUK__REQUIRE(blocks);
    cuk__loaded *kernel = NULL;
    CUK__TRY(cuk__row_ready(id->opaque, CUK__KERNEL_ID, &kernel));
    if (threads == 0)
        return cuk__fail(CUK_ERROR_INVALID, "kernel `%s`: `threads` is 0, and a block has at least 1",
                         kernel->row->name);
    CUK__TRY(cuk__check_block_resources(kernel, threads, shmem));
    return cuk__active->occupancy(kernel, threads, shmem, blocks);
}
