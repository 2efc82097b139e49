/* The worker pool, as Linux shows it in /proc. Needs CUDAKERNELS_CPU_THREADS=3. */
#include <fault_kernels.h>
#include <fixtures.h>

#include <glob.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORKERS = 3 };

static const char *status_field(const char *path, const char *name) {
    static char line[256];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    while (fgets(line, sizeof line, file) && strncmp(line, name, strlen(name)) != 0) {
    }
    (void)fclose(file);
    return line + strlen(name) + 1;
}

static long process_figure(const char *name) {
    return strtol(status_field("/proc/self/status", name), NULL, 10);
}

static bool sums_right(unsigned blocks, unsigned threads) {
    unsigned total = 0;
    return launch_sum_ranks(SHAPE(blocks, threads), &total) == CUK_OK && total == blocks * threads * (threads - 1) / 2;
}

static bool all_workers_meet(void) {
    unsigned line;
    cuk_config config = SHAPE(WORKERS, 256);
    config.cooperative = true;
    return launch_sync_grid(config, WORKERS, false, &line) == CUK_OK;
}

static void workers_start_when_first_needed_and_run_at_once(void **state) {
    (void)state;
    assert_true(sums_right(1, 64));
    assert_int_equal(process_figure("Threads:"), 1);
    unsigned arrived = 0;
    assert_ok(launch_wait_for_all_blocks(SHAPE(WORKERS, 1), &arrived));
    assert_int_equal(process_figure("Threads:"), WORKERS);
}

/* Of all threads but the first; -1 while one is awake. */
static long sleepers_switches(void) {
    glob_t tasks;
    assert_int_equal(glob("/proc/self/task/*/status", 0, NULL, &tasks), 0);
    long switches = 0;
    for (size_t i = 0; i < tasks.gl_pathc && switches >= 0; i++) {
        if (strtol(status_field(tasks.gl_pathv[i], "Pid:"), NULL, 10) == getpid())
            continue;
        switches += strtol(status_field(tasks.gl_pathv[i], "voluntary_ctxt_switches:"), NULL, 10);
        if (*status_field(tasks.gl_pathv[i], "State:") != 'S')
            switches = -1;
    }
    globfree(&tasks);
    return switches;
}

static void idle_workers_sleep(void **state) {
    (void)state;
    assert_true(all_workers_meet());
    long before = -1, after = -1;
    for (int tries = 0; tries < 200 && (before < 0 || before != after); tries++) {
        before = sleepers_switches();
        usleep(50000);
        after = sleepers_switches();
    }
    assert_true(before >= 0);
    assert_int_equal(before, after);
}

static void memory_does_not_grow_with_the_grid(void **state) {
    (void)state;
    assert_true(all_workers_meet());
    long kilobytes = process_figure("VmSize:");
    assert_true(sums_right(4000, 256));
    assert_true(process_figure("VmSize:") - kilobytes < 4096); /* a worker may need room for its first lockstep */
}

static const char *launch_repeatedly(unsigned index) {
    (void)index;
    for (unsigned round = 0; round < 20; round++)
        if (!sums_right(1 + round, 70) || !all_workers_meet())
            return "a launch went wrong";
    return NULL;
}

static void host_threads_launch_at_once(void **state) {
    (void)state;
    run_threads(4, launch_repeatedly);
}

static int status_of_child(bool (*body)(void)) {
    (void)fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        exit(body() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void a_forked_child_starts_workers_of_its_own(void **state) {
    (void)state;
    assert_true(all_workers_meet());
    assert_int_equal(status_of_child(all_workers_meet), 0);
}

static void leave_happily(int number) {
    (void)number;
    _exit(EXIT_SUCCESS);
}

static void *fault_once_a_kernel_runs(void *arrived) {
    while (!__atomic_load_n((unsigned *)arrived, __ATOMIC_ACQUIRE)) {
    }
    *(volatile int *)arrived = *(volatile int *)(uintptr_t)getpagesize();
    return NULL;
}

static bool fault_beside_a_checked_kernel(void) {
    unsigned *arrived;
    pthread_t thread;
    (void)signal(SIGSEGV, leave_happily);
    cuk_set_check(true);
    CUK_CHECK(cuk_malloc_managed((void **)&arrived, sizeof *arrived));
    *arrived = 0;
    pthread_create(&thread, NULL, fault_once_a_kernel_runs, arrived);
    (void)launch_wait_for_all_blocks(SHAPE(WORKERS + 1, 1), arrived);
    return false;
}

static void check_mode_leaves_the_program_its_own_faults(void **state) {
    (void)state;
    assert_int_equal(status_of_child(fault_beside_a_checked_kernel), 0);
}

static const char *lock_stdout(unsigned index) {
    (void)index;
    if (ftrylockfile(stdout) != 0)
        return "stdout is still locked";
    funlockfile(stdout);
    return NULL;
}

static void a_fault_in_printf_leaves_stdout_unlocked(void **state) {
    (void)state;
    cuk_set_check(true);
    assert_fails(launch_print_text(SHAPE(1, 1), 0x40), CUK_ERROR_KERNEL_FAULT, "`print_text`", "illegal address 0x40");
    cuk_set_check(false);
    run_threads(1, lock_stdout);
}

int main(void) {
    mallopt(M_ARENA_MAX, 1); /* else a worker that allocates reserves 64 MiB of addresses */
    start_backend_or_skip();
    const struct CMUnitTest pool[] = {
        cmocka_unit_test(workers_start_when_first_needed_and_run_at_once),
        cmocka_unit_test(idle_workers_sleep),
        cmocka_unit_test(memory_does_not_grow_with_the_grid),
        cmocka_unit_test(host_threads_launch_at_once),
        cmocka_unit_test(a_forked_child_starts_workers_of_its_own),
        cmocka_unit_test(check_mode_leaves_the_program_its_own_faults),
        cmocka_unit_test(a_fault_in_printf_leaves_stdout_unlocked),
    };
    return cmocka_run_group_tests(pool, NULL, NULL);
}
