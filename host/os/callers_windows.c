#include "os/os.h"

#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

size_t cuk__backtrace(void **frames, size_t capacity) {
    return RtlCaptureStackBackTrace(0, (DWORD)capacity, frames, NULL);
}

void cuk__describe_call(const void *address, char *text, size_t capacity) {
    /* The instruction after a call may belong to the next line. */
    const char *call = (const char *)address - 1;
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module = NULL;
    char path[800];
    if (GetModuleHandleExA(flags, call, &module) && GetModuleFileNameA(module, path, sizeof path))
        snprintf(text, capacity, "%s+0x%lx", path, (unsigned long)(call - (const char *)module));
    else
        snprintf(text, capacity, "%p", address);
}
