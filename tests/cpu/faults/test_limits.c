/* The CPU back end in a process that Linux holds to fewer cores, mappings or bytes. Each test needs a process. */
#define _GNU_SOURCE
#include "backend/cpu/os/allowance.h"

#include <fault_kernels.h>
#include <fixtures.h>

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WORKERS = 4, GUARD_INSTALL = 102, MEGABYTE = 1 << 20 };

static bool out_of_mappings, old_kernel;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_mprotect(void *start, size_t bytes, int access), __wrap_mprotect(void *start, size_t bytes, int access);
int __real_madvise(void *start, size_t bytes, int advice), __wrap_madvise(void *start, size_t bytes, int advice);

int __wrap_mprotect(void *start, size_t bytes, int access) {
    return out_of_mappings ? (errno = ENOMEM, -1) : __real_mprotect(start, bytes, access);
}

int __wrap_madvise(void *start, size_t bytes, int advice) {
    return old_kernel && advice == GUARD_INSTALL ? (errno = EINVAL, -1) : __real_madvise(start, bytes, advice);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void assert_overflow_is_found(void) {
    unsigned *out = device_zeros(sizeof *out);
    assert_fails(launch_recurse_in_last_thread(SHAPE(1, 8), 3000, out), CUK_ERROR_KERNEL_FAULT, "stack overflow");
    assert_ok(launch_recurse_in_last_thread(SHAPE(1, 8), 1000, out));
    assert_int_equal(word_at(out), 500500);
    assert_ok(cuk_free(out));
}

static void guards_without_mappings(void **state) {
    (void)state;
    out_of_mappings = true;
    cuk_set_check(true);
    assert_overflow_is_found();
}

static void guards_on_an_old_kernel(void **state) {
    (void)state;
    out_of_mappings = old_kernel = true;
    assert_overflow_is_found();
}

static void allow_only(size_t more_megabytes) {
    char pages[64];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(pages, sizeof pages, file));
    (void)fclose(file);
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    limit.rlim_cur = strtoul(pages, NULL, 10) * (size_t)getpagesize() + more_megabytes * MEGABYTE;
    assert_int_equal(setrlimit(RLIMIT_AS, &limit), 0);
}

static void start_every_worker(void) {
    unsigned arrived = 0;
    assert_ok(launch_wait_for_all_blocks(SHAPE(WORKERS, 1), &arrived));
}

/* The stacks of 1024 threads take 580 MiB, or more with large pages. */
static void all_or_nothing(void **state) {
    (void)state;
    const char *logged = collected_log();
    start_every_worker();
    unsigned counts[2] = {0};
    allow_only(100);
    assert_fails(launch_count_around_barrier(SHAPE(1, 1024), counts), CUK_ERROR_OUT_OF_MEMORY,
                 "stacks of a block of 1024 threads");
    assert_fails(launch_count_around_barrier(SHAPE(50, 1024), counts), CUK_ERROR_OUT_OF_MEMORY, "stacks");
    assert_int_equal(counts[0], 0);

    allow_only(1000);
    cuk_config cooperative = SHAPE(WORKERS, 1024);
    cooperative.cooperative = true;
    assert_fails(launch_count_around_barrier(cooperative, counts), CUK_ERROR_OUT_OF_MEMORY, "stacks");
    assert_int_equal(counts[0], 0);

    /* Until a worker has come in time to find that it has no room. */
    for (unsigned launches = 1; !*logged; launches++) {
        assert_ok(launch_count_around_barrier(SHAPE(50, 1024), counts));
        assert_int_equal(counts[0], launches * 50 * 1024);
        assert_int_equal(counts[1], counts[0]);
        logged = collected_log();
    }
    assert_non_null(strstr(logged, "CUDAKERNELS_CPU_THREADS"));
}

