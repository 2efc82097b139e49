// What a kernel does when host code calls it: it makes itself a row, and starts that. See tools/cpu/launches.h.
#pragma once

#include "call.hpp"

#include <cpu/entry.hpp>
#include <glue/signature.hpp>

// So that a static constructor can ask about a kernel.
#ifdef __GNUC__
#define CUK__EARLY __attribute__((init_priority(101)))
#else
#define CUK__EARLY
#endif

namespace cuk__cpu {

// Lasts while a launch evaluates its arguments and calls its kernel, which may be another source's.
struct configuration {
    static inline thread_local configuration *latest;

    const char *call, *name;
    cudaLaunchConfig_t config;
    configuration *outer = latest;
    // A stub calls it through this, so that a program with only rows has none of CUDA's runtime API.
    decltype(cuk__cudart_launch) *start = cuk__cudart_launch;
    mutable cudaError_t result = cudaSuccess;

    configuration(const char *by, const cudaLaunchConfig_t &given, const char *instance = nullptr)
        : call(by), name(instance), config(given) {
        runtime::refuse_in_kernel();
        latest = this;
    }

    ~configuration() { latest = outer; }
};

namespace runtime {

// For the calls that take a kernel's address.
CUK__HIDDEN inline const struct known_kernel *known_kernels;
struct known_kernel {
    const void *address;
    void (*call)(void **arguments);
    unsigned count, bound;
    const known_kernel *next = std::exchange(known_kernels, this);
};

// A reference is passed as a pointer.
template <class T> using passed = std::conditional_t<std::is_reference_v<T>, std::remove_reference_t<T> *, T>;

template <class... Parameters> struct addresses {
    const volatile void *objects[sizeof...(Parameters) + 1];
    void *all[sizeof...(Parameters) + 1] = {};

    explicit addresses(Parameters &...arguments) : objects{&reinterpret_cast<const volatile char &>(arguments)...} {
        const bool is_reference[] = {std::is_reference_v<Parameters>..., false};
        for (size_t i = 0; objects[i]; i++)
            all[i] = is_reference[i] ? &objects[i] : const_cast<void *>(objects[i]);
    }
};

template <class T> struct unrestricted { using type = T; };
template <class T> struct unrestricted<T *__restrict> { using type = T *; };
template <class T> struct unrestricted<T &__restrict> { using type = T &; };

} // namespace runtime

// In a template, g++ would keep a parameter's __restrict__ in this type, though not in the kernel's.
template <class... Parameters>
using signature = void(typename runtime::unrestricted<std::remove_cv_t<Parameters>>::type...);

namespace {

template <class Signature, Signature *Kernel> struct stub;

template <class... Parameters, void (*Kernel)(Parameters...)> struct stub<void(Parameters...), Kernel> {
    using own_entry = entry<void(Parameters...), Kernel>;
    static constexpr unsigned count = sizeof...(Parameters);
    static constexpr auto layouts = cuk__glue::cuk__signature<void(runtime::passed<Parameters>...)>::cuk__layouts;

    template <unsigned Bound> struct registered {
        static inline const runtime::known_kernel known CUK__EARLY = {(const void *)Kernel, own_entry::call, count,
                                                                      Bound};
    };

    // The row keeps the name that it is first given.
    template <class Query>
    CUK__RARE static void launch(Query, const char *own_name, const char *list, Parameters... arguments) {
        constexpr unsigned bound = max_threads<Query, Parameters...>;
        static_cast<void>(registered<bound>::known);
        configuration *pending = configuration::latest;
        if (!pending || !pending->start)
            fail("a kernel was called with no <<<>>>, or from outside its SHARED or PREFIX table", {own_name, 0});
        static const char *const name = pending->name ? pending->name : own_name;
        static const cuk__code code = {&own_entry::template value<bound>, nullptr, layouts, list, false, 0, nullptr};
        static void *state;
        static const cuk__row row = {
            CUK__TAG(CUK__KERNEL_ID), name, name, list, list, count, nullptr, nullptr, &code, &state};
        static constexpr cuk_kernel id = {&row};
        pending->result = std::exchange(pending->start, nullptr)(pending->call, &id, &pending->config,
                                                                 runtime::addresses<Parameters...>(arguments...).all);
    }
};

} // namespace
} // namespace cuk__cpu
