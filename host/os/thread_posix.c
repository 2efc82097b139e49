#define _DEFAULT_SOURCE
#include "os/thread.h"

#include "os/allowance.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

struct cuk__thread {
    pthread_t handle;
    void (*run)(void);
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t conditions[] = {PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};

static void *thread_main(void *thread) {
    ((cuk__thread *)thread)->run();
    return NULL;
}

cuk__thread *cuk__thread_start(void (*run)(void)) {
    cuk__thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    thread->run = run;

    /* The program's signals are for its own threads. A worker keeps those that a kernel raises, and a profiler's. */
    static const int kept[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        sigdelset(&blocked, kept[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int error = pthread_create(&thread->handle, NULL, thread_main, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    if (error) {
        free(thread);
        return NULL;
    }
    cuk__give_all_cores(thread->handle);
    return thread;
}

void cuk__thread_join(cuk__thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void cuk__thread_forget(cuk__thread *thread) {
    free(thread);
}

void cuk__before_unload(void (*handler)(void)) {
    (void)atexit(handler);
}

void cuk__pool_lock(void) {
    pthread_mutex_lock(&lock);
}

void cuk__pool_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void cuk__pool_wait(cuk__condition condition) {
    pthread_cond_wait(&conditions[condition], &lock);
}

void cuk__pool_wait_at_most(cuk__condition condition, unsigned milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long long nanoseconds = until.tv_nsec + milliseconds * 1000000LL;
    until.tv_sec += (time_t)(nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    pthread_cond_timedwait(&conditions[condition], &lock, &until);
}

void cuk__pool_wake_one(cuk__condition condition) {
    pthread_cond_signal(&conditions[condition]);
}

void cuk__pool_wake_all(cuk__condition condition) {
    pthread_cond_broadcast(&conditions[condition]);
}

void cuk__pool_lock_reset(void) {
    pthread_mutex_init(&lock, NULL);
    pthread_cond_init(&conditions[CUK__WORK_POSTED], NULL);
    pthread_cond_init(&conditions[CUK__WORK_ADVANCED], NULL);
}
