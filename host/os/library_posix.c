#define _GNU_SOURCE
#include "os/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <gnu/lib-names.h>

/* The folders that the loader searches for an object's links, in order, without its cache. Null if it does not say. */
static Dl_serinfo *search_path_of(void *object) {
    Dl_serinfo size, *path = object && dlinfo(object, RTLD_DI_SERINFOSIZE, &size) == 0 ? malloc(size.dls_size) : NULL;
    if (path) {
        *path = size;
        dlinfo(object, RTLD_DI_SERINFO, path);
    }
    return path;
}

/* dlopen knows only the RUNPATH of its caller, which may be the shared runtime. The folders at the end that libc has
   too are left to dlopen, because the loader's cache comes before those. */
static void *open_by_runpath(const char *name, void *object) {
    Dl_serinfo *own = search_path_of(object), *common = search_path_of(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD));
    unsigned count = own ? own->dls_cnt : 0, left = common ? common->dls_cnt : 0;
    while (count && left && strcmp(own->dls_serpath[count - 1].dls_name, common->dls_serpath[--left].dls_name) == 0)
        count--;
    void *library = NULL;
    for (unsigned i = 0; i < count && !library; i++) {
        char file[PATH_MAX];
        snprintf(file, sizeof file, "%s/%s", own->dls_serpath[i].dls_name, name);
        library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    }
    free(own);
    free(common);
    return library;
}

static void *open_as_if_linked(const char *name, const void *user) {
    Dl_info ignored;
    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD), *users_object = NULL;
    if (!library)
        library = open_by_runpath(name, dlopen(NULL, RTLD_LAZY));
    if (!library && dladdr1(user, &ignored, &users_object, RTLD_DL_LINKMAP))
        library = open_by_runpath(name, users_object);
    return library;
}
#else
#define open_as_if_linked(name, user) ((void)(user), NULL)
#endif

void *cuk__library_open(const char *name, const void *user, char *why, size_t why_bytes) {
    void *library = open_as_if_linked(name, user);
    if (!library && (library = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) == NULL)
        snprintf(why, why_bytes, "%s", dlerror());
    return library;
}

cuk__any_function cuk__library_function(void *library, const char *name) {
    return (cuk__any_function)(uintptr_t)dlsym(library, name);
}

/* An exit takes it, and never gives it back. It is on the heap, because a plug-in's data may be gone by then. */
static pthread_mutex_t *in_use;

// NOLINTNEXTLINE(bugprone-reserved-identifier): glibc's function behind thread_local
extern int __cxa_thread_atexit_impl(void (*destroy)(void *), void *object, void *owner) __attribute__((weak));

/* A library adds exit handlers throughout its first use, and they would run before ours. Only the exiting thread's
   thread_local destructors come earlier, and the main thread runs its own at no other time. */
__attribute__((constructor)) static void watch_main_threads_exit(void) {
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    in_use = malloc(sizeof(pthread_mutex_t));
    if (in_use && pthread_mutex_init(in_use, &recursive) == 0 && __cxa_thread_atexit_impl &&
        syscall(SYS_gettid) == getpid())
        __cxa_thread_atexit_impl((void (*)(void *))(cuk__any_function)pthread_mutex_lock, in_use, in_use);
}

static void wait_until_unused(void) {
    pthread_mutex_lock(in_use);
}

bool cuk__libraries_enter(void) {
    return !in_use || pthread_mutex_trylock(in_use) == 0;
}

/* For an exit on any other thread. */
void cuk__libraries_leave(void) {
    if (in_use) {
        atexit(wait_until_unused);
        pthread_mutex_unlock(in_use);
    }
}
