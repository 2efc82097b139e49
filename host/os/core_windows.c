#include "os/os.h"

#include <malloc.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static SRWLOCK locks[CUK__LOCK_COUNT]; /* SRWLOCK_INIT is all zero */
static CONDITION_VARIABLE conditions[CUK__CONDITIONS];
void (*cuk__at_last_exit)(void);

void cuk__lock(cuk__lock_id lock) {
    AcquireSRWLockExclusive(&locks[lock]);
}

void cuk__unlock(cuk__lock_id lock) {
    ReleaseSRWLockExclusive(&locks[lock]);
}

void cuk__await(cuk__condition condition, cuk__lock_id lock, unsigned milliseconds) {
    SleepConditionVariableSRW(&conditions[condition], &locks[lock], milliseconds ? milliseconds : INFINITE, 0);
}

void cuk__wake_one(cuk__condition condition) {
    WakeConditionVariable(&conditions[condition]);
}

void cuk__wake_all(cuk__condition condition) {
    WakeAllConditionVariable(&conditions[condition]);
}

static DWORD WINAPI thread_main(void *run) {
    ((void (*)(void))(uintptr_t)run)();
    return 0;
}

cuk__thread *cuk__thread_start(void (*run)(void)) {
    return CreateThread(NULL, 0, thread_main, (void *)(uintptr_t)run, 0, NULL);
}

void cuk__thread_join(cuk__thread *thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

/* A DLL is unloaded under the loader's lock, which an ending thread needs too. So the code stays loaded instead. */
void cuk__before_unload(void (*handler)(void)) {
    (void)handler;
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, (LPCWSTR)locks, &module);
}

void cuk__on_fork(void (*handler)(void)) {
    (void)handler;
}

static void last_exit(void) {
    if (cuk__at_last_exit)
        cuk__at_last_exit();
}

/* Runs before main, so that the handler comes after the program's own. */
static void register_last_exit(void) {
    atexit(last_exit);
}

#ifdef _MSC_VER
/* Nothing refers to the pointer, so /GL would drop it. */
#pragma comment(linker, "/include:cuk__register_last_exit")
#pragma section(".CRT$XCT", read)
__declspec(allocate(".CRT$XCT"))
#else
__attribute__((section(".CRT$XCT"), used))
#endif
    void (*const cuk__register_last_exit)(void) = register_last_exit;

uint64_t cuk__nanoseconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)count.QuadPart, rate = (uint64_t)frequency.QuadPart;
    return ticks / rate * 1000000000 + ticks % rate * 1000000000 / rate;
}

void cuk__host_memory(size_t *free_bytes, size_t *total_bytes) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    *free_bytes = (size_t)status.ullAvailPhys;
    *total_bytes = (size_t)status.ullTotalPhys;
}

void *cuk__aligned_alloc(size_t bytes) {
    return _aligned_malloc(bytes, CUK__HEAP_ALIGNMENT);
}

void cuk__aligned_free(void *pointer) {
    _aligned_free(pointer);
}
