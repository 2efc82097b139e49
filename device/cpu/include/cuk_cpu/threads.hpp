// A thread's indices, how it waits for others, and the block's barriers.
#ifndef CUK_CPU_THREADS_HPP
#define CUK_CPU_THREADS_HPP

#include "../vector_types.h"
#include "bits.hpp"

#include <cpu/switch.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __has_feature
#define CUK__HAS_FEATURE(feature) __has_feature(feature)
#else
#define CUK__HAS_FEATURE(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || CUK__HAS_FEATURE(address_sanitizer)
#define CUK__ASAN
#endif
#if (defined(__SANITIZE_THREAD__) || CUK__HAS_FEATURE(thread_sanitizer)) && !defined(CUK__LOCKSTEP_COPY)
#define CUK__TSAN
#endif

// The sanitizers must be told of each switch, and a debugger steps over a call but not over a jump.
#if defined(CUK__CPU_FAST_SWITCH) && defined(__OPTIMIZE__) && !defined(CUK__ASAN) && !defined(CUK__TSAN)
#define CUK__INLINE_SWITCH
#endif

// For what touches the state that a block's threads take turns with, which is no race.
#ifdef CUK__TSAN
#define CUK__UNWATCHED __attribute__((no_sanitize("thread"), noinline))
#else
#define CUK__UNWATCHED
#endif

// Only while they are private to a file, and their addresses go nowhere, can the compiler keep these in registers and
// vectorise over threads. Relocatable code gives that up, so that a function in another file sees them.
#ifdef CUK__RELOCATABLE
#define CUK__PER_TABLE inline
#else
#define CUK__PER_TABLE [[maybe_unused]] static
#endif

#if defined(__PIC__) && !defined(__PIE__) && defined(__ELF__) && !defined(__clang__)
#define CUK__GCC_SHARED_LIBRARY
#ifdef __x86_64__
struct cuk__needs_tls_descriptors; // for tools/cpu/compile_cpu.c
#endif
#endif

// With room after it, so that a switch sets it in one store. That would cost clang some vectorised loops. The lockstep
// copy shares these variables, so the build tells it which form they have.
#if defined(CUK__INLINE_SWITCH) && !defined(CUK__RELOCATABLE) && !defined(__clang__)
#define CUK__WIDE_INDEX
#endif
#ifdef CUK__WIDE_INDEX
static thread_local union {
    uint3 threadIdx;
    alignas(16) cuk__cpu_place cuk__wide_index;
#ifdef CUK__GCC_SHARED_LIBRARY
    // There each variable's address takes room on every fiber's stack, so all that a switch touches is one variable.
    struct {
        cuk__cpu_place index;
        cuk__cpu_thread *thread;
        uint64_t announced;
    } cuk__turn;
#endif
};
#else
CUK__PER_TABLE thread_local uint3 threadIdx;
#endif
CUK__PER_TABLE thread_local uint3 blockIdx;
CUK__PER_TABLE thread_local dim3 blockDim{0, 0, 0}, gridDim{0, 0, 0};
constexpr int warpSize = CUK__CPU_WARP;