static void unused_stacks_are_given_up(void **state) {
    (void)state;
    start_every_worker();
    allow_only(3000);
    unsigned cores[WORKERS], arrived = 0;
    assert_ok(launch_count_cores(SHAPE(WORKERS, 1024), &arrived, cores));
    size_t bytes = (size_t)2000 * MEGABYTE;
    assert_true(mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
}

static cpu_set_t all_cores;

static bool bind_to_one_core(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    return sched_setaffinity(0, sizeof one, &one) == 0;
}

/* The launching thread runs one block, and each worker another. */
static unsigned workers_with(int core_count) {
    unsigned cores[WORKERS] = {0}, arrived = 0, found = 0;
    CUK_CHECK(launch_count_cores(SHAPE(WORKERS, 1), &arrived, cores));
    for (int block = 0; block < WORKERS; block++)
        found += cores[block] == (unsigned)core_count;
    return found;
}

static const char *launch_from_a_bound_thread(unsigned index) {
    (void)index;
    return bind_to_one_core() && workers_with(CPU_COUNT(&all_cores)) >= WORKERS - 1 ? NULL : "the workers are bound";
}

static void bound_thread(void **state) {
    (void)state;
    run_threads(1, launch_from_a_bound_thread);
}

static void bound_process(void **state) {
    (void)state;
    assert_true(bind_to_one_core());
    assert_int_equal(cuk__core_count(), 1);
    assert_int_equal(workers_with(1), WORKERS);
}

/* An OpenMP with one place, which has all the cores. */
int omp_get_num_places(void), omp_get_place_num_procs(int place);
void omp_get_place_proc_ids(int place, int *ids);

int omp_get_num_places(void) {
    return 1;
}

int omp_get_place_num_procs(int place) {
    return place == 0 ? CPU_COUNT(&all_cores) : 0;
}

void omp_get_place_proc_ids(int place, int *ids) {
    for (int core = 0; place == 0 && core < CPU_SETSIZE; core++)
        if (CPU_ISSET((size_t)core, &all_cores))
            *ids++ = core;
}

static void bound_by_openmp(void **state) {
    (void)state;
    set_environment("OMP_PROC_BIND", "true");
    assert_null(launch_from_a_bound_thread(0));
}

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0 && fclose(file) == 0);
}

static unsigned cores_in(const char *groups) {
    write_text("cgroups/own", groups);
    return cuk__cgroup_cores("cgroups/own", "cgroups");
}

static void cpu_quota(void **state) {
    (void)state;
    static const char *const folders[] = {"cgroups", "cgroups/pod", "cgroups/pod/app", "cgroups/cpu",
                                          "cgroups/cpu/job"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        assert_true(mkdir(folders[i], 0777) == 0 || errno == EEXIST);

    write_text("cgroups/cpu.max", "max 100000\n");
    write_text("cgroups/pod/cpu.max", "250000 100000\n");
    write_text("cgroups/pod/app/cpu.max", "800000 100000\n");
    assert_int_equal(cores_in("0::/\n"), UINT_MAX);
    assert_int_equal(cores_in("0::/pod/app\n"), 3);
    write_text("cgroups/cpu.max", "5000 100000\n");
    assert_int_equal(cores_in("0::/\n"), 1);

    write_text("cgroups/cpu/cpu.cfs_quota_us", "-1\n");
    write_text("cgroups/cpu/cpu.cfs_period_us", "100000\n");
    write_text("cgroups/cpu/job/cpu.cfs_quota_us", "100000\n");
    write_text("cgroups/cpu/job/cpu.cfs_period_us", "50000\n");
    assert_int_equal(cores_in("5:cpuset:/job\n4:cpu,cpuacct:/\n"), UINT_MAX);
    assert_int_equal(cores_in("5:cpuset:/\n4:cpuacct,cpu:/job\n"), 2);
    write_text("cgroups/cpu/cpu.cfs_quota_us", "400000\n");
    assert_int_equal(cores_in("1:cpu:/docker/not/mounted/here\n"), 4);
    assert_int_equal(cores_in("nonsense\n:\n"), UINT_MAX);
}

int main(int argc, char **argv) {
    mallopt(M_ARENA_MAX, 1); /* else a worker that allocates reserves 64 MiB of addresses */
    sched_getaffinity(0, sizeof all_cores, &all_cores);
    const struct CMUnitTest limits[] = {
        cmocka_unit_test(guards_without_mappings),
        cmocka_unit_test(guards_on_an_old_kernel),
        cmocka_unit_test(all_or_nothing),
        cmocka_unit_test(unused_stacks_are_given_up),
        cmocka_unit_test(bound_thread),
        cmocka_unit_test(bound_process),
        cmocka_unit_test(bound_by_openmp),
        cmocka_unit_test(cpu_quota),
    };
    return run_named_test(limits, COUNT_OF(limits), argc, argv);
}
