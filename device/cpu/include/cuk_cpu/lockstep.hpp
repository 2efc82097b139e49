// What the source pass adds so that threads can exchange values with no barrier: see tools/cpu/lockstep.h.
#ifndef CUK_CPU_LOCKSTEP_HPP
#define CUK_CPU_LOCKSTEP_HPP

#include "threads.hpp"

namespace cuk__cpu {

CUK__PER_TABLE thread_local unsigned spinner, spins;

// Few loops that are not waiting go on for so long, and a turn costs the others little.
constexpr unsigned spins_a_turn = 256;

CUK__RARE inline void give_others_a_turn() {
    if (this_block)
        __nanosleep(0);
}

CUK__UNWATCHED inline void count_spin() {
    spins = spinner == threadIdx.x ? spins + 1 : 1;
    spinner = threadIdx.x;
    if (spins % spins_a_turn == 0)
        give_others_a_turn();
}

// In a loop that may be waiting for another thread.
constexpr void spin() {
    if (!__builtin_is_constant_evaluated())
        count_spin();
}

#if defined(__ELF__) && defined(__GNUC__)

extern "C" void cuk__hook_turn();

// In each loop of the lockstep copy.
constexpr void turn() {
    if (!__builtin_is_constant_evaluated())
        cuk__hook_turn();
}

// The build puts the twin's address in place of this function's.
inline void no_kernel() {}

using twin = cuk__cpu_twin;
constexpr twin no_twin = {no_kernel, 0, 0, 0, 0, 0, 0, 0};

CUK__RARE inline bool ask_engine(twin &of_kernel) {
    const bool may_step = this_block && of_kernel.kernel != no_kernel;
    cuk__cpu_thread *self = may_step ? this_block->step_in(this_block, &of_kernel, blockIdx.x, thread_rank()) : nullptr;
    if (!self) {
        plain_block = blockIdx.x;
        return false;
    }
    CUK__ANNOUNCED = 0;
    CUK__THIS_THREAD = self;
    return true;
}

inline bool runs_in_lockstep([[maybe_unused]] twin &of_kernel) {
#ifdef CUK__LOCKSTEP_COPY
    return false;
#else
    return __builtin_expect(plain_block != blockIdx.x, 0) && ask_engine(of_kernel);
#endif
}

template <class... Parameters> void call_twin(const twin &of_kernel, as<Parameters>... arguments) {
    reinterpret_cast<void (*)(Parameters...)>(of_kernel.kernel)(static_cast<Parameters &&>(arguments)...);
}

#endif

} // namespace cuk__cpu

#endif
