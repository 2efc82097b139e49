// Copies to and from __device__ and __constant__ variables, which are ordinary variables here.
#pragma once

#include "call.hpp"

#include <type_traits>

namespace cuk__cpu::runtime {

// The variable itself, or its address as a `const void *`. Like CUDA, this refuses &variable and "variable".
struct symbol {
    char *start = nullptr;
    size_t bytes = 0; // 0 if only the address is known

    symbol(const void *address) : start(static_cast<char *>(const_cast<void *>(address))) {}

    template <class T, class = std::enable_if_t<!std::is_same_v<std::decay_t<T>, symbol>>> symbol(T &&variable) {
        if constexpr (std::is_lvalue_reference_v<T>) {
            if (is_name(variable))
                return;
            start = const_cast<char *>(&reinterpret_cast<const volatile char &>(variable));
            bytes = size_of<std::remove_reference_t<T>>(0);
        }
    }

    // An extern array may have no size.
    template <class T, size_t Bytes = sizeof(T)> static size_t size_of(int) { return Bytes; }
    template <class T> static size_t size_of(long) { return 0; }

    template <class T> static bool is_name(T &variable) {
        if constexpr (std::is_same_v<std::remove_extent_t<T>, const char> && (std::extent_v<T>) > 1) {
            constexpr size_t length = std::extent_v<T> - 1;
            return !variable[length] &&
                   strspn(variable, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == length;
        }
        return false;
    }
};

inline cudaError_t check_part(symbol variable, size_t offset, size_t bytes) {
    if (const cudaError_t error = require(variable.start, cudaErrorInvalidSymbol); error || !variable.bytes)
        return error;
    if (offset > variable.bytes || bytes > variable.bytes - offset)
        return require(false);
    return cuk__cudart_add_variable(variable.start, variable.bytes);
}

} // namespace cuk__cpu::runtime

inline cudaError_t cudaMemcpyToSymbolAsync(cuk__cpu::runtime::symbol to, const void *from, size_t bytes,
                                           size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                           cudaStream_t stream = nullptr) {
    if (kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyHostToHost)
        return cuk__cpu::runtime::require(false, cudaErrorInvalidMemcpyDirection);
    const cudaError_t error = cuk__cpu::runtime::check_part(to, offset, bytes);
    return error ? error : cudaMemcpyAsync(to.start + offset, from, bytes, kind, stream);
}
inline cudaError_t cudaMemcpyFromSymbolAsync(void *to, cuk__cpu::runtime::symbol from, size_t bytes, size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                             cudaStream_t stream = nullptr) {
    if (kind == cudaMemcpyHostToDevice || kind == cudaMemcpyHostToHost)
        return cuk__cpu::runtime::require(false, cudaErrorInvalidMemcpyDirection);
    const cudaError_t error = cuk__cpu::runtime::check_part(from, offset, bytes);
    return error ? error : cudaMemcpyAsync(to, from.start + offset, bytes, kind, stream);
}
inline cudaError_t cudaMemcpyToSymbol(cuk__cpu::runtime::symbol to, const void *from, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbolAsync(to, from, bytes, offset, kind);
}
inline cudaError_t cudaMemcpyFromSymbol(void *to, cuk__cpu::runtime::symbol from, size_t bytes, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbolAsync(to, from, bytes, offset, kind);
}

inline cudaError_t cudaGetSymbolAddress(void **address, cuk__cpu::runtime::symbol variable) {
    const cudaError_t error = cuk__cpu::runtime::check_part(variable, 0, 0);
    return error ? error : cuk__cpu::runtime::answer(address, variable.start);
}
inline cudaError_t cudaGetSymbolSize(size_t *bytes, cuk__cpu::runtime::symbol variable) {
    if (variable.start && !variable.bytes)
        return cuk__cudart_refuse(__func__, "the CPU back end needs the variable itself, and not its address",
                                  cudaErrorNotSupported);
    return variable.start ? cuk__cpu::runtime::answer(bytes, variable.bytes)
                          : cuk__cpu::runtime::require(false, cudaErrorInvalidSymbol);
}
