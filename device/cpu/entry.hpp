// Makes a cuk__cpu_kernel of a kernel: the functions through which the engine runs it, with its body inlined in each.
#pragma once

#include <cuk_cpu/threads.hpp>

#include <utility>

#if defined(CUK__ASAN) && !defined(_WIN32)
#include <sanitizer/asan_interface.h>
#endif
#ifdef CUK__TSAN
#include <sanitizer/tsan_interface.h>
#endif

// A weak reference, which does not bring dynamic_shared.cpp into the program.
#ifdef _MSC_VER
extern "C" void *cuk__cpu_find_dynamic_shared();
extern "C" __declspec(dllexport) inline void *cuk__cpu_no_dynamic_shared() {
    return nullptr;
}
#pragma comment(linker, "/alternatename:cuk__cpu_find_dynamic_shared=cuk__cpu_no_dynamic_shared")
#elif defined(_WIN32)
extern "C" __attribute__((weak)) void *cuk__cpu_find_dynamic_shared();
#else
extern "C" __attribute__((weak, visibility("hidden"))) void *cuk__cpu_find_dynamic_shared();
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
    this_block = block;
    this_thread = nullptr;
    announced = 0;
    if (!block)
        return;
    gridDim.x = block->grid_size[0], gridDim.y = block->grid_size[1], gridDim.z = block->grid_size[2];
    blockDim.x = block->size[0], blockDim.y = block->size[1], blockDim.z = block->size[2];
    blockIdx.x = block->index[0], blockIdx.y = block->index[1], blockIdx.z = block->index[2];
}

template <class Signature, Signature *Kernel> struct entry;

template <class... Parameters, void (*Kernel)(Parameters...)> struct entry<void(Parameters...), Kernel> {
    using positions = std::index_sequence_for<Parameters...>;

    template <size_t... I> static void call(std::index_sequence<I...>, [[maybe_unused]] void **args) {
        Kernel(*static_cast<Parameters *>(args[I])...);
    }

    CUK__FLATTEN static void run_thread(cuk__cpu_thread *thread) {
        become(thread);
        call(positions(), this_block->args);
    }

#ifdef CUK__INLINE_SWITCH
    // A fiber stays in here from one block to the next, so that starting a thread costs no more than a barrier.
    CUK__FLATTEN __attribute__((noinline)) static void run_fiber(cuk__cpu_thread *thread) {
        for (;;) {
            run_thread(thread);
            wait(CUK__CPU_EXIT, 0, {nullptr, 0});
            thread = this_thread;
        }
    }
#else
    static void run_fiber(cuk__cpu_thread *thread) {
        run_thread(thread);
    }
#endif

    // Returns false if a thread waited, which splits the block.
    // g++ vectorises the loop only if it counts in the signed global index, from which it derives threadIdx.x: the
    // kernel's own sum then cancels out. That index must not overflow, so a row that crosses 2^31 goes in two parts.
    static bool run_row(const Parameters &...arguments) {
        const unsigned start = blockIdx.x * blockDim.x;
        for (unsigned done = 0; done < blockDim.x;) {
            const int first = static_cast<int>(start + done);
            const int count = static_cast<int>(least(blockDim.x - done - 1, unsigned{INT_MAX} - (start + done)) + 1);
            for (int i = 0; i < count; i++) {
                threadIdx.x = static_cast<unsigned>(first + i) - start;
                Kernel(arguments...);
                if (this_thread)
                    return false;
            }
            done += count;
        }
        return true;
    }

    // The arguments are copies, so that the compiler knows that the kernel's stores leave them alone.
    static bool run_blocks(const cuk__cpu_block *block, Parameters... arguments) {
        this_thread = nullptr;
        for (unsigned x = block->index[0], end = x + block->run; x < end; x++) {
            blockIdx.x = x;
            for (threadIdx.z = 0; threadIdx.z < blockDim.z; threadIdx.z++)
                for (threadIdx.y = 0; threadIdx.y < blockDim.y; threadIdx.y++)
                    if (!run_row(arguments...))
                        return false;
        }
        return true;
    }

    template <size_t... I> static bool run_blocks_with(std::index_sequence<I...>, const cuk__cpu_block *block) {
        return run_blocks(block, *static_cast<Parameters *>(block->args[I])...);
    }

    CUK__FLATTEN static void run_loop(cuk__cpu_block *block) {
        if (run_blocks_with(positions(), block))
            return;
#ifdef CUK__INLINE_SWITCH
        wait(CUK__CPU_EXIT, 0, {nullptr, 0});
        run_fiber(this_thread);
#endif
    }

    static constexpr cuk__cpu_kernel value = {enter, run_loop, run_fiber, switches_inline, cuk__cpu_find_dynamic_shared,
                                              asan,  tsan};
};

} // namespace
} // namespace cuk__cpu
