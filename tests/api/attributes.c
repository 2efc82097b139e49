/* Cooperative launches, clusters, dependent launches and priority: each alone, then in a batch. */
#include "api.h"

enum { THREADS = 32, WORDS = 64 };

static unsigned largest_cooperative_grid(void) {
    return occupancy_of(KERNEL_rotate_blocks, THREADS, 0) * current_device().multiprocessors;
}

static cuk_config cooperative(unsigned blocks) {
    return (cuk_config){.grid = CUK_DIM(blocks), .block = CUK_DIM(THREADS), .cooperative = true};
}

static cuk_config clustered(unsigned blocks, cuk_dim3 cluster) {
    return (cuk_config){.grid = CUK_DIM(blocks), .block = CUK_DIM(THREADS), .cluster = cluster};
}

static void the_largest_cooperative_grid_synchronises(void **state) {
    (void)state;
    unsigned blocks = largest_cooperative_grid();
    size_t bytes = blocks * sizeof(unsigned);
    unsigned *scratch = device_zeros(bytes);
    unsigned *out = device_zeros(bytes);
    unsigned *seen = test_malloc(bytes);
    void *args[] = {&scratch, &out};
    assert_ok(cuk_launch(KERNEL_rotate_blocks, cooperative(blocks), args));
    assert_ok(cuk_memcpy(seen, out, bytes));
    for (unsigned i = 0; i < blocks; i++)
        assert_int_equal(seen[i], (i + 1) % blocks);
    test_free(seen);
    assert_ok(cuk_free(scratch));
    assert_ok(cuk_free(out));
}

static void a_larger_cooperative_grid_names_the_limit(void **state) {
    unsigned limit = largest_cooperative_grid();
    assert_fails(launch_rotate_blocks(cooperative(limit + 1), *state, *state), CUK_ERROR_INVALID, "rotate_blocks",
                 "cooperative", decimal(limit + 1), decimal(limit));
    cuk_config wrapping = cooperative(1);
    wrapping.grid = CUK_DIM(1 << 20, 1 << 12);
    assert_fails(launch_rotate_blocks(wrapping, *state, *state), CUK_ERROR_INVALID, decimal(limit));
}

static void clusters_reach_the_kernel(void **state) {
    if (!current_device().clusters)
        skip();
    for (unsigned blocks = 1; blocks <= 8; blocks *= 2) {
        assert_ok(launch_report_cluster(clustered(16, CUK_DIM(blocks)), *state));
        assert_int_equal(word_at(*state), blocks);
    }
}

static void an_impossible_cluster_is_refused(void **state) {
    (void)state;
    if (!current_device().clusters)
        skip();
    assert_fails(launch_nothing(clustered(7, CUK_DIM(2))), CUK_ERROR_INVALID, "nothing", "cluster", "7", "2");
    assert_fails(launch_nothing(clustered(64, CUK_DIM(64))), CUK_ERROR_INVALID, "nothing", "cluster", "64");
    assert_fails(launch_nothing(clustered(8, (cuk_dim3){2, 0, 0})), CUK_ERROR_INVALID, "nothing", "cluster");
}

static void clusters_are_never_silently_dropped(void **state) {
    (void)state;
    if (current_device().clusters)
        skip();
    assert_fails(launch_nothing(clustered(4, CUK_DIM(2))), CUK_ERROR_UNSUPPORTED, "nothing", "cluster");
}

/* Runs a chain of launches like `config`, with a fill among them, and returns a word of the result. */
static unsigned run_chain(cuk_config config, cuk_batch batch) {
    unsigned *a = device_zeros(WORDS * sizeof *a);
    unsigned *b = device_zeros(WORDS * sizeof *b);
    for (unsigned step = 0; step < 2 * WARM_STEPS; step++) {
        if (batch)
            assert_ok(cuk_batch_begin(batch, config.stream));
        for (unsigned i = 0; i < 4; i++) {
            assert_ok(launch_mix_dependent(config, WORDS, step / 2, i % 2 ? a : b, i % 2 ? b : a));
            if (i == 1)
                assert_ok(cuk_memset_async(b, 3, sizeof *b, config.stream));
        }
        if (batch)
            assert_ok(cuk_batch_end(batch));
    }
    unsigned result = word_at(b) ^ word_at(b + WORDS - 1);
    assert_ok(cuk_free(a));
    assert_ok(cuk_free(b));
    return result;
}

