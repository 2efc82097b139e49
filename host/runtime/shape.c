#include "runtime/shape.h"

#include "base/settings.h"
#include "runtime/start.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_CLUSTER_BLOCKS = 8 };

static const cuk_dim3 max_grid = {CUK__MAX_GRID_X, CUK__MAX_GRID_YZ, CUK__MAX_GRID_YZ};
static const cuk_dim3 max_block = {CUK__MAX_BLOCK_XY, CUK__MAX_BLOCK_XY, CUK__MAX_BLOCK_Z};
static const cuk_dim3 max_cluster = {MAX_CLUSTER_BLOCKS, MAX_CLUSTER_BLOCKS, MAX_CLUSTER_BLOCKS};

#define REFUSE(kernel, format, ...) \
    cuk__fail(CUK_ERROR_INVALID, "kernel `%s`: " format, (kernel)->row->name, __VA_ARGS__)

/* With `may_be_empty`, x and y may be 0. */
static CUK__INLINE cuk_status check_dimensions(const cuk__loaded *kernel, const char *field, cuk_dim3 dim,
                                               cuk_dim3 limit, bool may_be_empty) {
    if (!dim.z || (!may_be_empty && (!dim.x || !dim.y)))
        return REFUSE(kernel,
                      "%s is (%u, %u, %u), but a dimension that is not used must be 1, not 0. In C, {n} leaves y and z "
                      "zero: write CUK_DIM(n)",
                      field, dim.x, dim.y, dim.z);
    if (dim.x <= limit.x && dim.y <= limit.y && dim.z <= limit.z)
        return CUK_OK;
    const unsigned values[] = {dim.x, dim.y, dim.z}, limits[] = {limit.x, limit.y, limit.z};
    int axis = dim.x > limit.x ? 0 : dim.y > limit.y ? 1 : 2;
    return REFUSE(kernel, "%s.%c is %u%s, and the limit is %u", field, "xyz"[axis], values[axis],
                  values[axis] == UINT32_MAX ? " (CUK_DIM gives this for a negative or oversized value)" : "",
                  limits[axis]);
}

cuk_status cuk__check_block_resources(const cuk__loaded *kernel, uint64_t threads, size_t shmem) {
    const cuk_resources *has = &kernel->resources;
    if (threads > has->max_threads) {
        REFUSE(kernel, "the block has %" PRIu64 " threads, and the limit is %u", threads, has->max_threads);
        if (has->max_threads < max_block.x && has->registers)
            cuk__append(" for this kernel, set by its __launch_bounds__ or its %u registers a thread", has->registers);
        else if (has->max_threads < max_block.x)
            cuk__append(" for this kernel, set by its __launch_bounds__");
        return CUK_ERROR_INVALID;
    }
    if (shmem > has->max_shmem)
        return REFUSE(kernel,
                      "shmem is %zu bytes, and the limit is %zu. The kernel also has %zu bytes of static shared memory",
                      shmem, has->max_shmem, has->static_shmem);
    return CUK_OK;
}

