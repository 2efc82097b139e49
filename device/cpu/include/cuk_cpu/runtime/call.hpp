// How the calls that only a source has start and fail: those that take a kernel or a symbol.
#pragma once

#include <cuk_cpu/threads.hpp>

namespace cuk__cpu::runtime {

inline void refuse_in_kernel() {
    touch_thread_locals();
    if (this_block)
        fail("a kernel called CUDA's runtime or launched a kernel, which only a GPU can do", site::here());
}

} // namespace cuk__cpu::runtime

#define CUK__IN_SOURCE
#include "api.h"
#include "services.h"

namespace cuk__cpu::runtime {

// The body of a function that has nothing to do here, but to check its arguments.
inline cudaError_t require(bool valid, cudaError_t invalid = cudaErrorInvalidValue) {
    refuse_in_kernel();
    return cuk__cudart_result(valid ? cudaSuccess : invalid);
}

// The body of a query.
template <class T, class Value> cudaError_t answer(T *result, Value value) {
    const cudaError_t error = require(result != nullptr);
    if (!error)
        *result = static_cast<T>(value);
    return error;
}

} // namespace cuk__cpu::runtime