static void assert_changes_no_result(cuk_config config) {
    unsigned expected = run_chain((cuk_config){.grid = config.grid, .block = config.block}, NULL);
    assert_int_equal(run_chain(config, NULL), expected);
    for (unsigned parallel = 0; parallel < 2; parallel++) {
        cuk_batch batch = new_batch(parallel ? CUK_BATCH_PARALLEL : CUK_BATCH_EXCLUSIVE);
        assert_int_equal(run_chain(config, batch), expected);
        if (config.cooperative && on_backend("hip"))
            assert_int_equal(counters_of(batch).direct, submissions_of(batch));
        else
            assert_true(counters_of(batch).replayed > 0 && counters_of(batch).patched > 0);
        assert_ok(cuk_batch_destroy(batch));
    }
}

static void dependent_launches_keep_their_order(void **state) {
    (void)state;
    cuk_config config = {.grid = CUK_DIM(2), .block = CUK_DIM(THREADS), .dependent = true};
    assert_changes_no_result(config);
    config.stream = new_stream(0);
    assert_changes_no_result(config);
    assert_ok(cuk_stream_destroy(config.stream));
}

static void any_priority_is_only_a_hint(void **state) {
    (void)state;
    const int priorities[] = {-1, INT32_MIN, INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(priorities); i++)
        assert_changes_no_result(
            (cuk_config){.grid = CUK_DIM(2), .block = CUK_DIM(THREADS), .priority = priorities[i]});
}

static void a_batch_keeps_launches_cooperative(void **state) {
    (void)state;
    assert_changes_no_result(cooperative(1));
    unsigned *scratch = device_zeros(2 * sizeof *scratch);
    unsigned *out = device_zeros(2 * sizeof *out);
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (unsigned step = 0; step < 2 * WARM_STEPS; step++) {
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(launch_rotate_blocks(cooperative(2), scratch, out));
        assert_ok(launch_rotate_blocks(cooperative(2), scratch, out));
        assert_ok(cuk_batch_end(batch));
    }
    assert_int_equal(word_at(out), 2 * WARM_STEPS);
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_free(scratch));
    assert_ok(cuk_free(out));
}

static void a_batch_follows_a_changing_cluster(void **state) {
    if (!current_device().clusters)
        skip();
    assert_changes_no_result(clustered(2, CUK_DIM(2)));
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (unsigned step = 0; step < 3 * WARM_STEPS; step++) {
        unsigned blocks = 2U << step / WARM_STEPS;
        assert_ok(cuk_batch_begin(batch, NULL));
        assert_ok(launch_store(single(NULL), *state, 0));
        assert_ok(launch_report_cluster(clustered(8 + step % 2 * 8, CUK_DIM(blocks)), *state));
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(word_at(*state), blocks);
    }
    assert_ok(cuk_batch_destroy(batch));
}

int test_attributes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_cooperative_grid_synchronises),
        test_with_word(a_larger_cooperative_grid_names_the_limit),
        test_with_word(clusters_reach_the_kernel),
        cmocka_unit_test(an_impossible_cluster_is_refused),
        cmocka_unit_test(clusters_are_never_silently_dropped),
        cmocka_unit_test(dependent_launches_keep_their_order),
        cmocka_unit_test(any_priority_is_only_a_hint),
        cmocka_unit_test(a_batch_keeps_launches_cooperative),
        test_with_word(a_batch_follows_a_changing_cluster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
