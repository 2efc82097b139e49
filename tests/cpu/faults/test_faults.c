/* A fault is a status and a message, and the next launch works. Needs CUDAKERNELS_CPU_THREADS=3. */
#include "../like_gpu/odd_float_mode.h"

#include <fault_kernels.h>
#include <fixtures.h>

#include <stdio.h>

#define assert_faults(call, ...) assert_fails(call, CUK_ERROR_KERNEL_FAULT, __VA_ARGS__)

static unsigned *lines;

/* With what follows the number, so that line 1 is not found in line 12. */
static void assert_names_line(unsigned index, const char *after) {
    char place[64];
    (void)snprintf(place, sizeof place, "faults.cu:%u%s", lines[index], after);
    assert_faults(CUK_ERROR_KERNEL_FAULT, place);
}

static int the_next_launch_works(void **state) {
    (void)state;
    *lines = 0;
    assert_ok(launch_sum_ranks(SHAPE(5, 100), lines));
    assert_int_equal(*lines, 5 * 4950);
    cuk_set_check(false);
    return 0;
}

static void a_divergent_barrier_names_both_sides(void **state) {
    (void)state;
    cuk_config config = {.grid = {1, 2, 1}, .block = {96, 1, 1}};
    assert_faults(launch_split_barrier(config, 7, lines), "`split_barrier`, block (0, 1, 0), thread (0, 0, 0)",
                  "divergent barrier", "for thread (7, 0, 0)");
    assert_names_line(0, ":");
    assert_names_line(1, "");
    assert_faults(launch_split_barrier(config, 64, lines), "divergent barrier", "for thread (64, 0, 0)");
    assert_names_line(0, ":");
    assert_names_line(1, "");
}

static void a_mask_must_hold_its_own_lane(void **state) {
    (void)state;
    assert_faults(launch_leave_self_out(SHAPE(1, 32), lines), "`leave_self_out`", "thread (16, 0, 0)",
                  "impossible warp mask", "0x0000ffff", "own lane, 16");
    assert_names_line(0, ":");
}

static void a_mask_must_not_hold_lanes_that_wait_elsewhere(void **state) {
    (void)state;
    assert_faults(launch_shuffle_with_absent_lanes(SHAPE(1, 64), lines), "thread (32, 0, 0)", "impossible warp mask",
                  "a shuffle with mask 0xffffffff for thread (48, 0, 0), which waits in a barrier");
    assert_names_line(0, ":");
    assert_names_line(1, "");
    assert_faults(launch_disagree_on_mask(SHAPE(1, 32), lines),
                  "for thread (9, 0, 0), which waits in a vote with mask 0x00000201");
}

static void a_failed_assert_names_its_thread(void **state) {
    (void)state;
    cuk_config config = {.grid = {4, 1, 1}, .block = {8, 3, 1}};
    /* Often, since what a fault abandons must not pile up. */
    for (int round = 0; round < 20; round++) {
        assert_faults(launch_assert_on_thread(config, round % 2, lines),
                      "`assert_on_thread`, block (2, 0, 0), thread (5, 1, 0)", "assert(blockIdx.x != 2 ||");
        assert_names_line(0, ":");
    }
}

static void a_fault_stops_the_rest_of_the_grid(void **state) {
    (void)state;
    cuk_config endless = {.grid = {INT32_MAX, 65535, 65535}, .block = {1, 1, 1}};
    assert_faults(launch_trap_in_block(endless, 1000), "block (1000, 0, 0)", "__trap()");
}

static void a_grid_barrier_never_hangs(void **state) {
    (void)state;
    cuk_config config = SHAPE(3, 40);
    assert_faults(launch_sync_grid(config, 3, false, lines), "needs a cooperative launch");
    assert_names_line(0, ":");
    config.cooperative = true;
    for (unsigned absent = 0; absent < 3; absent++) {
        assert_faults(launch_sync_grid(config, absent, false, lines), "another block has ended");
        assert_faults(launch_sync_grid(config, absent, true, lines), "__trap()");
    }
    assert_ok(launch_sync_grid(config, 3, false, lines));
}

static void check_mode_fills_dynamic_shared_memory_with_garbage(void **state) {
    (void)state;
    cuk_set_check(true);
    cuk_config config = SHAPE(8, 1);
    config.shmem = 16;
    for (int round = 0; round < 2; round++) {
        assert_ok(launch_read_fresh_shared(config, lines));
        for (int block = 0; block < 8; block++)
            assert_int_not_equal(lines[block], 0);
    }
}

unsigned count_host_calls(void);

static void check_mode_fills_static_shared_memory_with_garbage(void **state) {
    (void)state;
    cuk_set_check(true);
    assert_int_equal(count_host_calls(), 1);
    assert_ok(launch_count_in_static_shared(SHAPE(1, 1), lines));
    for (int variable = 0; variable < 3; variable++)
        assert_int_equal(lines[variable], 0xcdcdcdcd);
    assert_int_equal(count_host_calls(), 2);
}

