/* What the source pass rewrites gives the GPU's answers, and a source's host code stays as it was written. */
#include "fixtures.h"

#include <pass_kernels.h>
#include <string.h>

#ifdef __linux__
#include <pthread.h>
#endif

int add_ten_by_form(int form, int *out), chevrons_take(unsigned threads, unsigned *size);
int get_precision(void), edition_of_first(void), edition_of_second(void), call_the_first(void);
int (*inverse_in_first(void))(int), (*inverse_in_second(void))(int);
void set_precision(int bits);

int note_construction(void), namesake(int value);
int offset = 5;
static int constructions;

int note_construction(void) {
    return 20 + ++constructions;
}

int namesake(int value) {
    return value + offset;
}

static void skip_unless_host_code_reaches_the_back_end(void) {
#ifdef WITH_GPU
    if (on_cpu())
        skip();
#endif
}

static void each_form_of_shared_memory_is_a_blocks_own(void **state) {
    (void)state;
    const cuk_kernel_id kernels[] = {
        KERNEL_declarators, KERNEL_aligned, KERNEL_instances, KERNEL_outside_functions, KERNEL_one_dynamic_memory,
        KERNEL_lambdas,     KERNEL_jumps,   KERNEL_unions,    KERNEL_pragmas,           NULL};
    int values[64], reversed[64], *device = device_zeros(sizeof values);
    const cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(64), .shmem = sizeof values};
    for (int k = 0; kernels[k]; k++) {
        for (int i = 0; i < 64; i++)
            values[i] = reversed[63 - i] = 1000 * k + i;
        assert_ok(cuk_memcpy(device, values, sizeof values));
        assert_ok(cuk_launch(kernels[k], config, (void *[]){&device}));
        assert_ok(cuk_memcpy(values, device, sizeof values));
        assert_memory_equal(values, reversed, sizeof values);
    }
    assert_ok(cuk_free(device));
}

static void each_form_of_launch_runs_once(void **state) {
    (void)state;
    skip_unless_host_code_reaches_the_back_end();
    int *out = device_zeros(sizeof *out);
    for (int form = 0; form < 13; form++) {
        assert_int_equal(add_ten_by_form(form, out), 1);
        assert_int_equal(word_at(out), 10 * (form + 1));
    }
    assert_ok(cuk_free(out));
}

static void launch_bounds_belong_to_an_overload_or_an_instance(void **state) {
    (void)state;
    assert_int_equal(resources_of(KERNEL_bounded).max_threads, 96);
    assert_int_equal(resources_of(KERNEL_unbounded).max_threads, 1024);
    assert_int_equal(resources_of(KERNEL_one_warp).max_threads, 48);
    assert_int_equal(resources_of(KERNEL_five_warps).max_threads, 160);
    assert_int_equal(resources_of(KERNEL_bounded_later).max_threads, 64);

    unsigned *size = device_zeros(sizeof *size);
    assert_ok(launch_bounded_later(cuk_over(1000, NULL), size));
    assert_int_equal(word_at(size), 64);
    assert_ok(cuk_free(size));
}

static void check_mode_refuses_a_block_beyond_the_bounds(void **state) {
    (void)state;
    unsigned *size = device_zeros(sizeof *size);
    const cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(65)};
    cuk_set_check(true);
    assert_fails(launch_bounded_later(config, size), CUK_ERROR_INVALID, "65 threads", "64", "__launch_bounds__");
#ifndef WITH_GPU
    assert_true(chevrons_take(64, size));
    assert_false(chevrons_take(65, size));
#endif
    cuk_set_check(false);
    assert_ok(cuk_free(size));
}

static void host_code_is_linked_as_it_was_written(void **state) {
    (void)state;
    assert_int_equal(constructions, 1);
    assert_int_equal(call_the_first(), 42);
    set_precision(16);
    assert_int_equal(get_precision(), 16);
    assert_true(inverse_in_first() == inverse_in_second());
}

static void a_name_with_two_bodies_keeps_both(void **state) {
    (void)state;
    assert_int_equal(edition_of_first(), 1);
    assert_int_equal(edition_of_second(), 2);
    int *out = device_zeros(sizeof *out);
    assert_ok(launch_first_edition(single(NULL), out));
    assert_int_equal(word_at(out), 1);
    assert_ok(launch_second_edition(single(NULL), out));
    assert_int_equal(word_at(out), 2);

    assert_int_equal(namesake(3), 8);
    assert_ok(launch_call_namesake(single(NULL), out));
    assert_int_equal(word_at(out), 123);
    assert_ok(cuk_free(out));
}

static void the_log_names_host_code_that_cannot_reach_the_cpu(void **state) {
    (void)state;
    assert_ok(cuk_synchronize());
    const char *log = collected_log(), *line = strstr(log, "the host code in launches.cu calls CUDA");
#ifdef WITH_GPU
    if (on_cpu()) {
        assert_non_null(line);
        assert_null(strstr(line + 1, "the host code"));
        return;
    }
#endif
    assert_null(line);
}

#ifdef __linux__
static void *do_nothing(void *unused) {
    return unused;
}
#endif

/* A thread's thread-local storage comes out of its stack. */
static void shared_memory_takes_nothing_from_other_threads(void **state) {
    (void)state;
#ifdef __linux__
    pthread_t thread;
    pthread_attr_t small;
    assert_int_equal(pthread_attr_init(&small), 0);
    assert_int_equal(pthread_attr_setstacksize(&small, 128 * 1024), 0);
    assert_int_equal(pthread_create(&thread, &small, do_nothing, NULL), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(pthread_attr_destroy(&small), 0);
#else
    skip();
#endif
}

int main(void) {
    collected_log();
    start_backend_or_skip();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_log_names_host_code_that_cannot_reach_the_cpu),
        cmocka_unit_test(shared_memory_takes_nothing_from_other_threads),
        cmocka_unit_test(each_form_of_shared_memory_is_a_blocks_own),
        cmocka_unit_test(each_form_of_launch_runs_once),
        cmocka_unit_test(launch_bounds_belong_to_an_overload_or_an_instance),
        cmocka_unit_test(check_mode_refuses_a_block_beyond_the_bounds),
        cmocka_unit_test(host_code_is_linked_as_it_was_written),
        cmocka_unit_test(a_name_with_two_bodies_keeps_both),
    };
    return cmocka_run_group_tests_name("source pass", tests, NULL, NULL);
}
