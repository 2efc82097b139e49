/* The comings and goings of the program's own threads. */
#define _DEFAULT_SOURCE
#include "os/os.h"

#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static void (*exit_handler)(void *);
static pthread_key_t exit_key;
static bool has_key;
static long ignored_thread;

static void thread_exits(void *value) {
    __atomic_load_n(&exit_handler, __ATOMIC_RELAXED)(value);
}

/* Keys are destroyed in the order in which they were made, and a capture cannot be ended after the GPU driver's is. */
__attribute__((constructor(101))) static void create_key(void) {
    has_key = pthread_key_create(&exit_key, thread_exits) == 0;
}

/* A plug-in's handler must not outlive its code. */
__attribute__((destructor)) static void delete_key(void) {
    if (has_key)
        pthread_key_delete(exit_key);
    has_key = false;
}

void cuk__on_thread_exit(void (*handler)(void *value), void *value) {
    if (!__atomic_load_n(&exit_handler, __ATOMIC_RELAXED))
        __atomic_store_n(&exit_handler, handler, __ATOMIC_RELAXED);
    if (has_key)
        pthread_setspecific(exit_key, value);
}

void cuk__ignore_this_thread(void) {
    __atomic_store_n(&ignored_thread, syscall(SYS_gettid), __ATOMIC_RELAXED);
}

static bool name_starts_with(const char *thread, const char *start) {
    char path[64], name[32] = "";
    snprintf(path, sizeof path, "/proc/self/task/%.20s/comm", thread);
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    bool matches = fgets(name, sizeof name, file) && strncmp(name, start, strlen(start)) == 0;
    fclose(file);
    return matches;
}

bool cuk__is_only_thread(const char *ignored) {
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return false;
    unsigned count = 0;
    for (const struct dirent *entry; count < 2 && (entry = readdir(threads)) != NULL;)
        count += entry->d_name[0] != '.' &&
                 strtol(entry->d_name, NULL, 10) != __atomic_load_n(&ignored_thread, __ATOMIC_RELAXED) &&
                 !name_starts_with(entry->d_name, ignored);
    closedir(threads);
    return count <= 1;
}
