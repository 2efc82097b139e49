/* Each number of a launch, a copy or a memset arrives in its own place: directly, in a new graph and in a patch. */
#include "mocked.h"

#include <string.h>

static void every_dimension_of_a_launch_arrives(void **state) {
    (void)state;
    unsigned *words = device_zeros(8);
    for (int with_cluster = 0; with_cluster < 2; with_cluster++) {
        cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
        for (unsigned step = 1; step <= WARM_STEPS; step++) {
            cuk_config config = {.grid = {6 * step, 4 * step, 5 * step}, .block = {step, step + 1, step + 2}};
            config.shmem = 16 * (size_t)step;
            config.cluster = with_cluster ? CUK_DIM(3, 2, 1) : config.cluster;
            assert_step(batch, config, words, step);
            assert_dim(mock_last_launch.grid, 6 * step, 4 * step, 5 * step);
            assert_dim(mock_last_launch.block, step, step + 1, step + 2);
            assert_dim(mock_last_launch.cluster, config.cluster.x, config.cluster.y, config.cluster.z);
            assert_int_equal(mock_last_launch.shmem, config.shmem);
        }
        assert_true(counters_of(batch).direct && counters_of(batch).rebuilt && counters_of(batch).patched);
    }
}

static void what_the_compiler_recorded_is_read_back(void **state) {
    (void)state;
    unsigned *number = device_zeros(4);
    cuk_resources resources = resources_of(KERNEL_greedy);
    assert_true(resources.registers == 156 && resources.local_bytes == 48 && resources.static_shmem == 0);
    assert_ok(launch(KERNEL_clustered, cuk_over_3d(1, 1, 1, NULL), number, 1));
    mock_finish();
    assert_dim(mock_last_launch.grid, 2, 3, 1);
}

enum { BYTES = 400 };

/* Byte by byte, as the manual defines a region. */
static void apply(const cuk_region *region, char *to, const char *from, int byte) {
    for (size_t z = 0; z < region->depth; z++)
        for (size_t y = 0; y < region->height; y++)
            for (size_t x = 0; x < region->width; x++)
                to[(z * region->to_slice_height + y) * region->to_pitch + x] =
                    (char)(from ? from[(z * region->from_slice_height + y) * region->from_pitch + x] : byte);
}

static void assert_region_arrives(size_t height, size_t depth, bool is_copy) {
    char source[BYTES], expected[BYTES], seen[BYTES];
    for (size_t i = 0; i < BYTES; i++)
        source[i] = (char)(1 + i % 127);
    char *from = device_zeros(BYTES), *to = device_zeros(BYTES);
    assert_ok(cuk_memcpy(from, source, BYTES));
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk_region region = {.to = to, .from = from, .height = height, .depth = depth, .to_pitch = 11, .from_pitch = 13};
    region.to_slice_height = 5;
    region.from_slice_height = 7;
    region.async = true;
    region.stream = new_stream(CUK_STREAM_NON_BLOCKING);
    for (int step = 0; step < 2 * WARM_STEPS; step++) {
        int byte = 1 + step;
        region.width = step < WARM_STEPS ? 4 : 6;
        region.from = from + step;
        assert_ok(cuk_batch_begin(batch, region.stream));
        assert_ok(cuk_memset_async(to, 0, BYTES, region.stream));
        assert_ok(is_copy ? cuk_memcpy_region(&region) : cuk_memset_region(&region, byte));
        assert_ok(cuk_batch_end(batch));
        assert_ok(cuk_memcpy_async(seen, to, BYTES, region.stream));
        assert_ok(cuk_stream_synchronize(region.stream));
        apply(&region, memset(expected, 0, BYTES), is_copy ? source + step : NULL, byte);
        assert_memory_equal(seen, expected, BYTES);
    }
    assert_true(counters_of(batch).direct && counters_of(batch).rebuilt);
}

static void every_dimension_of_a_region_arrives(void **state) {
    (void)state;
    for (int is_copy = 0; is_copy < 2; is_copy++) {
        assert_region_arrives(1, 1, is_copy);
        assert_region_arrives(3, 1, is_copy);
        assert_region_arrives(3, 2, is_copy);
    }
}

int test_shapes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dimension_of_a_launch_arrives),
        cmocka_unit_test(what_the_compiler_recorded_is_read_back),
        cmocka_unit_test(every_dimension_of_a_region_arrives),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
