/* Check mode names a kernel that writes just outside an allocation. */
#include "api.h"

enum { WORDS = 25 };

static void assert_overruns_named(unsigned *target) {
    assert_ok(launch_poke(single(NULL), target, 0, 1));
    assert_ok(launch_poke(single(NULL), target, WORDS - 1, 1));
    assert_fails(launch_poke(single(NULL), target, WORDS, 1), CUK_ERROR_KERNEL_FAULT, "poke", "target", "100");
    assert_fails(launch_poke(single(NULL), target + 5, WORDS + 4, 0), CUK_ERROR_KERNEL_FAULT, "target", "136");
    assert_fails(launch_poke(single(NULL), target, -3, 1), CUK_ERROR_KERNEL_FAULT, "poke", "target", "-12");
    assert_ok(launch_poke(single(NULL), target, 0, 2));
    assert_int_equal(word_at(target), 2);
    assert_ok(cuk_free(target));
}

static void either_end_of_each_kind_is_guarded(void **state) {
    (void)state;
    cuk_status (*const allocators[])(void **, size_t) = {cuk_malloc, cuk_malloc_pinned, cuk_malloc_managed};
    void *target = NULL;
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        assert_ok(allocators[i](&target, WORDS * sizeof(unsigned)));
        assert_overruns_named(target);
    }
    assert_ok(cuk_malloc_async(&target, WORDS * sizeof(unsigned), NULL));
    assert_overruns_named(target);
}

static void the_parameter_at_fault_is_named(void **state) {
    (void)state;
    unsigned *in = device_zeros(2 * sizeof *in * WORDS);
    unsigned *out = device_zeros(WORDS * sizeof *out);
    assert_fails(launch_mix(cuk_over(WORDS + 1, NULL), WORDS + 1, 0, in, out), CUK_ERROR_KERNEL_FAULT, "mix", "`out`");
    assert_ok(cuk_free(in));
    assert_ok(cuk_free(out));
}

static void a_write_through_a_struct_is_found(void **state) {
    (void)state;
    unsigned *in = device_zeros(2 * sizeof *in * WORDS);
    unsigned *out = device_zeros(WORDS * sizeof *out);
    assert_fails(launch_mix_ends(single(NULL), WORDS + 1, 0, (struct ends){in, out}), CUK_ERROR_KERNEL_FAULT,
                 "mix_ends", "100");
    assert_ok(cuk_free(in));
    assert_ok(cuk_free(out));
}

static void a_write_through_memory_is_found_at_the_free(void **state) {
    (void)state;
    struct ends ends = {device_zeros(2 * sizeof(unsigned) * WORDS), device_zeros(WORDS * sizeof(unsigned))};
    struct ends *on_device = device_zeros(sizeof ends);
    assert_ok(cuk_memcpy(on_device, &ends, sizeof ends));
    assert_ok(launch_mix_ends_at(single(NULL), WORDS + 1, 0, on_device));
    assert_fails(cuk_free(ends.out), CUK_ERROR_KERNEL_FAULT, "now freed", "offset 100");
    assert_ok(cuk_free((void *)ends.in));
    assert_ok(cuk_free(on_device));
}

static void a_kernel_is_not_blamed_for_the_hosts_write(void **state) {
    (void)state;
    unsigned *target = NULL;
    assert_ok(cuk_malloc_pinned((void **)&target, WORDS * sizeof *target));
    target[WORDS] = 1;
    assert_fails(launch_poke(single(NULL), target, 0, 1), CUK_ERROR_KERNEL_FAULT, "not launched", "host", "100");
    assert_ok(launch_poke(single(NULL), target, 0, 1));
    assert_ok(cuk_free(target));
}

int test_overruns(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_end_of_each_kind_is_guarded),
        cmocka_unit_test(the_parameter_at_fault_is_named),
        cmocka_unit_test(a_write_through_a_struct_is_found),
        cmocka_unit_test(a_kernel_is_not_blamed_for_the_hosts_write),
        cmocka_unit_test(a_write_through_memory_is_found_at_the_free),
    };
    return cmocka_run_group_tests(tests, check_mode_on, check_mode_off);
}