namespace cuk__cpu {

CUK__PER_TABLE thread_local cuk__cpu_block *this_block; // null in host code
CUK__PER_TABLE thread_local void *dynamic_memory;       // what every `extern __shared__` array is

CUK__PER_TABLE thread_local unsigned plain_block; // the blockIdx.x that is known not to run in lockstep

// The running thread, which is null in the plain loop, and the key that the engine last heard of.
#if defined(CUK__WIDE_INDEX) && defined(CUK__GCC_SHARED_LIBRARY)
#define CUK__THIS_THREAD cuk__turn.thread
#define CUK__ANNOUNCED cuk__turn.announced
#else
CUK__PER_TABLE thread_local cuk__cpu_thread *this_thread;
CUK__PER_TABLE thread_local uint64_t announced;
#define CUK__THIS_THREAD this_thread
#define CUK__ANNOUNCED announced
#endif

// In a shared library, a host thread's first use of these may clobber vector registers: see tools/cpu/compile_cpu.c.
#ifdef CUK__GCC_SHARED_LIBRARY
__attribute__((noipa))
#endif
inline void *
touch_thread_locals() {
    return this_block;
}

// As a default argument, site::here() is the caller's line.
struct site {
    const char *file;
    unsigned line;
    static constexpr site here(const char *in = __builtin_FILE(), unsigned at = __builtin_LINE()) { return {in, at}; }
};

inline unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

CUK__UNWATCHED inline void become(cuk__cpu_thread *thread) {
    CUK__THIS_THREAD = thread;
#ifdef CUK__WIDE_INDEX
    cuk__wide_index = thread->place;
#else
    threadIdx.x = thread->place.x, threadIdx.y = thread->place.y, threadIdx.z = thread->place.z;
#endif
}

CUK__UNWATCHED inline cuk__cpu_thread *own_fiber() {
    if (!CUK__THIS_THREAD)
        CUK__THIS_THREAD = this_block->split(this_block, blockIdx.x, thread_rank());
    return CUK__THIS_THREAD;
}

#ifdef CUK__INLINE_SWITCH

constexpr bool switches_inline = true;

CUK__RARE inline cuk__cpu_thread *announce(uint64_t key, const char *file) {
    this_block->announce(this_block, own_fiber(), key, file);
    CUK__ANNOUNCED = this_block->watched ? 0 : key;
    return CUK__THIS_THREAD;
}

// While thread after thread waits at the same place, each jumps straight to the next.
inline __attribute__((always_inline)) void wait(cuk__cpu_wait_kind kind, unsigned mask, site at) {
    const uint64_t key = CUK__CPU_KEY(kind, at.line, mask);
    cuk__cpu_thread *self = __builtin_expect(key == CUK__ANNOUNCED, 1) ? CUK__THIS_THREAD : announce(key, at.file);
    __builtin_prefetch(self[CUK__CPU_LOOKAHEAD].context.stack);
    become(reinterpret_cast<cuk__cpu_thread *>(cuk__cpu_switch(&self->context, &self->next->context)));
}

#else

constexpr bool switches_inline = false;

CUK__UNWATCHED inline void wait(cuk__cpu_wait_kind kind, unsigned mask, site at) {
    cuk__cpu_thread *self = own_fiber();
    CUK__ANNOUNCED = 0;
    this_block->wait(this_block, self, CUK__CPU_KEY(kind, at.line, mask), at.file);
    become(self);
}

#endif

// Brings a value to the next wait.
CUK__UNWATCHED inline void give(uint64_t value) {
    this_block->given[CUK__THIS_THREAD ? CUK__THIS_THREAD->place.rank : thread_rank()] = value;
}

CUK__UNWATCHED inline unsigned count_at_barrier(bool counted, site at) {
    give(counted);
    wait(CUK__CPU_COUNTING_BARRIER, 0, at);
    return this_block->count;
}

// Ends the launch. In one of the source's host functions, it ends the program as a failed assert does.
[[noreturn]] CUK__UNWATCHED inline void fail(const char *what, site at) {
    if (this_block)
        this_block->fail(this_block, blockIdx.x, thread_rank(), what, at.file, at.line);
    fprintf(stderr, "%s:%u: %s\n", at.file, at.line, what);
    abort();
}

// For a function that host code and kernels both call.
constexpr bool is_in_kernel() {
    return __builtin_is_constant_evaluated() || this_block;
}

} // namespace cuk__cpu

#define CUK__SITE cuk__cpu::site at = cuk__cpu::site::here()

inline void __syncthreads(CUK__SITE) {
    cuk__cpu::wait(CUK__CPU_BARRIER, 0, at);
}
inline int __syncthreads_count(int predicate, CUK__SITE) {
    return static_cast<int>(cuk__cpu::count_at_barrier(predicate != 0, at));
}
inline int __syncthreads_and(int predicate, CUK__SITE) {
    return cuk__cpu::count_at_barrier(predicate == 0, at) == 0;
}
inline int __syncthreads_or(int predicate, CUK__SITE) {
    return cuk__cpu::count_at_barrier(predicate != 0, at) != 0;
}

[[noreturn]] inline void __trap(CUK__SITE) {
    cuk__cpu::fail("__trap() was called", at);
}
[[noreturn]] inline void __brkpt(CUK__SITE) {
    cuk__cpu::fail("__brkpt() was called", at);
}

// A launch starts only when the one before it has ended, which is all that these ask for.
inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

// The documented sleep is anything from zero up. This one waits for nobody, but gives the block's other threads a turn.
inline void __nanosleep(unsigned, CUK__SITE) {
    cuk__cpu::wait(CUK__CPU_SYNCWARP, 1U << cuk__cpu::thread_rank() % CUK__CPU_WARP, at);
}

// In nanoseconds.
inline long long clock64() {
    timespec now;
#ifdef _MSC_VER
    timespec_get(&now, TIME_UTC);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

#endif