/* A sanitizer ends the program with a report of its own. */
static void check_unless_sanitized(void) {
#ifdef SANITIZED
    skip();
#endif
    cuk_set_check(true);
}

static void check_mode_catches_a_wild_pointer(void **state) {
    (void)state;
    check_unless_sanitized();
    unsigned **pointers, targets[3 * 50];
    assert_ok(cuk_malloc_managed((void **)&pointers, 3 * 50 * sizeof *pointers));
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3 * 50; i++)
            pointers[i] = i == 2 * 50 + 37 ? (unsigned *)0x40 : &targets[i];
        assert_faults(launch_store_through(SHAPE(3, 50), pointers), "block (2, 0, 0), thread (37, 0, 0)",
                      "illegal address 0x40");
    }
    assert_ok(cuk_free(pointers));
}

static void check_mode_catches_a_stack_overflow(void **state) {
    (void)state;
    check_unless_sanitized();
    assert_ok(launch_recurse(SHAPE(1, 1), 1000, lines));
    assert_int_equal(*lines, 500500);
    assert_faults(launch_recurse(SHAPE(1, 1), 1000000, lines), "`recurse`", "stack overflow");
}

static void undefined_arithmetic_names_its_values(void **state) {
    (void)state;
#if defined(_MSC_VER) && !defined(__clang_major__)
    skip(); /* cl.exe has no checks */
#endif
    assert_faults(launch_divide(SHAPE(1, 1), 0, lines), "`divide`", "91 by 0", "d ? x / d : 0");
    assert_names_line(0, ":");
    assert_faults(launch_divide(SHAPE(3, 64), 1, lines), "91 by 0");
    assert_faults(launch_convert(SHAPE(1, 1), -2.5, lines), "`convert`", "-2.5", "unsigned int", "__double2uint_rz");
    assert_names_line(0, ":");
    assert_faults(launch_convert(SHAPE(1, 1), 4294967296.0, lines), "4.29497e+09");
    assert_ok(launch_convert(SHAPE(1, 1), 4294967295.0, lines));
    assert_int_equal(lines[1], UINT32_MAX);
}

static void inline_ptx_faults_only_when_it_is_reached(void **state) {
    (void)state;
    assert_ok(launch_reach_ptx(SHAPE(1, 1), false, lines));
    assert_faults(launch_reach_ptx(SHAPE(1, 1), true, lines), "`reach_ptx`", "inline PTX", "#ifdef CUK_CPU");
    assert_names_line(0, ":");
}

static void a_late_need_of_lockstep_fails_one_launch(void **state) {
    (void)state;
#ifndef HAS_LOCKSTEP
    skip();
#endif
    lines[0] = 500;
    assert_faults(launch_mirror_late(SHAPE(1000, 32), lines, lines + 1), "`mirror_late`", "lockstep", "__syncwarp");
    lines[1] = 0;
    assert_ok(launch_mirror_late(SHAPE(1000, 32), lines, lines + 1));
    assert_int_equal(lines[1], 0);
}

static void a_fault_gives_the_caller_its_floating_point_mode_back(void **state) {
    (void)state;
    check_unless_sanitized();
    fenv_t usual;
    enter_odd_float_mode(&usual);
    uint64_t before = float_mode();
    cuk_status trap = launch_trap_in_block(SHAPE(1, 1), 0);
    uint64_t after_trap = float_mode();
    cuk_status overflow = launch_recurse(SHAPE(1, 1), 1000000, lines);
    uint64_t after_overflow = float_mode();
    (void)fesetenv(&usual);
    assert_true(trap == CUK_ERROR_KERNEL_FAULT && overflow == CUK_ERROR_KERNEL_FAULT);
    assert_int_equal(after_trap, before);
    assert_int_equal(after_overflow, before);
}

#define fault_test(function) cmocka_unit_test_teardown(function, the_next_launch_works)

int main(void) {
    start_backend_or_skip();
    CUK_CHECK(cuk_malloc_managed((void **)&lines, 8 * sizeof *lines));
    const struct CMUnitTest faults[] = {
        fault_test(a_divergent_barrier_names_both_sides),
        fault_test(a_mask_must_hold_its_own_lane),
        fault_test(a_mask_must_not_hold_lanes_that_wait_elsewhere),
        fault_test(a_failed_assert_names_its_thread),
        fault_test(a_fault_stops_the_rest_of_the_grid),
        fault_test(a_grid_barrier_never_hangs),
        fault_test(check_mode_fills_dynamic_shared_memory_with_garbage),
        fault_test(check_mode_fills_static_shared_memory_with_garbage),
        fault_test(check_mode_catches_a_wild_pointer),
        fault_test(check_mode_catches_a_stack_overflow),
        fault_test(undefined_arithmetic_names_its_values),
        fault_test(inline_ptx_faults_only_when_it_is_reached),
        fault_test(a_late_need_of_lockstep_fails_one_launch),
        fault_test(a_fault_gives_the_caller_its_floating_point_mode_back),
    };
    int failed = cmocka_run_group_tests(faults, NULL, NULL);
    CUK_CHECK(cuk_free(lines));
    return failed;
}
