// Makes a row for a source's own launch, and starts it.
#pragma once

#include "call.hpp"

#include <cpu/entry.hpp>
#include <glue/signature.hpp>

namespace cuk__cpu::runtime {
namespace {

// A launch does not know its parameters' names, so a message says "parameter 2 (pointer)".
template <class... Parameters> struct parameter_list {
    char text[sizeof "pointer," * sizeof...(Parameters) + 1] = {};

    constexpr parameter_list() {
        size_t length = 0;
        const char *const words[] = {std::is_pointer_v<Parameters> ? "pointer," : "value," ..., ""};
        for (const char *word : words)
            while (*word)
                text[length++] = *word++;
        text[length ? length - 1 : 0] = '\0';
    }
};

// The row of `Kernel` keeps the name that it is first given. Each `Site` has its own.
template <auto Kernel, unsigned MaxThreads, class Site, class... Parameters>
cudaError_t start_kernel(const char *call, const char *name, const cudaLaunchConfig_t &config, void **arguments) {
    refuse_in_kernel();
    static_assert(sizeof...(Parameters) <= CUK__MAX_PARAMETERS, "a launch on the CPU has at most 64 arguments");
    static constexpr parameter_list<Parameters...> list;
    static constexpr const cuk__layout *layouts = cuk__glue::cuk__signature<void(Parameters...)>::cuk__layouts;
    [[maybe_unused]] static cuk__cpu_kernel from_home;
    static constexpr cuk__code code = [] {
        cuk__code made = {};
        if constexpr (is_elsewhere<Site>)
            made.symbol = &from_home;
        else
            made.symbol = &entry<void(Parameters...), Kernel>::template value<MaxThreads>;
        made.layouts = layouts;
        made.text = list.text;
        return made;
    }();
    static void *state;
    static const cuk__row row = [name] {
        if constexpr (is_elsewhere<Site>) {
            from_home = Site::home();
            from_home.max_threads = MaxThreads;
            from_home.callee = entry<void(Parameters...), Kernel>::call;
        }
        cuk__row made = {};
        made.tag = CUK__TAG(CUK__KERNEL_ID);
        made.name = made.source = name;
        made.count = sizeof...(Parameters);
        made.cpu = &code;
        made.state = &state;
        return made;
    }();
    static constexpr cuk_kernel id = {&row};
    return cuk__cudart_launch(call, &id, &config, arguments);
}

// An argument that stays where the caller has it. As an integer, check mode does not take it for a device pointer.
template <class T> struct borrowed {
    enum class type : uintptr_t {};
    static type from(T &object) { return static_cast<type>(reinterpret_cast<uintptr_t>(__builtin_addressof(object))); }
    static T &get(type address) { return *reinterpret_cast<T *>(static_cast<uintptr_t>(address)); }
};

} // namespace
} // namespace cuk__cpu::runtime
