/* Kernels, through the driver. */
#include "backend/gpu/gpu.h"

/* Always to the most, so that launches which ask for different amounts cannot race. */
static cudaError_t raise_shmem_limit(const cuk__loaded *kernel) {
    return CUK__DRIVER(FuncSetAttribute, (CUfunction)kernel->function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                       (int)kernel->resources.max_shmem);
}

cudaError_t cuk__native_adopt(void *function, size_t shmem, cuk__loaded *kernel) {
    enum { THREADS, REGISTERS, LOCAL, SHARED, PTX, CLUSTER_X, CLUSTER_Y, CLUSTER_Z, COUNT };
    static const CUfunction_attribute attributes[COUNT] = {CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                                                           CU_FUNC_ATTRIBUTE_NUM_REGS,
                                                           CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
                                                           CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                                                           CU_FUNC_ATTRIBUTE_PTX_VERSION,
                                                           CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH,
                                                           CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT,
                                                           CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH};
    int value[COUNT] = {0};
    cudaError_t error = cudaSuccess;
    for (int i = 0; error == cudaSuccess && i < (kernel->can_cluster ? COUNT : CLUSTER_X); i++)
        error = CUK__DRIVER(FuncGetAttribute, &value[i], attributes[i], function);
    if (error != cudaSuccess)
        return error;

    kernel->function = function;
    if (kernel->can_cluster && value[PTX] < 90)
        kernel->not_dependent =
            "its code was built for an architecture below 90, where it cannot wait for the previous "
            "kernel. Add 90 to CMAKE_CUDA_ARCHITECTURES";
    kernel->required_cluster =
        (cuk_dim3){(unsigned)value[CLUSTER_X], (unsigned)value[CLUSTER_Y], (unsigned)value[CLUSTER_Z]};
    kernel->resources = (cuk_resources){.max_threads = (unsigned)value[THREADS],
                                        .registers = (unsigned)value[REGISTERS],
                                        .local_bytes = (size_t)value[LOCAL],
                                        .static_shmem = (size_t)value[SHARED],
                                        .max_shmem = shmem - (size_t)value[SHARED]};
    return raise_shmem_limit(kernel);
}

static cudaError_t ask_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, int *blocks) {
    return CUK__DRIVER(OccupancyMaxActiveBlocksPerMultiprocessor, blocks, (CUfunction)kernel->function, (int)threads,
                       shmem);
}

/* The caller's own wrapper of a kernel may have lowered its limit since it was loaded. */
cudaError_t cuk__native_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, int *blocks) {
    cudaError_t error = ask_occupancy(kernel, threads, shmem, blocks);
    bool may_be_lowered = error == cudaSuccess && *blocks == 0;
    return may_be_lowered && raise_shmem_limit(kernel) == cudaSuccess ? ask_occupancy(kernel, threads, shmem, blocks)
                                                                      : error;
}

unsigned cuk__driver_attributes(const cuk__attributes *attributes, CUlaunchAttribute *list) {
    unsigned count = 0;
    cuk_dim3 cluster = attributes->cluster;
    if (cuk__is_set(cluster))
        list[count++] = (CUlaunchAttribute){.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
                                            .value.clusterDim = {cluster.x, cluster.y, cluster.z}};
    if (attributes->priority)
        list[count++] = (CUlaunchAttribute){.id = CU_LAUNCH_ATTRIBUTE_PRIORITY, .value.priority = attributes->priority};
    if (attributes->cooperative)
        list[count++] = (CUlaunchAttribute){.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value.cooperative = 1};
    return count;
}

static inline cudaError_t launch_shape(const cuk__loaded *kernel, const cuk__shape *shape, cudaStream_t stream,
                                       void **args) {
    return CUK__DRIVER(LaunchKernel, (CUfunction)kernel->function, shape->grid.x, shape->grid.y, shape->grid.z,
                       shape->block.x, shape->block.y, shape->block.z, shape->shmem, stream, args, NULL);
}

static cudaError_t launch_once(const cuk__launch *launch, cudaStream_t stream) {
    CUlaunchAttribute list[CUK__MAX_LAUNCH_ATTRIBUTES + 1];
    unsigned count = cuk__driver_attributes(&launch->attributes, list);
    if (cuk__driver_is_dependent(launch))
        list[count++] = (CUlaunchAttribute){.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                                            .value.programmaticStreamSerializationAllowed = 1};
    if (count == 0)
        return launch_shape(launch->kernel, &launch->shape, stream, launch->args);
    cuk_dim3 grid = launch->shape.grid, block = launch->shape.block;
    CUlaunchConfig config = {grid.x, grid.y, grid.z, block.x, block.y, block.z, launch->shape.shmem,
                             stream, list,   count};
    return CUK__DRIVER(LaunchKernelEx, &config, (CUfunction)launch->kernel->function, launch->args, NULL);
}

bool cuk__cuda_launch_plain(const cuk__loaded *kernel, const cuk__shape *shape, cuk_stream stream, void **args) {
    unsigned long long id;
    return CUK__LIKELY(CUK__DRIVER(CtxGetId, NULL, &id) == cudaSuccess && id == kernel->context.id) &&
           launch_shape(kernel, shape, stream, args) == cudaSuccess;
}

/* As for occupancy. */
cudaError_t cuk__native_launch(const cuk__launch *launch, cudaStream_t stream) {
    cudaError_t error = launch_once(launch, stream);
    bool may_be_lowered = error == cudaErrorInvalidValue && launch->shape.shmem;
    return may_be_lowered && raise_shmem_limit(launch->kernel) == cudaSuccess ? launch_once(launch, stream) : error;
}
