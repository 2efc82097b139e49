// The calls that take a kernel's address: cudaLaunchKernel and its kin, attributes and occupancy.
#pragma once

#include "stub.hpp"

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion;
    int cacheModeCA, maxDynamicSharedSizeBytes, preferredShmemCarveout;
};
enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100
};
#define cudaOccupancyDefault 0

namespace cuk__cpu::runtime {

template <class Kernel> const known_kernel *find_kernel(Kernel address) {
    const known_kernel *known = known_kernels;
    while (known && known->address != (const void *)address)
        known = known->next;
    return known;
}

// To a query, kernels differ only in their __launch_bounds__.
template <class Kernel> int most_threads(Kernel address) {
    const known_kernel *known = find_kernel(address);
    return known && known->bound ? least<int>(known->bound, CUK__CPU_MAX_THREADS) : CUK__CPU_MAX_THREADS;
}

template <class Kernel>
cudaError_t start_by_address(const char *call, Kernel address, const cudaLaunchConfig_t &config, void **arguments) {
    const known_kernel *known = find_kernel(address);
    if (!known || (known->count && !arguments))
        return require(false, known ? cudaErrorInvalidValue : cudaErrorInvalidDeviceFunction);
    const configuration pending(call, config);
    known->call(arguments);
    return pending.result;
}

} // namespace cuk__cpu::runtime

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel kernel, dim3 grid, dim3 block, void **arguments, size_t shmem = 0,
                             cudaStream_t stream = nullptr) {
    return cuk__cpu::runtime::start_by_address(__func__, kernel, {grid, block, shmem, stream, nullptr, 0}, arguments);
}

template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 block, void **arguments, size_t shmem = 0,
                                        cudaStream_t stream = nullptr) {
    using namespace cuk__cpu::runtime;
    cudaLaunchAttribute cooperative = {cudaLaunchAttributeCooperative, {1}};
    return start_by_address(__func__, kernel, {grid, block, shmem, stream, &cooperative, 1}, arguments);
}

template <class Kernel>
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, Kernel kernel, void **arguments) {
    using namespace cuk__cpu::runtime;
    if (!config || (config->numAttrs && !config->attrs))
        return require(false);
    return start_by_address(__func__, kernel, *config, arguments);
}

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...), Arguments &&...given) {
    return [&](Parameters... arguments) {
        return cudaLaunchKernelExC(config, kernel, cuk__cpu::runtime::addresses<Parameters...>(arguments...).all);
    }(static_cast<Arguments &&>(given)...);
}

template <class Kernel> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel kernel) {
    using namespace cuk__cpu::runtime;
    cudaFuncAttributes has = {};
    has.maxThreadsPerBlock = most_threads(kernel);
    has.maxDynamicSharedSizeBytes = CUK__CPU_MAX_SHMEM;
    has.ptxVersion = has.binaryVersion = 90;
    has.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
    return kernel ? answer(attributes, has) : require(false, cudaErrorInvalidDeviceFunction);
}

// A kernel may use all the shared memory without asking, and the rest are hints.
template <class Kernel> cudaError_t cudaFuncSetAttribute(Kernel, cudaFuncAttribute attribute, int value) {
    return cuk__cpu::runtime::require(attribute != cudaFuncAttributeMaxDynamicSharedMemorySize ||
                                      (value >= 0 && value <= CUK__CPU_MAX_SHMEM));
}
template <class Kernel> cudaError_t cudaFuncSetCacheConfig(Kernel, cudaFuncCache) {
    return cuk__cpu::runtime::require(true);
}
template <class Kernel> cudaError_t cudaFuncSetSharedMemConfig(Kernel, cudaSharedMemConfig) {
    return cuk__cpu::runtime::require(true);
}

// A worker holds one block.
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, Kernel kernel, int threads,
                                                                   size_t shmem, unsigned) {
    using namespace cuk__cpu::runtime;
    if (!kernel || threads < 1)
        return require(false);
    return answer(blocks, threads <= most_threads(kernel) && shmem <= CUK__CPU_MAX_SHMEM);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel kernel, int threads, size_t shmem) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, shmem, cudaOccupancyDefault);
}

// Any block fills a worker, so this chooses a common size.
template <class Kernel, class Shmem>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, Kernel kernel, Shmem shmem_of,
                                                           int limit = 0) {
    using namespace cuk__cpu::runtime;
    const int usual = cuk__cpu::least(most_threads(kernel), 128);
    int threads = limit > 0 && limit < usual ? limit : usual, resident = 0, workers = 0;
    while (threads > 1 && static_cast<size_t>(shmem_of(threads)) > CUK__CPU_MAX_SHMEM)
        threads /= 2;
    cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, threads, shmem_of(threads));
    if (!error)
        error = cudaDeviceGetAttribute(&workers, cudaDevAttrMultiProcessorCount, 0);
    if (!error)
        error = answer(block, resident ? threads : 0);
    return error ? error : answer(grid, resident * workers);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, Kernel kernel, size_t shmem = 0, int limit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        grid, block, kernel, [shmem](int) { return shmem; }, limit);
}
