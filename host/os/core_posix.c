#define _DEFAULT_SOURCE
#include "os/os.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

__extension__ static pthread_mutex_t locks[] = {[0 ... CUK__LOCK_COUNT - 1] = PTHREAD_MUTEX_INITIALIZER};
__extension__ static pthread_cond_t conditions[] = {[0 ... CUK__CONDITIONS - 1] = PTHREAD_COND_INITIALIZER};

static void (*fork_handler)(void);
void (*cuk__at_last_exit)(void);

void cuk__lock(cuk__lock_id lock) {
    pthread_mutex_lock(&locks[lock]);
}

void cuk__unlock(cuk__lock_id lock) {
    pthread_mutex_unlock(&locks[lock]);
}

void cuk__await(cuk__condition condition, cuk__lock_id lock, unsigned milliseconds) {
    if (!milliseconds) {
        pthread_cond_wait(&conditions[condition], &locks[lock]);
        return;
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long long nanoseconds = until.tv_nsec + milliseconds * 1000000LL;
    until.tv_sec += (time_t)(nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    pthread_cond_timedwait(&conditions[condition], &locks[lock], &until);
}

void cuk__wake_one(cuk__condition condition) {
    pthread_cond_signal(&conditions[condition]);
}

void cuk__wake_all(cuk__condition condition) {
    pthread_cond_broadcast(&conditions[condition]);
}

static void *thread_main(void *run) {
    ((void (*)(void))(uintptr_t)run)();
    return NULL;
}

cuk__thread *cuk__thread_start(void (*run)(void)) {
    /* The program's signals are for its own threads. A worker keeps those that a kernel raises, and a profiler's. */
    static const int kept[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        sigdelset(&blocked, kept[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, thread_main, (void *)(uintptr_t)run);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error ? NULL : (cuk__thread *)thread;
}

void cuk__thread_join(cuk__thread *thread) {
    pthread_join((pthread_t)thread, NULL);
}

void cuk__before_unload(void (*handler)(void)) {
    (void)atexit(handler);
}

static void lock_all(void) {
    for (int lock = 0; lock < CUK__LOCK_COUNT; lock++)
        pthread_mutex_lock(&locks[lock]);
}

static void unlock_all(void) {
    for (int lock = 0; lock < CUK__LOCK_COUNT; lock++)
        pthread_mutex_unlock(&locks[lock]);
}

/* The threads that waited are gone. */
static void enter_child(void) {
    for (int condition = 0; condition < CUK__CONDITIONS; condition++)
        pthread_cond_init(&conditions[condition], NULL);
    unlock_all();
    fork_handler();
}

static void watch_forks(void) {
    pthread_atfork(lock_all, unlock_all, enter_child);
}

void cuk__on_fork(void (*handler)(void)) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    __atomic_store_n(&fork_handler, handler, __ATOMIC_RELAXED);
    pthread_once(&once, watch_forks);
}

__attribute__((destructor)) static void last_exit(void) {
    if (cuk__at_last_exit)
        cuk__at_last_exit();
}

uint64_t cuk__nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void cuk__host_memory(size_t *free_bytes, size_t *total_bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    *free_bytes = (size_t)sysconf(_SC_AVPHYS_PAGES) * page;
    *total_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * page;
}

void *cuk__aligned_alloc(size_t bytes) {
    void *pointer = NULL;
    return posix_memalign(&pointer, CUK__HEAP_ALIGNMENT, bytes) == 0 ? pointer : NULL;
}

void cuk__aligned_free(void *pointer) {
    free(pointer);
}
