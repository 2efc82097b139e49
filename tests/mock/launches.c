/* What reaches the driver, and what is refused before it. */
#include "heap.h"
#include "mocked.h"

static unsigned number;

static cuk_status append_with_shmem(size_t shmem) {
    cuk_config config = single(NULL);
    config.shmem = shmem;
    return launch(KERNEL_append_digit, config, &number, 0);
}

static void a_warm_launch_only_finds_the_context_and_launches(void **state) {
    (void)state;
    assert_ok(append_with_shmem(0));
    long calls = mock_calls(NULL) - mock_calls("cuCtxGetCurrent") - mock_calls("cuCtxGetId");
    long requests = heap_requests;
    assert_true(locks_taken > 0);
    locks_taken = 0;
    assert_ok(append_with_shmem(100000));
    assert_int_equal(mock_calls(NULL) - mock_calls("cuCtxGetCurrent") - mock_calls("cuCtxGetId"), calls + 1);
    assert_int_equal(heap_requests, requests);
    assert_int_equal(locks_taken, 0);
}

/* A kernel's first launch goes the long way, and a warm one may not. */
static void a_warm_launch_is_checked_as_the_first_is(void **state) {
    (void)state;
    const cuk_dim3 one = {1, 1, 1};
    const cuk_config refused[] = {{{1, 1, 0}, one, .shmem = 0},         {{1U << 31, 1, 1}, one, .shmem = 0},
                                  {{1, 65536, 1}, one, .shmem = 0},     {{1, 1, 65536}, one, .shmem = 0},
                                  {one, {1, 0, 1}, .shmem = 0},         {one, {1, 1, 65}, .shmem = 0},
                                  {one, {65536, 65536, 1}, .shmem = 0}, {one, {32, 32, 2}, .shmem = 0},
                                  {one, one, .shmem = (size_t)1 << 32}, {one, one, .reserved[3] = 1},
                                  {one, .extent = {1, 1, 1, 1}},        {.extent = {((size_t)1 << 40) + 1, 1, 1, 1}}};
    assert_ok(append_with_shmem(0));
    long launches = mock_calls("cuLaunchKernel");
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_fails(launch(KERNEL_append_digit, refused[i], &number, 0), CUK_ERROR_INVALID, "append_digit");
    assert_fails(invoke_kernel(KERNEL_append_digit, one, one, 0, NULL, NULL), CUK_ERROR_INVALID, "`args`");
    assert_fails(invoke_kernel(KERNEL_append_digit, one, one, 0, NULL, (void *[]){&number, NULL}), CUK_ERROR_INVALID,
                 "args[1]");
    assert_ok(launch(KERNEL_append_digit, cuk_over(0, NULL), &number, 0));
    assert_int_equal(mock_calls("cuLaunchKernel"), launches);
    for (unsigned n = 256; n <= 257; n++) {
        assert_ok(launch(KERNEL_append_digit, cuk_over(n, NULL), &number, 0));
        mock_finish();
        assert_dim(mock_last_launch.grid, n - 255, 1, 1);
    }
}

static void an_extent_of_int_max_gets_its_grid(void **state) {
    (void)state;
    assert_ok(launch(KERNEL_append_digit, cuk_over(INT32_MAX, NULL), &number, 0));
    mock_finish();
    assert_dim(mock_last_launch.grid, 1 << 23, 1, 1);
    assert_dim(mock_last_launch.block, 256, 1, 1);
}

static void registers_limit_the_block(void **state) {
    (void)state;
    cuk_config config = {.grid = CUK_DIM(1), .block = CUK_DIM(512)};
    assert_fails(launch(KERNEL_greedy, config, &number, 1), CUK_ERROR_INVALID, "greedy", "512", "384", "156");
    config.block.x = 384;
    assert_ok(launch(KERNEL_greedy, config, &number, 2));
    assert_int_equal(word_at(&number), 2);
}

