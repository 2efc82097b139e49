// What the host's C++ compiler sees ahead of a source.
#pragma once

#include <cpu/prelude.hpp>

#include <cpu/entry.hpp>
#include <glue/signature.hpp>
#include <glue/specialize.hpp>

#include <cuk_cpu/host_api.hpp>

#if !defined(CUK__BESIDE_GPU) && !defined(CUK__RELOCATABLE)
struct cuk__homes_go_here; // for the source pass
#endif

// Under a name that the source's macros cannot reach.
template <class Signature, Signature *Kernel, class Query> static constexpr const void *cuk__entry(Query bounds) {
    return cuk__cpu::entry<Signature, Kernel>::with_bounds(bounds);
}

// With no GPU compiler, the source pass is the one to compare each row's names with its kernel's.
#ifndef CUK__BESIDE_GPU
struct cuk__examine_here;
#endif

#define CUK__CODE_NAME(id) CUK__PRIVATE(cpu_##id)
#define CUK__MODULE nullptr
// cl.exe may leave a call to an initializer unless it needs the constant, and beside a GPU the build cuts those off.
#define CUK__DEFINE_ENTRY(id, list, ...) \
    static constexpr auto cuk__entry_##id = cuk__entry<void list, __VA_ARGS__>(cuk__bounds_of(__VA_ARGS__));
#define CUK__ENTRY(id, ...) cuk__entry_##id

// The source pass asks what nvcc would see of the source, to find its fallbacks for host compilers.
#ifdef CUK__AS_NVCC
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif
