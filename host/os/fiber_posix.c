#define _DEFAULT_SOURCE
#include "os/fiber.h"

#include "cpu/switch.h"
#include "os/atomic.h"

#include <sys/mman.h>
#include <unistd.h>

#ifndef CUK__CPU_FAST_SWITCH
#include <ucontext.h>
#endif
#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#else
#define VALGRIND_STACK_REGISTER(start, end) 0
#endif

/* A guard page splits a mapping in two, and Linux allows a process 65530. We take at most half of them. */
enum { GUARDED_STACKS = 16384 };

/* Tops that all fell in one cache set would evict each other. */
enum { CACHE_LINE = 64, CACHE_SETS = 64 };

static bool map_stack(cuk__fiber *fiber) {
    static uint64_t stacks;
    size_t guard = (size_t)sysconf(_SC_PAGESIZE), bytes = guard + CUK__STACK_BYTES;
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return false;
#ifdef MADV_NOHUGEPAGE
    madvise(memory, bytes, MADV_NOHUGEPAGE);
#endif
    uint64_t serial = cuk__fetch_add(&stacks, 1);
    if (serial < GUARDED_STACKS && mprotect(memory, guard, PROT_NONE) != 0) {
        munmap(memory, bytes);
        return false;
    }
    (void)VALGRIND_STACK_REGISTER(memory + guard, memory + bytes);
    fiber->memory = memory + guard;
    fiber->stagger = (unsigned)(serial % CACHE_SETS) * CACHE_LINE;
    return true;
}

#ifdef CUK__CPU_FAST_SWITCH

static void point_at(cuk__cpu_context *context, char *bottom, char *top) {
    (void)bottom;
#ifdef __x86_64__
    /* As after a call. The return address is never written, and its zero ends a backtrace. */
    top -= sizeof(void *);
#endif
    context->stack = top;
    context->frame = NULL;
}

void cuk__fiber_switch(cuk__cpu_context *from, cuk__cpu_context *to) {
    cuk__cpu_switch(from, to);
}

#else

/* makecontext passes nothing wider than an int. */
static void fiber_main(unsigned high, unsigned low) {
    cuk__cpu_context *context = (void *)(uintptr_t)((uint64_t)high << 32 | low);
    context->code(context);
}

static void point_at(cuk__cpu_context *context, char *bottom, char *top) {
    ucontext_t *start = (ucontext_t *)(void *)top - 1;
    getcontext(start);
    start->uc_link = NULL;
    start->uc_stack.ss_sp = bottom;
    start->uc_stack.ss_size = (size_t)((char *)start - bottom);
    uint64_t address = (uintptr_t)context;
    makecontext(start, (void (*)(void))fiber_main, 2, (unsigned)(address >> 32), (unsigned)address);
    context->stack = start;
}

void cuk__fiber_switch(cuk__cpu_context *from, cuk__cpu_context *to) {
    ucontext_t here = {0};
    from->stack = &here;
    swapcontext(&here, to->stack);
    from->stack = NULL;
}

#endif

bool cuk__fiber_start(cuk__fiber *fiber, cuk__cpu_context *context, void (*entry)(cuk__cpu_context *self)) {
    if (!fiber->memory && !map_stack(fiber))
        return false;
    context->code = entry;
    point_at(context, fiber->memory, (char *)fiber->memory + CUK__STACK_BYTES - fiber->stagger);
    return true;
}

bool cuk__fibers_begin(void) {
    return true;
}

void cuk__fibers_end(void) {}
