// What the source pass makes of a launch. k<<<grid, block>>>(x, y) becomes
//     cuk__cpu::launch("k", bounds, [=](auto &...a) { k(a...); }, grid, block)(x, y)
#ifndef CUK_CPU_LAUNCH_HPP
#define CUK_CPU_LAUNCH_HPP

#include "threads.hpp"

#ifdef CUK__BESIDE_GPU

namespace cuk__cpu {

// The program runs the GPU compiler's copy of the host code, so only a kernel can get here.
struct gpu_launch {
    site at;
    template <class... Arguments> void operator()(const Arguments &...) const {
        fail("a kernel launched a kernel, which only a GPU can do. List its source under GPU_SOURCES", at);
    }
};

template <class Bounds, class Body>
gpu_launch launch(const char *, Bounds, Body, dim3, dim3, size_t = 0, cudaStream_t = nullptr, CUK__SITE) {
    return {at};
}

} // namespace cuk__cpu

#else

#include "runtime/start_kernel.hpp"

namespace cuk__cpu {
namespace {

template <class T> struct copied {
    using type = T;
    static type from(T value) { return value; }
    static T &get(T &value) { return value; }
};

// A class such as an owning buffer may only convert to the kernel's parameter, so a copy of it would be wrong.
template <class T>
constexpr bool is_plain = std::is_trivially_copyable_v<std::decay_t<T>> &&std::is_constructible_v<std::decay_t<T>, T>;
template <class T>
using passed = std::conditional_t<is_plain<T>, copied<std::decay_t<T>>, runtime::borrowed<std::remove_reference_t<T>>>;

template <class Bounds, class Body> struct configured_launch {
    const char *name;
    Body body;
    cudaLaunchConfig_t config;

    // By value, because no reference binds to a bit-field or to a static member that has no definition.
    template <class... Arguments, std::enable_if_t<(std::is_trivially_copyable_v<Arguments> && ...) &&
                                                       (std::is_copy_constructible_v<Arguments> && ...),
                                                   int> = 0>
    void operator()(Arguments... arguments) const {
        start<copied<Arguments>...>(arguments...);
    }

    template <class... Arguments, std::enable_if_t<!(is_plain<std::decay_t<Arguments> &> && ...), long> = 0>
    void operator()(Arguments &&...arguments) const {
        start<passed<Arguments &>...>(passed<Arguments &>::from(arguments)...);
    }

  private:
    using borrowed_body = runtime::borrowed<const Body>;

    // Most bodies capture nothing, so that any address serves as theirs.
    template <class... Ways> static void run(typename Ways::type... arguments) {
        static const char nothing = 0;
        reinterpret_cast<const Body &>(nothing)(Ways::get(arguments)...);
    }

    template <class... Ways>
    static void run_capturing(typename Ways::type... arguments, typename borrowed_body::type captures) {
        borrowed_body::get(captures)(Ways::get(arguments)...);
    }

    template <class... Ways> void start(typename Ways::type... arguments) const {
        constexpr unsigned threads = max_threads<Bounds, decltype(Ways::get(arguments))...>;
        if constexpr (std::is_empty_v<Body>)
            start_as<run<Ways...>, threads>(arguments...);
        else
            start_as<run_capturing<Ways...>, threads>(arguments..., borrowed_body::from(body));
    }

    template <auto Kernel, unsigned MaxThreads, class... Parameters> void start_as(Parameters... arguments) const {
        void *addresses[] = {const_cast<char *>(&reinterpret_cast<const char &>(arguments))..., nullptr};
        using site = std::conditional_t<is_elsewhere<Bounds>, Bounds, Body>;
        runtime::start_kernel<Kernel, MaxThreads, site, Parameters...>("<<<>>>", name, config, addresses);
    }
};

template <class Bounds, class Body>
configured_launch<Bounds, Body> launch(const char *name, Bounds, Body body, dim3 grid, dim3 block, size_t shmem = 0,
                                       cudaStream_t stream = nullptr) {
    return {name, body, {grid, block, shmem, stream, nullptr, 0}};
}

} // namespace
} // namespace cuk__cpu

#endif
#endif