static unsigned smaller(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* 256, 32 by 8, or 32 by 4 by 2: a warp always spans a row, so that it reads neighbouring addresses. */
static cuk_dim3 default_block(const cuk__loaded *kernel, unsigned dimensions) {
    unsigned threads = smaller(CUK__DEFAULT_THREADS, kernel->resources.max_threads);
    if (dimensions == 1)
        return (cuk_dim3){threads, 1, 1};
    unsigned x = smaller(32, threads), y = dimensions == 2 ? threads / x : smaller(4, threads / x);
    return (cuk_dim3){x, y, threads / (x * y)};
}

static inline cuk_status cover_axis(const cuk__loaded *kernel, char axis, size_t extent, unsigned block,
                                    unsigned cluster, unsigned limit, unsigned *grid) {
    size_t blocks = extent <= block ? 1 : (extent - 1) / block + 1;
    if (blocks <= limit && cluster > 1)
        blocks = (blocks + cluster - 1) / cluster * cluster;
    if (blocks > limit)
        return REFUSE(kernel,
                      "an extent of %zu in %c needs a grid.%c of %zu with a block.%c of %u, and the limit is %u. %s",
                      extent, axis, axis, blocks, axis, block, limit,
                      extent > PTRDIFF_MAX ? "Is it a negative or overflowed size?"
                                           : "Use a larger block, or a grid-stride loop");
    *grid = (unsigned)blocks;
    return CUK_OK;
}

static cuk_status cover_extent(const cuk_config *config, cuk_dim3 cluster, cuk__launch *launch) {
    const cuk__loaded *kernel = launch->kernel;
    cuk_dim3 block = launch->shape.block, *grid = &launch->shape.grid;
    if (cuk__is_set(config->grid))
        return REFUSE(kernel, "the config has both an extent, from cuk_over, and the grid (%u, %u, %u). Set only one",
                      config->grid.x, config->grid.y, config->grid.z);
    if (!config->extent.x || !config->extent.y || !config->extent.z) {
        *grid = (cuk_dim3){0, 1, 1};
        return CUK_OK;
    }
    CUK__TRY(cover_axis(kernel, 'x', config->extent.x, block.x, cluster.x, max_grid.x, &grid->x));
    CUK__TRY(cover_axis(kernel, 'y', config->extent.y, block.y, cluster.y, max_grid.y, &grid->y));
    return cover_axis(kernel, 'z', config->extent.z, block.z, cluster.z, max_grid.z, &grid->z);
}

static cuk_status check_cluster(const cuk__loaded *kernel, cuk_dim3 cluster) {
    const cuk_dim3 *required = &kernel->required_cluster;
    if (!kernel->can_cluster)
        return cuk__fail(CUK_ERROR_UNSUPPORTED,
                         "kernel `%s`: this %s device has no thread-block clusters, which need an NVIDIA GPU of "
                         "compute capability 9.0 or later",
                         kernel->row->name, cuk__active->name);
    CUK__TRY(check_dimensions(kernel, "cluster", cluster, max_cluster, false));
    if (cuk__volume(cluster) > MAX_CLUSTER_BLOCKS)
        return REFUSE(kernel, "the cluster has %" PRIu64 " blocks, and the limit is %d", cuk__volume(cluster),
                      MAX_CLUSTER_BLOCKS);
    if (cuk__is_set(*required) && memcmp(&cluster, required, sizeof cluster) != 0)
        return REFUSE(kernel, "cluster is (%u, %u, %u), but its __cluster_dims__ are (%u, %u, %u)", cluster.x,
                      cluster.y, cluster.z, required->x, required->y, required->z);
    return CUK_OK;
}

/* The query costs a quarter of a launch, so the last answer is kept, in one word with its question. */
cuk_status cuk__resident_blocks(cuk__loaded *kernel, unsigned threads, unsigned shmem, unsigned *blocks) {
    uint64_t question = (uint64_t)shmem << 16 | threads, memo = cuk__load(&kernel->occupancy_memo);
    if (memo >> 16 == question) {
        *blocks = memo & UINT16_MAX;
        return CUK_OK;
    }
    CUK__TRY(cuk__active->occupancy(kernel, threads, shmem, blocks));
    if (*blocks <= UINT16_MAX)
        cuk__store(&kernel->occupancy_memo, question << 16 | *blocks);
    return CUK_OK;
}

static cuk_status check_cooperative(const cuk__launch *launch) {
    cuk__loaded *kernel = launch->kernel;
    if (!kernel->can_cooperate)
        return cuk__fail(CUK_ERROR_UNSUPPORTED, "kernel `%s`: this %s device has no cooperative launch",
                         kernel->row->name, cuk__active->name);
    unsigned threads = (unsigned)cuk__volume(launch->shape.block), resident = 0;
    CUK__TRY(cuk__resident_blocks(kernel, threads, launch->shape.shmem, &resident));
    uint64_t blocks = cuk__volume(launch->shape.grid), limit = (uint64_t)resident * kernel->multiprocessors;
    if (blocks > limit)
        return REFUSE(kernel,
                      "the cooperative grid has %" PRIu64 " blocks, and the limit is %" PRIu64
                      ": %u blocks of %u threads on each of %u multiprocessors. See cuk_kernel_occupancy",
                      blocks, limit, resident, threads, kernel->multiprocessors);
    return CUK_OK;
}

static bool may_depend(cuk__loaded *kernel) {
    if (kernel->not_dependent && cuk__mode_on(CUK__CHECK) && cuk__first_time(&kernel->warned_dependent))
        cuk__log("kernel `%s`: .dependent is ignored, because %s", kernel->row->name, kernel->not_dependent);
    return !kernel->not_dependent;
}

cuk_status cuk__shape_launch(const cuk_config *config, cuk__launch *launch) {
    const cuk__loaded *kernel = launch->kernel;
    cuk__shape *shape = &launch->shape;
    unsigned dimensions = config->extent.dimensions;
    if (dimensions > 3 || (config->reserved[0] | config->reserved[1] | config->reserved[2] | config->reserved[3]))
        return REFUSE(
            kernel, "%s",
            "the config's reserved fields or extent are not initialized. Start from cuk_over or an initializer");

    shape->block = dimensions && !cuk__is_set(config->block) ? default_block(kernel, dimensions) : config->block;
    CUK__TRY(check_dimensions(kernel, "block", shape->block, max_block, false));
    CUK__TRY(cuk__check_block_resources(kernel, cuk__volume(shape->block), config->shmem));
    shape->shmem = (unsigned)config->shmem;

    cuk_dim3 cluster = cuk__is_set(config->cluster) ? config->cluster : kernel->required_cluster;
    if (cuk__is_set(cluster))
        CUK__TRY(check_cluster(kernel, cluster));

    shape->grid = config->grid;
    if (dimensions)
        CUK__TRY(cover_extent(config, cluster, launch));
    cuk_dim3 grid = shape->grid;
    CUK__TRY(check_dimensions(kernel, "grid", grid, max_grid, true));
    if (cuk__is_set(cluster) && grid.x && grid.y && (grid.x % cluster.x || grid.y % cluster.y || grid.z % cluster.z))
        return REFUSE(kernel, "grid (%u, %u, %u) is not a multiple of cluster (%u, %u, %u)", grid.x, grid.y, grid.z,
                      cluster.x, cluster.y, cluster.z);

    launch->attributes = (cuk__attributes){config->cluster, config->priority, config->cooperative,
                                           config->dependent && may_depend(launch->kernel)};
    return config->cooperative ? check_cooperative(launch) : CUK_OK;
}
