// The calls that take a kernel's address: cudaLaunchKernel and its kin, attributes and occupancy.
#pragma once

#include "start_kernel.hpp"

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

// A kernel's address, with what the source pass has seen of the kernel: see tools/cpu/launches.h.
template <class Bounds, class Kernel> struct addressed {
    const char *name;
    Kernel kernel;
};

// Where the call has an expression, and not a name.
template <class Kernel> addressed<std::nullptr_t, Kernel> known(Kernel kernel) {
    return {"(by address)", kernel};
}
template <class Bounds, class Kernel> addressed<Bounds, Kernel> known(addressed<Bounds, Kernel> kernel) {
    return kernel;
}

namespace {

template <class... Parameters>
void call_through(Parameters... arguments, typename borrowed<void(Parameters...)>::type kernel) {
    borrowed<void(Parameters...)>::get(kernel)(arguments...);
}

// The kernel is called through a pointer, which is its row's last argument.
template <class Bounds, class... Parameters>
cudaError_t start_by_address(const char *call, addressed<Bounds, void (*)(Parameters...)> target,
                             const cudaLaunchConfig_t &config, void **given) {
    using way = borrowed<void(Parameters...)>;
    constexpr size_t count = sizeof...(Parameters);
    if (!target.kernel || (count && !given))
        return require(false, target.kernel ? cudaErrorInvalidValue : cudaErrorInvalidDeviceFunction);
    auto address = way::from(*target.kernel);
    void *arguments[count + 1];
    for (size_t i = 0; i != count; i++)
        arguments[i] = given[i];
    arguments[count] = &address;
    constexpr void (*caller)(Parameters..., typename way::type) = call_through<Parameters...>;
    constexpr unsigned threads = max_threads<Bounds, Parameters...>;
    return start_kernel<caller, threads, Bounds, Parameters..., typename way::type>(call, target.name, config,
                                                                                    arguments);
}

template <class Untyped> cudaError_t start_by_address(const char *call, Untyped, const cudaLaunchConfig_t &, void **) {
    return cuk__cudart_refuse(
        call, "the CPU back end needs the kernel's type: pass the kernel itself, and not a `void *` variable",
        cudaErrorInvalidDeviceFunction);
}

// To a query, kernels differ only in their __launch_bounds__.
template <class Target> constexpr unsigned bound_of = 0;
template <class Bounds, class... Parameters>
constexpr unsigned bound_of<addressed<Bounds, void (*)(Parameters...)>> = max_threads<Bounds, Parameters...>;

template <class Kernel> int most_threads(Kernel kernel) {
    constexpr unsigned bound = bound_of<decltype(known(kernel))>;
    return bound && bound < CUK__CPU_MAX_THREADS ? static_cast<int>(bound) : CUK__CPU_MAX_THREADS;
}

} // namespace
} // namespace cuk__cpu::runtime

namespace cuk__cpu {

template <class Bounds, class Kernel>
runtime::addressed<Bounds, Kernel> by_address(const char *name, Bounds, Kernel kernel) {
    return {name, kernel};
}
template <class Bounds, class... Parameters>
auto by_address(const char *name, Bounds bounds, void (*kernel)(Parameters...) noexcept) {
    return by_address(name, bounds, static_cast<void (*)(Parameters...)>(kernel));
}

} // namespace cuk__cpu

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel kernel, dim3 grid, dim3 block, void **arguments, size_t shmem = 0,
                             cudaStream_t stream = nullptr) {
    using namespace cuk__cpu::runtime;
    return start_by_address(__func__, known(kernel), {grid, block, shmem, stream, nullptr, 0}, arguments);
}

template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 block, void **arguments, size_t shmem = 0,
                                        cudaStream_t stream = nullptr) {
    using namespace cuk__cpu::runtime;
    cudaLaunchAttribute cooperative = {cudaLaunchAttributeCooperative, {1}};
    return start_by_address(__func__, known(kernel), {grid, block, shmem, stream, &cooperative, 1}, arguments);
}

template <class Kernel>
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, Kernel kernel, void **arguments) {
    using namespace cuk__cpu::runtime;
    if (!config || (config->numAttrs && !config->attrs))
        return require(false);
    return start_by_address(__func__, known(kernel), *config, arguments);
}

template <class Bounds, class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                               cuk__cpu::runtime::addressed<Bounds, void (*)(Parameters...)> kernel,
                               Arguments &&...given) {
    return [&](Parameters... arguments) {
        void *addresses[] = {const_cast<char *>(&reinterpret_cast<const char &>(arguments))..., nullptr};
        return cudaLaunchKernelExC(config, kernel, addresses);
    }(static_cast<Arguments &&>(given)...);
}
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...), Arguments &&...given) {
    return cudaLaunchKernelEx(config, cuk__cpu::runtime::known(kernel), static_cast<Arguments &&>(given)...);
}

template <class Kernel> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel kernel) {
    using namespace cuk__cpu::runtime;
    cudaFuncAttributes has = {};
    has.maxThreadsPerBlock = most_threads(kernel);
    has.maxDynamicSharedSizeBytes = CUK__CPU_MAX_SHMEM;
    has.ptxVersion = has.binaryVersion = 90;
    has.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
    return known(kernel).kernel ? answer(attributes, has) : require(false, cudaErrorInvalidDeviceFunction);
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
    if (!known(kernel).kernel || threads < 1)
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
