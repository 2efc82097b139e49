#include "os/trap.h"

#include "os/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static CUK__THREAD_LOCAL struct {
    cuk__trap_handler *handler;
    void *user, *registration;
} own;

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    DWORD code = record->ExceptionCode;
    if (own.handler && (code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_STACK_OVERFLOW))
        own.handler(own.user, CUK__TRAP_ADDRESS, (const void *)record->ExceptionInformation[1]);
    if (own.handler && (code == EXCEPTION_INT_DIVIDE_BY_ZERO || code == EXCEPTION_INT_OVERFLOW))
        own.handler(own.user, CUK__TRAP_DIVISION, NULL);
    return EXCEPTION_CONTINUE_SEARCH;
}

bool cuk__traps_begin(cuk__trap_handler *handler, void *user) {
    own.registration = AddVectoredExceptionHandler(TRUE, on_exception);
    if (!own.registration)
        return false;
    own.handler = handler;
    own.user = user;
    return true;
}

void cuk__traps_end(void) {
    own.handler = NULL;
    RemoveVectoredExceptionHandler(own.registration);
}
