#define _DEFAULT_SOURCE
#include "backend/cpu/os/fiber.h"

#include "backend/cpu/os/allowance.h"
#include "cpu/switch.h"
#include "os/atomic.h"

#include <signal.h>
#include <stdlib.h>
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

/* Tops that all fell in one cache set would evict each other. */
enum { CACHE_LINE = 64, CACHE_SETS = 64 };

/* Kernels are compiled to touch their stacks as they grow: once a page, or on ARM64 once in 64 KiB. */
#ifdef __aarch64__
enum { LEAST_GUARD_BYTES = 68 * 1024 };
#else
enum { LEAST_GUARD_BYTES = 4 * 1024 };
#endif

static size_t guard_bytes(void) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (LEAST_GUARD_BYTES + page - 1) / page * page;
}

/* Each stack lies above its guard. */
static size_t stride(void) {
    return guard_bytes() + CUK__STACK_BYTES;
}

bool cuk__fibers_reserve(cuk__fiber *fibers, unsigned count) {
    size_t step = stride(), bytes = count * step;
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    madvise(memory, bytes, MADV_NOHUGEPAGE);
    for (unsigned i = 0; i < count; i++)
        fibers[i] = (cuk__fiber){.memory = memory + (i + 1) * step - CUK__STACK_BYTES};
    return true;
}

static char *guard_of(const cuk__fiber *fiber) {
    return (char *)fiber->memory - guard_bytes();
}

bool cuk__fibers_spare(cuk__fiber *fibers, unsigned count) {
    return cuk__address_space_is_scarce() && munmap(guard_of(fibers), count * stride()) == 0;
}

/* A protected page adds two mappings, and Linux limits those. We take at most half of them. */
static bool may_add_mappings(uint64_t stacks) {
    static uint64_t most_stacks;
    if (!cuk__load(&most_stacks))
        cuk__store(&most_stacks, cuk__most_mappings() / 4);
    return stacks < cuk__load(&most_stacks);
}

/* Linux 6.13 brought guards that need no mapping. */
static bool install_guard(const cuk__fiber *fiber) {
    enum { GUARD_INSTALL = 102 };
    return madvise(guard_of(fiber), guard_bytes(), GUARD_INSTALL) == 0;
}

/* A page is given memory when it is first touched. */
bool cuk__fiber_overflowed(cuk__fiber *fiber) {
    unsigned char pages[LEAST_GUARD_BYTES / 4096] = {0}, touched = 0;
    if (fiber->guard != CUK__GUARD_RECORDS || mincore(guard_of(fiber), guard_bytes(), pages) != 0)
        return false;
    for (size_t i = 0; i < sizeof pages; i++)
        touched |= pages[i] & 1;
    /* This fails for locked memory, which has its pages untouched. */
    return touched && madvise(guard_of(fiber), guard_bytes(), MADV_DONTNEED) == 0;
}

static void prepare(cuk__fiber *fiber) {
    static uint64_t stacks;
    uint64_t serial = cuk__fetch_add(&stacks, 1);
    bool traps =
        (may_add_mappings(serial) && mprotect(guard_of(fiber), guard_bytes(), PROT_NONE) == 0) || install_guard(fiber);
    fiber->guard = traps ? CUK__GUARD_TRAPS : CUK__GUARD_RECORDS;
    fiber->stagger = (unsigned)(serial % CACHE_SETS) * CACHE_LINE;
    (void)VALGRIND_STACK_REGISTER(fiber->memory, (char *)fiber->memory + CUK__STACK_BYTES);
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
    if (fiber->guard == CUK__GUARD_NOT_YET)
        prepare(fiber);
    context->code = entry;
    point_at(context, fiber->memory, (char *)fiber->memory + CUK__STACK_BYTES - fiber->stagger);
    return true;
}

/* The handler needs a stack of its own, since the fault may be that the kernel's has run out. */
enum { HANDLER_STACK_BYTES = 64 * 1024 };

static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE};
enum { SIGNALS = sizeof signals / sizeof *signals };

/* Under the pool's lock. */
static struct sigaction programs_actions[NSIG];
static unsigned catching_threads;

static _Thread_local struct {
    cuk__trap_handler *handler;
    void *user, *stack;
    stack_t programs_stack;
} own;

static void pass_on(int number, siginfo_t *info, void *context) {
    const struct sigaction *action = &programs_actions[number];
    if (action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    } else if (action->sa_flags & SA_SIGINFO) {
        action->sa_sigaction(number, info, context);
    } else {
        action->sa_handler(number);
    }
}

static void on_signal(int number, siginfo_t *info, void *context) {
    bool from_the_processor = info->si_code > 0;
    if (own.handler && from_the_processor)
        own.handler(own.user, number == SIGFPE ? CUK__TRAP_DIVISION : CUK__TRAP_ADDRESS, info->si_addr);
    pass_on(number, info, context);
}

bool cuk__fibers_begin(cuk__trap_handler *handler, void *user) {
    if (!handler)
        return true;
    own.stack = malloc(HANDLER_STACK_BYTES);
    if (!own.stack)
        return false;
    own.handler = handler;
    own.user = user;
    sigaltstack(&(stack_t){.ss_sp = own.stack, .ss_size = HANDLER_STACK_BYTES}, &own.programs_stack);

    /* The signal is not blocked meanwhile, because the handler may never return to unblock it. */
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    cuk__lock(CUK__LOCK_POOL);
    if (catching_threads++ == 0)
        for (int i = 0; i < SIGNALS; i++)
            sigaction(signals[i], &action, &programs_actions[signals[i]]);
    cuk__unlock(CUK__LOCK_POOL);
    return true;
}

void cuk__fibers_end(void) {
    if (!own.handler)
        return;
    cuk__lock(CUK__LOCK_POOL);
    if (--catching_threads == 0)
        for (int i = 0; i < SIGNALS; i++)
            sigaction(signals[i], &programs_actions[signals[i]], NULL);
    cuk__unlock(CUK__LOCK_POOL);
    own.handler = NULL;
    sigaltstack(&own.programs_stack, NULL);
    free(own.stack);
}