static void the_shared_memory_limit_counts_both_kinds(void **state) {
    (void)state;
    const size_t limit = (size_t)mock.devices[0].shmem - STATIC_SHMEM;
    assert_int_equal(occupancy_of(KERNEL_append_digit, 32, limit), 1);
    assert_ok(append_with_shmem(48 * 1024));
    assert_ok(append_with_shmem(limit));
    assert_int_equal(last_launch().shmem, limit);
    assert_fails(append_with_shmem(limit + 1), CUK_ERROR_INVALID, "append_digit", decimal(limit), "1024");
}

/* As an old <<<>>> wrapper of the same kernel does before its own launch. */
static void lower_the_limit(void) {
    cudaFunction_t function = NULL;
    assert_int_equal(cudaGetFuncBySymbol(&function, &symbol_append_digit), cudaSuccess);
    assert_int_equal(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 100), CUDA_SUCCESS);
}

static void a_limit_that_the_caller_lowers_is_raised_again(void **state) {
    (void)state;
    assert_ok(append_with_shmem(0));
    lower_the_limit();
    assert_ok(append_with_shmem(60000));
    lower_the_limit();
    assert_int_equal(occupancy_of(KERNEL_append_digit, 32, 60000), 1);
}

static void attributes_reach_the_driver_alone_and_in_a_graph(void **state) {
    (void)state;
    unsigned *words = device_zeros(8);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk_config config = {.grid = CUK_DIM(4), .block = CUK_DIM(32), .cluster = CUK_DIM(2), .priority = -2};
    config.cooperative = config.dependent = true;
    for (unsigned step = 0; step < WARM_STEPS; step++) {
        assert_step(batch, config, words, step);
        assert_true(mock_last_launch.cluster[0] == 2 && mock_last_launch.priority == -2 &&
                    mock_last_launch.cooperative);
        assert_int_equal(mock_last_launch.dependent, !mock_last_launch.in_graph || CUDA_VERSION >= 12030);
    }
    assert_true(mock_last_launch.in_graph);
    assert_ok(cuk_batch_destroy(batch));
}

static void a_lesser_device_refuses_all_but_hints(void **state) {
    (void)state;
    assert_ok(cuk_device_select(1));
    cuk_config config = single(NULL);
    config.cluster = CUK_DIM(1);
    assert_fails(launch(KERNEL_append_digit, config, &number, 1), CUK_ERROR_UNSUPPORTED, "append_digit", "cluster");
    config = single(NULL);
    config.cooperative = true;
    assert_fails(launch(KERNEL_append_digit, config, &number, 1), CUK_ERROR_UNSUPPORTED, "append_digit", "cooperative");
    config = single(NULL);
    config.dependent = true;
    assert_ok(launch(KERNEL_append_digit, config, &number, 2));
    assert_int_equal(word_at(&number), 2);
}

static void cudas_special_streams_pass_through(void **state) {
    (void)state;
    const cuk_stream streams[] = {cudaStreamLegacy, cudaStreamPerThread};
    unsigned *words = device_zeros(8);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (unsigned step = 0; step < 2 * WARM_STEPS; step++) {
        assert_step(batch, single(streams[step % 2]), words, 1);
        assert_ptr_equal(mock_last_launch.stream, streams[step % 2]);
        assert_fails(cuk_stream_destroy(streams[step % 2]), CUK_ERROR_INVALID, "stream");
    }
    assert_ok(cuk_batch_destroy(batch));
}

int test_launches(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_launch_only_finds_the_context_and_launches),
        cmocka_unit_test(a_warm_launch_is_checked_as_the_first_is),
        cmocka_unit_test(an_extent_of_int_max_gets_its_grid),
        cmocka_unit_test(registers_limit_the_block),
        cmocka_unit_test(the_shared_memory_limit_counts_both_kinds),
        cmocka_unit_test(a_limit_that_the_caller_lowers_is_raised_again),
        cmocka_unit_test(attributes_reach_the_driver_alone_and_in_a_graph),
        cmocka_unit_test(a_lesser_device_refuses_all_but_hints),
        cmocka_unit_test(cudas_special_streams_pass_through),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
