#include "os/os.h"

#include "os/atomic.h"

#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static void (*exit_handler)(void *);
static DWORD exit_slot = FLS_OUT_OF_INDEXES;
static uint64_t exiting;

static void NTAPI thread_exits(void *value) {
    if (value && !cuk__load(&exiting))
        exit_handler(value);
}

/* Windows also calls back as the slot is freed, or the process ends, when it is too late to send work. */
static void free_slot(void) {
    cuk__store(&exiting, 1);
    FlsFree(exit_slot);
}

static BOOL CALLBACK create_slot(INIT_ONCE *once, void *handler, void **context) {
    (void)once, (void)context;
    exit_handler = *(void (**)(void *))handler;
    exit_slot = FlsAlloc(thread_exits);
    atexit(free_slot);
    return TRUE;
}

void cuk__on_thread_exit(void (*handler)(void *value), void *value) {
    static INIT_ONCE once;
    InitOnceExecuteOnce(&once, create_slot, (void *)&handler, NULL);
    if (!cuk__load(&exiting))
        FlsSetValue(exit_slot, value);
}

void cuk__ignore_this_thread(void) {}

bool cuk__is_only_thread(const char *ignored) {
    (void)ignored;
    return false;
}
