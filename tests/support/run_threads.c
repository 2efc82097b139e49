#include "fixtures.h"

#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

enum { MAX_THREADS = 16 };

typedef struct job {
    const char *(*body)(unsigned index);
    unsigned index;
    char failure[1024];
} job;

/* The text may be the thread's own, and end with it. */
static void run_job(job *self) {
    const char *failure = self->body(self->index);
    if (failure)
        snprintf(self->failure, sizeof self->failure, "thread %u: %s", self->index, failure);
}

#ifdef _WIN32

static HANDLE gate;

static DWORD WINAPI thread_main(void *self) {
    WaitForSingleObject(gate, INFINITE);
    run_job(self);
    return 0;
}

static void run_jobs(job *jobs, unsigned count) {
    HANDLE threads[MAX_THREADS];
    gate = CreateEventA(NULL, TRUE, FALSE, NULL);
    for (unsigned i = 0; i < count; i++) {
        threads[i] = CreateThread(NULL, 0, thread_main, &jobs[i], 0, NULL);
        assert_non_null(threads[i]);
    }
    SetEvent(gate);
    for (unsigned i = 0; i < count; i++) {
        WaitForSingleObject(threads[i], INFINITE);
        CloseHandle(threads[i]);
    }
    CloseHandle(gate);
}

#else

static pthread_barrier_t gate;

static void *thread_main(void *self) {
    pthread_barrier_wait(&gate);
    run_job(self);
    return NULL;
}

static void run_jobs(job *jobs, unsigned count) {
    pthread_t threads[MAX_THREADS];
    pthread_barrier_init(&gate, NULL, count);
    for (unsigned i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, thread_main, &jobs[i]), 0);
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    pthread_barrier_destroy(&gate);
}

#endif

void run_threads(unsigned count, const char *(*body)(unsigned index)) {
    job jobs[MAX_THREADS];
    assert_in_range(count, 1, MAX_THREADS);
    for (unsigned i = 0; i < count; i++)
        jobs[i] = (job){.body = body, .index = i};
    run_jobs(jobs, count);
    for (unsigned i = 0; i < count; i++)
        assert_string_equal(jobs[i].failure, "");
}
