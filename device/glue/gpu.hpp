// What a GPU compiler sees ahead of a source.
#pragma once

#include <glue/signature.hpp>

namespace cuk__glue {
namespace {

// A failure here is reported by the library, so the caller must not find it pending as well.
int reported(cudaError_t error) {
    if (error != cudaSuccess)
        cudaGetLastError();
    return error;
}

int find_function(const void *symbol, void **function) {
    return reported(cudaGetFuncBySymbol(reinterpret_cast<cudaFunction_t *>(function), symbol));
}

int find_variable(const void *symbol, void **address) {
    return reported(cudaGetSymbolAddress(address, symbol));
}

[[maybe_unused]] const cuk__gpu_module cuk__module = {find_function, find_variable, CUK__TEXT(__CUDA_ARCH_LIST__)};

} // namespace
} // namespace cuk__glue

#define CUK__CODE_NAME(id) CUK__PRIVATE(gpu_##id)
#define CUK__MODULE &cuk__glue::cuk__module
#define CUK__ENTRY(list, ...) (const void *)(__VA_ARGS__)
