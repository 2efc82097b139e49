// What a GPU compiler sees ahead of a source.
#pragma once

// nvcc includes the first unasked, and the build tool reads a source with only the second. For AMD's compiler they are
// those in device/hip.
#include <cuda_runtime.h>
#include <cuda_runtime_api.h>

#include <glue/configuration.hpp>

#include <glue/signature.hpp>
#include <glue/specialize.hpp>

#ifndef CUK__ARCHITECTURES
#define CUK__ARCHITECTURES __CUDA_ARCH_LIST__
#endif

namespace cuk__glue {
namespace {

// A failure here is reported by the library, so the caller must not find it pending as well.
int reported(cudaError_t error) {
    if (error != cudaSuccess)
        (void)cudaGetLastError();
    return error;
}

#ifdef CUK__HIP
// A process has one HIP runtime, which knows a kernel by its symbol.
constexpr auto find_function = nullptr;
#else
int find_function(const void *symbol, void **function) {
    return reported(cudaGetFuncBySymbol(reinterpret_cast<cudaFunction_t *>(function), symbol));
}
#endif

int find_variable(const void *symbol, void **address) {
    return reported(cudaGetSymbolAddress(address, symbol));
}

// It is set among the same constructors that register this object's kernels.
volatile bool cuk__registered;
struct cuk__registration {
    cuk__registration() noexcept {
        cuk__registered = true;
#ifdef CUK__CALLS_GPU // the build has found calls of CUDA in its host code
        cuk__note_gpu_caller(CUK__FILE_NAME);
#endif
    }
} cuk__the_registration;

[[maybe_unused]] const cuk__gpu_module cuk__module = {find_function, find_variable, CUK__TEXT(CUK__ARCHITECTURES),
                                                      &cuk__registered};

} // namespace
} // namespace cuk__glue

#define CUK__CODE_NAME(id) CUK__PRIVATE(gpu_##id)
#define CUK__MODULE &cuk__glue::cuk__module
#define CUK__DEFINE_ENTRY CUK__NOTHING
#define CUK__ENTRY(id, ...) (cuk__glue::cuk__address)(__VA_ARGS__)

struct cuk__source_starts;
