// What the source pass makes of __shared__ variables: see tools/cpu/shared.h. Their memory is the worker's.
#ifndef CUK_CPU_SHARED_HPP
#define CUK_CPU_SHARED_HPP

#include "threads.hpp"

namespace cuk__cpu {

// The worker knows a variable by this object's address.
struct shared_variable {
    size_t alignment; // what the declaration asks for, or 0
    void *for_host;   // for a __host__ __device__ function that is called outside any kernel
};

template <class T> struct shared : shared_variable {
    constexpr shared(size_t asked = 0) : shared_variable{asked, nullptr} {}
};
template <class T> struct dynamic_shared {};

// Kernels cast their arrays to vector types, and get away with it on a GPU.
constexpr size_t least_shared_alignment = 32;

CUK__RARE CUK__UNWATCHED inline void *place_shared(shared_variable &variable, unsigned slot, size_t bytes,
                                                   size_t alignment) {
    alignment = alignment > variable.alignment ? alignment : variable.alignment;
    alignment = alignment > least_shared_alignment ? alignment : least_shared_alignment;
    void *memory = nullptr;
    if (this_block) {
        memory = this_block->place_shared(this_block, &variable, bytes, alignment);
        this_block->recent[slot] = {memory ? &variable : nullptr, memory};
    } else if (variable.for_host || (variable.for_host = calloc(1, bytes + alignment)) != nullptr) {
        memory =
            static_cast<char *>(variable.for_host) + (0 - reinterpret_cast<uintptr_t>(variable.for_host)) % alignment;
    }
    if (!memory)
        fail("there is no host memory for a __shared__ variable", site::here());
    return memory;
}

// `Number` counts a source's declarations.
template <size_t Number, class T> CUK__UNWATCHED inline T &use(shared<T> &variable) {
    constexpr unsigned slot = Number % CUK__CPU_SHARED_SLOTS;
    const bool is_recent = this_block && this_block->recent[slot].variable == &variable;
    void *memory = __builtin_expect(is_recent, 1) ? this_block->recent[slot].memory
                                                  : place_shared(variable, slot, sizeof(T), alignof(T));
    return *(T *)(__builtin_assume_aligned(memory, least_shared_alignment));
}

template <size_t Number, class T> CUK__UNWATCHED inline T &use(dynamic_shared<T> &) {
    return *(T *)(__builtin_assume_aligned(dynamic_memory, least_shared_alignment));
}

// The name turned out to mean something else.
template <size_t Number, class T> constexpr T &&use(T &&other) {
    return static_cast<T &&>(other);
}

} // namespace cuk__cpu

CUK__UNWATCHED inline unsigned __isShared(const void *address) {
    return cuk__cpu::this_block->is_shared(cuk__cpu::this_block, address);
}

#endif
