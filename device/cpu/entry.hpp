// Makes a cuk__cpu_kernel of a kernel: the functions through which the engine runs it, with its body inlined in each.
#pragma once

#include <cuk_cpu/bounds.hpp>
#include <cuk_cpu/threads.hpp>

#include <utility>

#if defined(CUK__ASAN) && !defined(_WIN32)
#include <sanitizer/asan_interface.h>
#endif
#ifdef CUK__TSAN
#include <sanitizer/tsan_interface.h>
#endif

#ifdef __GNUC__
#define CUK__FLATTEN __attribute__((flatten))
#else
#define CUK__FLATTEN
#endif

namespace cuk__cpu {
namespace {

#if defined(CUK__ASAN) && !defined(_WIN32)
constexpr cuk__cpu_asan asan_functions = {__sanitizer_start_switch_fiber, __sanitizer_finish_switch_fiber,
                                          __asan_poison_memory_region, __asan_unpoison_memory_region};
constexpr const cuk__cpu_asan *asan = &asan_functions;
#else
constexpr const cuk__cpu_asan *asan = nullptr;
#endif

#ifdef CUK__TSAN
constexpr cuk__cpu_tsan tsan_functions = {__tsan_get_current_fiber, __tsan_create_fiber, __tsan_destroy_fiber,
                                          __tsan_switch_to_fiber,   __tsan_acquire,      __tsan_release};
constexpr const cuk__cpu_tsan *tsan = &tsan_functions;
#else
constexpr const cuk__cpu_tsan *tsan = nullptr;
#endif

CUK__UNWATCHED inline void enter(cuk__cpu_block *block) {
    touch_thread_locals();
    this_block = block;
    CUK__THIS_THREAD = nullptr;
    CUK__ANNOUNCED = 0;
    plain_block = UINT_MAX;
    if (!block)
        return;
    dynamic_memory = block->dynamic_shared;
    gridDim.x = block->grid_size[0], gridDim.y = block->grid_size[1], gridDim.z = block->grid_size[2];
    blockDim.x = block->size[0], blockDim.y = block->size[1], blockDim.z = block->size[2];
    blockIdx.x = block->index[0], blockIdx.y = block->index[1], blockIdx.z = block->index[2];
}

// A reference comes as a pointer.
template <class T> T &argument_at(void *address) {
    if constexpr (std::is_reference_v<T>)
        return **static_cast<std::remove_reference_t<T> **>(address);
    else
        return *static_cast<T *>(address);
}

template <class... Parameters> std::index_sequence_for<Parameters...> positions_of(void (*)(Parameters...));

template <class Signature, Signature *Kernel, class Positions = decltype(positions_of(Kernel))> struct entry;

template <class... Parameters, void (*Kernel)(Parameters...), size_t... I>
struct entry<void(Parameters...), Kernel, std::index_sequence<I...>> {
    static void call([[maybe_unused]] void **args) { Kernel(argument_at<Parameters>(args[I])...); }

    CUK__FLATTEN static void run_thread(cuk__cpu_thread *thread) {
        become(thread);
        call(this_block->args);
    }

#ifdef CUK__INLINE_SWITCH
    // A fiber stays in here from one block to the next, so that starting a thread costs no more than a barrier.
    CUK__FLATTEN __attribute__((noinline)) static void run_fiber(cuk__cpu_thread *thread) {
        for (;;) {
            run_thread(thread);
            wait(CUK__CPU_EXIT, 0, {nullptr, 0});
            thread = CUK__THIS_THREAD;
        }
    }
#else
    static constexpr auto run_fiber = run_thread;
#endif

    // Each of the loops below returns false if a thread waited, which splits the block.

    // g++ vectorises over threads only if the loop counts in the signed global index and knows its range. The kernel's
    // own sum then cancels out, whatever its type.
    static bool run_row(cuk__cpu_block *block, Parameters &...arguments) {
        const unsigned start = blockIdx.x * blockDim.x;
        if (start > CUK__CPU_LOOP_LIMIT || blockDim.x > CUK__CPU_MAX_THREADS)
            __builtin_unreachable();
        for (int index = static_cast<int>(start), end = static_cast<int>(start + blockDim.x); index < end; index++) {
            threadIdx.x = index - static_cast<int>(start);
            this_block = block; // as it was, so that the compiler drops the kernel's call of its stub
            Kernel(arguments...);
            if (CUK__THIS_THREAD)
                return false;
        }
        return true;
    }

    // The arguments are copies, so that the compiler knows that the kernel's stores leave them alone.
    static bool run_blocks(cuk__cpu_block *block, Parameters... arguments) {
        CUK__THIS_THREAD = nullptr;
        for (unsigned x = block->index[0], end = x + block->run; x < end; x++) {
            blockIdx.x = x;
            for (threadIdx.z = 0; threadIdx.z < blockDim.z; threadIdx.z++)
                for (threadIdx.y = 0; threadIdx.y < blockDim.y; threadIdx.y++)
                    if (!run_row(block, arguments...))
                        return false;
        }
        return true;
    }

    CUK__FLATTEN static void run_loop(cuk__cpu_block *block) {
        if (run_blocks(block, argument_at<Parameters>(block->args[I])...))
            return;
#ifdef CUK__INLINE_SWITCH
        wait(CUK__CPU_EXIT, 0, {nullptr, 0});
        run_fiber(CUK__THIS_THREAD);
#endif
    }

#ifdef CUK__LOCKSTEP_COPY
    // Nothing runs this. It only has the kernel compiled.
    template <unsigned>
    static constexpr cuk__cpu_kernel value = {enter, nullptr, run_thread, become, false, 0, nullptr, nullptr};
#else
    template <unsigned MaxThreads>
    static constexpr cuk__cpu_kernel value = {enter,           run_loop,   run_fiber, become,
                                              switches_inline, MaxThreads, asan,      tsan};
#endif
};

} // namespace
} // namespace cuk__cpu
