#include "backend/cpu/os/fiber.h"

#include "os/os.h"

#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* gcc 12 takes GetCurrentFiber's read of the thread's own segment for a null pointer's. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#endif

static CUK__THREAD_LOCAL struct {
    bool converted;
    cuk__trap_handler *handler;
    void *user, *registration;
    void *home; /* the fiber that began; its faults are passed on */
} own;

static void WINAPI fiber_main(void *context) {
    ((cuk__cpu_context *)context)->code(context);
}

static void *create(cuk__cpu_context *context) {
    return CreateFiberEx(0, CUK__STACK_BYTES, FIBER_FLAG_FLOAT_SWITCH, fiber_main, context);
}

/* These fibers only hold the memory, until those that replace them start. */
bool cuk__fibers_reserve(cuk__fiber *fibers, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        fibers[i] = (cuk__fiber){.memory = create(NULL), .guard = CUK__GUARD_TRAPS};
        if (!fibers[i].memory) {
            while (i > 0)
                DeleteFiber(fibers[--i].memory);
            return false;
        }
    }
    return true;
}

bool cuk__fibers_spare(cuk__fiber *fibers, unsigned count) {
    (void)fibers;
    (void)count;
    return false;
}

bool cuk__fiber_overflowed(cuk__fiber *fiber) {
    (void)fiber;
    return false;
}

/* A Windows fiber cannot be rewound, so it is replaced. */
bool cuk__fiber_start(cuk__fiber *fiber, cuk__cpu_context *context, void (*entry)(cuk__cpu_context *self)) {
    if (fiber->memory)
        DeleteFiber(fiber->memory);
    fiber->memory = create(context);
    context->stack = fiber->memory;
    context->code = entry;
    return fiber->memory != NULL;
}

void cuk__fiber_switch(cuk__cpu_context *from, cuk__cpu_context *to) {
    from->stack = GetCurrentFiber();
    SwitchToFiber(to->stack);
}

static void call_handler(cuk__trap_kind kind, const void *address) {
    own.handler(own.user, kind, address);
    abort();
}

/* The handler must not switch fibers from inside the system's dispatcher, and after an overflow it would find no stack.
   The faulting fiber's frames are lost anyway, so it resumes in the handler, at the top of its stack. */
static LONG resume_in_handler(CONTEXT *context, cuk__trap_kind kind, ULONG_PTR address) {
    enum { ARGUMENT_HOMES = 32, RETURN_ADDRESS = 8 };
    context->Rsp = (ULONG_PTR)((NT_TIB *)NtCurrentTeb())->StackBase - ARGUMENT_HOMES - RETURN_ADDRESS;
    context->Rip = (ULONG_PTR)call_handler;
    context->Rcx = kind;
    context->Rdx = address;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    if (!own.handler || GetCurrentFiber() == own.home)
        return EXCEPTION_CONTINUE_SEARCH;
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    DWORD code = record->ExceptionCode;
    if (code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_STACK_OVERFLOW)
        return resume_in_handler(exception->ContextRecord, CUK__TRAP_ADDRESS, record->ExceptionInformation[1]);
    if (code == EXCEPTION_INT_DIVIDE_BY_ZERO || code == EXCEPTION_INT_OVERFLOW)
        return resume_in_handler(exception->ContextRecord, CUK__TRAP_DIVISION, 0);
    return EXCEPTION_CONTINUE_SEARCH;
}

/* The caller's thread is left as it was found, since the program may want to convert it itself. */
bool cuk__fibers_begin(cuk__trap_handler *handler, void *user) {
    own.converted = !IsThreadAFiber();
    if (own.converted && !ConvertThreadToFiberEx(NULL, FIBER_FLAG_FLOAT_SWITCH))
        return false;
    own.registration = handler ? AddVectoredExceptionHandler(TRUE, on_exception) : NULL;
    if (handler && !own.registration) {
        cuk__fibers_end();
        return false;
    }
    own.handler = handler;
    own.user = user;
    own.home = GetCurrentFiber();
    return true;
}

void cuk__fibers_end(void) {
    own.handler = NULL;
    if (own.registration)
        RemoveVectoredExceptionHandler(own.registration);
    if (own.converted)
        ConvertFiberToThread();
}
