/* Shared memory, a kernel's own limits, and occupancy. */
#include "api.h"

enum { KIB = 1024 };

static cuk_status sum_with(size_t shmem, unsigned *sum) {
    cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(32), .shmem = shmem};
    return launch_sum_shared(config, (unsigned)(shmem / sizeof(unsigned)), sum);
}

static unsigned sum_for(size_t shmem) {
    uint64_t words = shmem / sizeof(unsigned);
    return (unsigned)(words * (words + 1) / 2);
}

/* First, while no launch has yet asked for that much. */
static void occupancy_allows_for_large_shared_memory(void **state) {
    (void)state;
    assert_true(occupancy_of(KERNEL_sum_shared, 32, resources_of(KERNEL_sum_shared).max_shmem) >= 1);
}

static void large_shared_memory_needs_no_opt_in(void **state) {
    const size_t limit = resources_of(KERNEL_sum_shared).max_shmem;
    const size_t sizes[] = {48 * KIB, limit, 4, 50 * KIB};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i] > limit)
            continue;
        assert_ok(sum_with(sizes[i], *state));
        assert_int_equal(word_at(*state), sum_for(sizes[i]));
    }
}

static const char *sum_own_amount(unsigned index) {
    cuk_resources resources;
    RETURN_IF_FAILED(cuk_kernel_resources(KERNEL_sum_shared, &resources));
    size_t shmem = resources.max_shmem - 10 * KIB * (size_t)index;
    void *sum = NULL;
    unsigned seen = 0;
    RETURN_IF_FAILED(cuk_malloc(&sum, sizeof seen));
    for (int i = 0; i < 20; i++)
        RETURN_IF_FAILED(sum_with(shmem, sum));
    RETURN_IF_FAILED(cuk_memcpy(&seen, sum, sizeof seen));
    RETURN_IF_FAILED(cuk_free(sum));
    return seen == sum_for(shmem) ? NULL : "wrong sum";
}

static void two_threads_ask_for_different_amounts(void **state) {
    (void)state;
    run_threads(2, sum_own_amount);
}

static void too_much_shared_memory_names_value_and_limit(void **state) {
    size_t limit = resources_of(KERNEL_sum_shared).max_shmem;
    const size_t sizes[] = {limit + 1, (size_t)1 << 32, SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_fails(sum_with(sizes[i], *state), CUK_ERROR_INVALID, "sum_shared", "shmem", decimal(sizes[i]),
                     decimal(limit));
    assert_ok(sum_with(12, *state));
    assert_int_equal(word_at(*state), 6);
}

static void resources_fit_the_device(void **state) {
    (void)state;
    cuk_device_info device = current_device();
    cuk_resources resources = resources_of(KERNEL_sum_shared);
    assert_int_equal(resources.max_threads, device.max_threads);
    assert_int_equal(resources.static_shmem, on_cpu() ? 0 : KIB);
    assert_int_equal(resources.static_shmem + resources.max_shmem, device.max_shmem);
    assert_int_equal(resources.registers == 0, on_cpu());
}

static void occupancy_falls_as_blocks_grow(void **state) {
    (void)state;
    if (on_cpu())
        skip();
    unsigned small = occupancy_of(KERNEL_mix, 64, 0);
    assert_true(small > 1);
    assert_in_range(occupancy_of(KERNEL_mix, 1024, 0), 1, small - 1);
    assert_in_range(occupancy_of(KERNEL_mix, 64, 40 * KIB), 1, small - 1);
    assert_int_equal(occupancy_of(KERNEL_mix, 64, 0), small);
}

/* attributes.c shows that this many blocks do run at once, and that one more is refused. */
static void a_cpu_worker_holds_one_block_of_any_size(void **state) {
    (void)state;
    if (!on_cpu())
        skip();
    assert_int_equal(occupancy_of(KERNEL_mix, 1, 0), 1);
    assert_int_equal(occupancy_of(KERNEL_mix, 1024, resources_of(KERNEL_mix).max_shmem), 1);
}

static void occupancy_refuses_what_a_launch_would(void **state) {
    (void)state;
    unsigned blocks = 0;
    assert_fails(cuk_kernel_occupancy(KERNEL_mix, 0, 0, &blocks), CUK_ERROR_INVALID, "mix");
    assert_fails(cuk_kernel_occupancy(KERNEL_mix, 1025, 0, &blocks), CUK_ERROR_INVALID, "mix", "1025", "1024");
    assert_fails(cuk_kernel_occupancy(KERNEL_mix, 32, SIZE_MAX, &blocks), CUK_ERROR_INVALID, "mix", decimal(SIZE_MAX),
                 decimal(resources_of(KERNEL_mix).max_shmem));
}

static void registers_limit_the_block(void **state) {
    (void)state;
    if (on_cpu())
        skip();
    cuk_resources resources = resources_of(KERNEL_hoard_registers);
    assert_true(resources.registers > 128);
    assert_in_range(resources.max_threads, 32, 511);
    float *values = device_zeros(300 * sizeof *values);
    cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(512)};
    assert_fails(launch_hoard_registers(config, values, 1), CUK_ERROR_INVALID, "hoard_registers", "512",
                 decimal(resources.max_threads));
    config.block.x = resources.max_threads;
    assert_ok(launch_hoard_registers(config, values, 1));
    assert_ok(cuk_synchronize());
    assert_ok(cuk_free(values));
}

static void an_extent_keeps_within_the_kernels_limit(void **state) {
    if (on_cpu())
        skip();
    assert_int_equal(resources_of(KERNEL_bounded).max_threads, 96);
    assert_ok(launch_bounded(cuk_over(1000, NULL), *state));
    assert_int_equal(word_at(*state), 96);
    const cuk_config configs[] = {cuk_over_2d(1, 1, NULL), cuk_over_3d(1, 1, 1, NULL)};
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        assert_ok(cuk_memset(*state, 0, sizeof(unsigned)));
        assert_ok(launch_bounded(configs[i], *state));
        assert_in_range(word_at(*state), 1, 96);
    }
}

int test_resources(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occupancy_allows_for_large_shared_memory),
        cmocka_unit_test(two_threads_ask_for_different_amounts),
        test_with_word(large_shared_memory_needs_no_opt_in),
        test_with_word(too_much_shared_memory_names_value_and_limit),
        cmocka_unit_test(resources_fit_the_device),
        cmocka_unit_test(occupancy_falls_as_blocks_grow),
        cmocka_unit_test(a_cpu_worker_holds_one_block_of_any_size),
        cmocka_unit_test(occupancy_refuses_what_a_launch_would),
        cmocka_unit_test(registers_limit_the_block),
        test_with_word(an_extent_keeps_within_the_kernels_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
