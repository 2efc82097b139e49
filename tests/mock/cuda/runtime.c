/* The runtime's errors, devices and kernels. */
#include "state.h"

#include <stdio.h>

cudaError_t leave(cudaError_t error) {
    if (error != cudaSuccess)
        pending_error = error;
    return error;
}

static cudaError_t enter_runtime(const char *function) {
    PASS_ON(cudaError_t, enter(function));
    if (mock.driver_version < 12000)
        return cudaErrorInsufficientDriver;
    return mock.device_count ? cudaSuccess : cudaErrorNoDevice;
}

static int current_device(void) {
    return current_context ? current_context->device : 0;
}

cudaError_t enter_device(const char *function) {
    PASS_ON(cudaError_t, enter_runtime(function));
    if (!current_context || !current_context->id)
        use_primary_context(current_device());
    return current_context->fault;
}

cudaError_t cudaPeekAtLastError(void) {
    return mock.unloading ? cudaErrorCudartUnloading : pending_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = cudaPeekAtLastError();
    pending_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorName(cudaError_t error) {
    static char name[32];
    snprintf(name, sizeof name, "mockError%d", (int)error);
    return mock.has_no_error_texts ? NULL : name;
}

const char *cudaGetErrorString(cudaError_t error) {
    (void)error;
    return mock.has_no_error_texts ? NULL : "the mock's cause";
}

cudaError_t cudaDriverGetVersion(int *version) {
    RUNTIME_TRY(enter(__func__));
    *version = mock.driver_version;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    RUNTIME_TRY(enter_runtime(__func__));
    *count = mock.device_count;
    return cudaSuccess;
}

static cudaError_t check_device(int device) {
    return device >= 0 && device < mock.device_count ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaSetDevice(int device) {
    RUNTIME_TRY(enter_runtime(__func__));
    RUNTIME_TRY(check_device(device));
    use_primary_context(device);
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    RUNTIME_TRY(enter_runtime(__func__));
    *device = current_device();
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    RUNTIME_TRY(enter_runtime(__func__));
    use_primary_context(current_device());
    end_context(current_context);
    return cudaSuccess;
}

static struct cudaDeviceProp properties_of(int index) {
    const mock_device *device = &mock.devices[index];
    return (struct cudaDeviceProp){.name = "mock",
                                   .totalGlobalMem = MOCK_MEMORY,
                                   .major = device->major,
                                   .multiProcessorCount = device->multiprocessors,
                                   .maxThreadsPerBlock = 1024,
                                   .sharedMemPerBlockOptin = (size_t)device->shmem,
                                   .cooperativeLaunch = device->cooperative,
                                   .clusterLaunch = device->major >= 9,
                                   .managedMemory = 1,
                                   .concurrentManagedAccess = !device->exclusive_managed};
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int index) {
    RUNTIME_TRY(enter_runtime(__func__));
    RUNTIME_TRY(check_device(index));
    *properties = properties_of(index);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int index) {
    RUNTIME_TRY(enter_runtime(__func__));
    RUNTIME_TRY(check_device(index));
    const struct cudaDeviceProp device = properties_of(index);
    const struct {
        enum cudaDeviceAttr attribute;
        int value;
    } known[] = {{cudaDevAttrComputeCapabilityMajor, device.major},
                 {cudaDevAttrComputeCapabilityMinor, device.minor},
                 {cudaDevAttrMultiProcessorCount, device.multiProcessorCount},
                 {cudaDevAttrMaxThreadsPerBlock, device.maxThreadsPerBlock},
                 {cudaDevAttrMaxSharedMemoryPerBlockOptin, (int)device.sharedMemPerBlockOptin},
                 {cudaDevAttrCooperativeLaunch, device.cooperativeLaunch},
                 {cudaDevAttrClusterLaunch, device.clusterLaunch},
                 {cudaDevAttrManagedMemory, device.managedMemory},
                 {cudaDevAttrConcurrentManagedAccess, device.concurrentManagedAccess}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (known[i].attribute == attribute) {
            *value = known[i].value;
            return cudaSuccess;
        }
    }
    undefined("a device attribute that the mock does not know");
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    RUNTIME_TRY(enter_device(__func__));
    *free_bytes = OBJECT_BYTES;
    *total_bytes = MOCK_MEMORY;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    RUNTIME_TRY(enter_device(__func__));
    RUNTIME_TRY(check_device_wait());
    finish_context(current_context);
    return leave(current_context->fault);
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *symbol) {
    RUNTIME_TRY(enter_device(__func__));
    const mock_kernel *kernel = symbol;
    if (kernel->only_major && kernel->only_major != mock.devices[current_device()].major)
        return leave(cudaErrorNoKernelImageForDevice);
    CUfunction found = current_context->functions;
    while (found->kernel && found->kernel != kernel)
        found++;
    if (!found->kernel)
        *found = (struct CUfunc_st){
            .kernel = kernel, .context = current_context, .shmem_limit = 48 * 1024 - kernel->static_shmem};
    *function = found;
    return cudaSuccess;
}
