#define _GNU_SOURCE
#include "backend/cpu/os/allowance.h"

#include <dirent.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_BYTES = 4096 };

/* The file's number at `position`, counted from 0. It is 0 if there is no such file, or it has a word there. */
static long long read_number(const char *folder, const char *name, int position) {
    char path[PATH_BYTES], line[64];
    FILE *file = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_BYTES ? fopen(path, "re") : NULL;
    if (!file)
        return 0;
    char *next = fgets(line, sizeof line, file);
    (void)fclose(file);
    long long number = 0;
    for (int i = 0; next && i <= position; i++)
        number = strtoll(next, &next, 10);
    return number;
}

static unsigned quota_of(const char *folder, bool version_2) {
    long long quota = read_number(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota <= 0)
        return UINT_MAX;
    long long period = read_number(folder, version_2 ? "cpu.max" : "cpu.cfs_period_us", version_2);
    return period > 0 && quota / period < UINT_MAX ? (unsigned)((quota - 1) / period + 1) : UINT_MAX;
}

/* A group is bound by those above it too. A container may see only its own group, as the mount's top folder. */
static unsigned least_quota(const char *mounts, const char *group, bool version_2) {
    char folder[PATH_BYTES];
    if (snprintf(folder, sizeof folder, "%s%s%s/", mounts, version_2 ? "" : "/cpu", group) >= PATH_BYTES)
        return UINT_MAX;
    const char *below_top = folder + strlen(folder) - strlen(group) - 1;
    unsigned least = UINT_MAX;
    for (char *slash; (slash = strrchr(below_top, '/')) != NULL;) {
        *slash = '\0';
        unsigned cores = quota_of(folder, version_2);
        least = cores < least ? cores : least;
    }
    return least;
}

unsigned cuk__cgroup_cores(const char *own, const char *mounts) {
    unsigned least = UINT_MAX;
    FILE *file = fopen(own, "re");
    if (!file)
        return least;
    /* "0::/group" in version 2; "3:cpu,cpuacct:/group" in version 1. */
    for (char line[PATH_BYTES]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':'), *group = controllers ? strchr(controllers + 1, ':') : NULL;
        if (!group)
            continue;
        bool version_2 = group == controllers + 1;
        *controllers = *group++ = ',';
        const char *cpu = strstr(controllers, ",cpu,");
        unsigned cores = version_2 || (cpu && cpu < group - 1) ? least_quota(mounts, group, version_2) : UINT_MAX;
        least = cores < least ? cores : least;
    }
    (void)fclose(file);
    return least;
}

/* Null in a program with no OpenMP. */
__attribute__((weak)) int omp_get_num_places(void);
__attribute__((weak)) int omp_get_place_num_procs(int place);
__attribute__((weak)) void omp_get_place_proc_ids(int place, int *ids);

/* OpenMP may bind the main thread before main starts. Its places are then the only record of the process's cores.
   Asking starts OpenMP, so we ask only if it has been told to bind. */
static void add_openmp_places(cpu_set_t *cores) {
    if (!omp_get_num_places || !omp_get_place_num_procs || !omp_get_place_proc_ids ||
        !(getenv("OMP_PROC_BIND") || getenv("OMP_PLACES") || getenv("GOMP_CPU_AFFINITY") || getenv("KMP_AFFINITY")))
        return;
    for (int place = 0; place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE], count = omp_get_place_num_procs(place);
        if (count > CPU_SETSIZE)
            continue;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++)
            CPU_SET((size_t)ids[i], cores);
    }
}

/* Linux keeps cores for each thread, and none for the process. So the process's are those that any thread may use. */
static bool find_cores(cpu_set_t *cores) {
    if (sched_getaffinity(0, sizeof *cores, cores) != 0)
        return false;
    if (CPU_COUNT(cores) >= sysconf(_SC_NPROCESSORS_ONLN))
        return true;
    DIR *threads = opendir("/proc/self/task");
    for (const struct dirent *entry; threads && (entry = readdir(threads)) != NULL;) {
        cpu_set_t others;
        if (sched_getaffinity((pid_t)strtol(entry->d_name, NULL, 10), sizeof others, &others) == 0)
            CPU_OR(cores, cores, &others);
    }
    if (threads)
        closedir(threads);
    add_openmp_places(cores);
    return true;
}

unsigned cuk__core_count(void) {
    cpu_set_t allowed;
    const long cores = find_cores(&allowed) ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    unsigned quota = cuk__cgroup_cores("/proc/self/cgroup", "/sys/fs/cgroup"), count = cores > 0 ? (unsigned)cores : 1;
    return quota < count ? quota : count;
}

void cuk__give_all_cores(cuk__thread *thread) {
    cpu_set_t cores;
    if (find_cores(&cores))
        pthread_setaffinity_np((pthread_t)thread, sizeof cores, &cores);
}

static bool is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

bool cuk__address_space_is_scarce(void) {
    enum { NEVER_OVERCOMMIT = 2 };
    return sizeof(void *) < 8 || is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA) ||
           read_number("/proc/sys/vm", "overcommit_memory", 0) == NEVER_OVERCOMMIT;
}

unsigned long long cuk__most_mappings(void) {
    enum { LINUX_DEFAULT = 65530 };
    long long most = read_number("/proc/sys/vm", "max_map_count", 0);
    return most > 0 ? (unsigned long long)most : LINUX_DEFAULT;
}
