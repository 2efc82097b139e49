// What the source pass makes of __launch_bounds__: see tools/cpu/bounds.h.
#ifndef CUK_CPU_BOUNDS_HPP
#define CUK_CPU_BOUNDS_HPP

#include "threads.hpp"

#include <type_traits>

namespace cuk__cpu {

// If only some of a kernel's declarations have bounds, their echoes are the better match.
struct unbounded {};
struct bounded : unbounded {};

template <unsigned Threads> struct bound { static constexpr unsigned threads = Threads; };

template <class Threads, class... Rest> constexpr unsigned first(Threads threads, Rest...) {
    return static_cast<unsigned>(threads);
}

// At the top of a kernel that has bounds.
inline void require_bound(unsigned threads) {
    if (threads && blockDim.x * blockDim.y * blockDim.z > threads)
        this_block->refuse(this_block, threads), __builtin_unreachable();
}

template <class Query, class... Arguments> constexpr unsigned ask_for_bound() {
    if constexpr (std::is_invocable_v<Query, bounded, Arguments &...>)
        return std::invoke_result_t<Query, bounded, Arguments &...>::threads;
    else
        return 0;
}

// `Query` is the type of what the pass wrote for a kernel. 0 means that it has no bounds.
template <class Query, class... Arguments> constexpr unsigned max_threads = ask_for_bound<Query, Arguments...>();

} // namespace cuk__cpu

#endif
