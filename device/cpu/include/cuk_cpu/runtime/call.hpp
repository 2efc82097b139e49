// How one call of CUDA's runtime API runs on the CPU back end, and how it fails.
#pragma once

#include "codes.hpp"

#include <cpu/host_calls.h>
#include <cudakernels/runtime.h>
#include <cuk_cpu/threads.hpp>

#include <string.h>

#define CUDART_VERSION 12000

// Sources test these guards. They also keep the toolkit's own declarations out, if its folder is on the include path.
#define __CHANNEL_DESCRIPTOR_H__
#define __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_H__
#define __DRIVER_FUNCTIONS_H__
#define __DRIVER_TYPES_H__
#define __HOST_DEFINES_H__

// What the headers of the toolkit's libraries expect of those.
#define CUDARTAPI
#define CUDART_CB
#define __builtin_align__(bytes) __align__(bytes)
#define __cudart_builtin__
#define __device_builtin__

using cudaStream_t = cuk_stream;
using cudaEvent_t = cuk_event;

namespace cuk__cpu::runtime {

// Makes `error` the thread's last, unless it is a success.
inline cudaError_t remember(cudaError_t error) {
    if (error != cudaSuccess)
        *cuk__host_last_error() = error;
    return error;
}

// For a failure that a GPU would not have, which the caller may therefore not look for.
inline cudaError_t refuse(const char *name, const char *why, cudaError_t error = cudaErrorNotSupported) {
    cuk__host_log(name, why);
    return remember(error);
}

inline cudaError_t fault() {
    return static_cast<cudaError_t>(cuk__host_fault());
}

inline cudaError_t translate(const char *name, cuk_status status, cudaError_t invalid) {
    switch (status) {
    case CUK_OK:
        return cudaSuccess;
    case CUK_ERROR_INVALID:
        return remember(invalid);
    case CUK_ERROR_OUT_OF_MEMORY:
        return remember(cudaErrorMemoryAllocation);
    case CUK_ERROR_UNSUPPORTED:
        return refuse(name, cuk_last_error());
    case CUK_ERROR_NO_BACKEND:
        return refuse(name, cuk_last_error(), cudaErrorNoDevice);
    case CUK_ERROR_KERNEL_FAULT:
        cuk__host_set_fault(strstr(cuk_last_error(), "assert(") ? cudaErrorAssert : cudaErrorLaunchFailure);
        return refuse(name, cuk_last_error(), fault());
    default:
        return refuse(name, cuk_last_error(), cudaErrorUnknown);
    }
}

// What a call returns before it does anything: as on a GPU, a kernel's fault stays until cudaDeviceReset.
inline cudaError_t begin() {
    touch_thread_locals();
    if (this_block)
        fail("a kernel called CUDA's runtime or launched a kernel, which only a GPU can do", site::here());
    return remember(fault());
}

// The body of a function. `work` is a call of the library, and `invalid` is CUDA's code for its refusal.
#define CUK__RETURN_CALL(work, invalid)                           \
    if (const cudaError_t earlier = ::cuk__cpu::runtime::begin()) \
        return earlier;                                           \
    return ::cuk__cpu::runtime::translate(__func__, work, invalid)

// The body of a function that has nothing to do here, but to check its arguments.
inline cudaError_t require(bool valid, cudaError_t invalid = cudaErrorInvalidValue) {
    const cudaError_t earlier = begin();
    return earlier || valid ? earlier : remember(invalid);
}

// The body of a query.
template <class T, class Value> cudaError_t answer(T *result, Value value) {
    const cudaError_t error = require(result != nullptr);
    if (!error)
        *result = static_cast<T>(value);
    return error;
}

} // namespace cuk__cpu::runtime

inline cudaError_t cudaPeekAtLastError() {
    const cudaError_t fault = cuk__cpu::runtime::fault();
    return fault ? fault : static_cast<cudaError_t>(*cuk__host_last_error());
}

inline cudaError_t cudaGetLastError() {
    const cudaError_t error = cudaPeekAtLastError();
    *cuk__host_last_error() = cudaSuccess;
    return error;
}
