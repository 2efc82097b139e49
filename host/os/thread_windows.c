#include "os/thread.h"

#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <windows.h>

struct cuk__thread {
    HANDLE handle;
    void (*run)(void);
};

static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE conditions[] = {CONDITION_VARIABLE_INIT, CONDITION_VARIABLE_INIT};

static DWORD WINAPI thread_main(void *thread) {
    ((cuk__thread *)thread)->run();
    return 0;
}

cuk__thread *cuk__thread_start(void (*run)(void)) {
    cuk__thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    thread->run = run;
    thread->handle = CreateThread(NULL, 0, thread_main, thread, 0, NULL);
    if (!thread->handle) {
        free(thread);
        return NULL;
    }
    return thread;
}

void cuk__thread_join(cuk__thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    cuk__thread_forget(thread);
}

void cuk__thread_forget(cuk__thread *thread) {
    CloseHandle(thread->handle);
    free(thread);
}

/* A DLL is unloaded under the loader's lock, which an ending thread needs too. So the code stays loaded instead. */
void cuk__before_unload(void (*handler)(void)) {
    (void)handler;
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, (LPCWSTR)&lock, &module);
}

void cuk__pool_lock(void) {
    AcquireSRWLockExclusive(&lock);
}

void cuk__pool_unlock(void) {
    ReleaseSRWLockExclusive(&lock);
}

void cuk__pool_wait(cuk__condition condition) {
    SleepConditionVariableSRW(&conditions[condition], &lock, INFINITE, 0);
}

void cuk__pool_wait_at_most(cuk__condition condition, unsigned milliseconds) {
    SleepConditionVariableSRW(&conditions[condition], &lock, milliseconds, 0);
}

void cuk__pool_wake_one(cuk__condition condition) {
    WakeConditionVariable(&conditions[condition]);
}

void cuk__pool_wake_all(cuk__condition condition) {
    WakeAllConditionVariable(&conditions[condition]);
}

void cuk__pool_lock_reset(void) {
    InitializeSRWLock(&lock);
    InitializeConditionVariable(&conditions[CUK__WORK_POSTED]);
    InitializeConditionVariable(&conditions[CUK__WORK_ADVANCED]);
}
