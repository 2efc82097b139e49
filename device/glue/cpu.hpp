// What the host's C++ compiler sees ahead of a source.
#pragma once

#include <glue/configuration.hpp>

#include <cpu/prelude.hpp>

#include <cpu/entry.hpp>
#include <glue/signature.hpp>
#include <glue/specialize.hpp>

#include <cuk_cpu/host_api.hpp>

// Under a name that the source's macros cannot reach. `Query` asks for the kernel's __launch_bounds__.
template <auto Kernel, class... Parameters, class Query>
static constexpr const void *cuk__entry(void (*)(Parameters...), Query) {
    return &cuk__cpu::entry<void(Parameters...), Kernel>::template value<cuk__cpu::max_threads<Query, Parameters...>>;
}

#define CUK__CODE_NAME(id) CUK__PRIVATE(cpu_##id)
#define CUK__MODULE nullptr
// cl.exe may leave a call to an initializer unless it needs the constant, and beside a GPU the build cuts those off.
#define CUK__DEFINE_ENTRY(id, kernel, ...) \
    static constexpr auto cuk__entry_##id = cuk__entry<__VA_ARGS__>(__VA_ARGS__, cuk__bounds_of kernel);
#define CUK__ENTRY(id, ...) cuk__entry_##id

#include <cuk_cpu/as_nvcc.h>

struct cuk__source_starts;
