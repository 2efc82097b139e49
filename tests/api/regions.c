/* Pitched allocation, and copies and fills in two and three dimensions, held against plain loops. */
#include "api.h"

#include <string.h>

enum { ARENA = 4096 };

static size_t or_else(size_t value, size_t fallback) {
    return value ? value : fallback;
}

static size_t row_offset(const cuk_region *region, size_t pitch, size_t slice_height, size_t y, size_t z) {
    return (z * or_else(slice_height, region->height) + y) * or_else(pitch, region->width);
}

/* Copies, or with a null `from` fills with `byte`. */
static void model_region(const cuk_region *region, unsigned char *to, const unsigned char *from, int byte) {
    for (size_t z = 0; z < region->depth; z++) {
        for (size_t y = 0; y < region->height; y++) {
            unsigned char *row = to + row_offset(region, region->to_pitch, region->to_slice_height, y, z);
            if (from)
                memcpy(row, from + row_offset(region, region->from_pitch, region->from_slice_height, y, z),
                       region->width);
            else
                memset(row, byte, region->width);
        }
    }
}

static size_t zero_or_at_least(uint64_t *seed, size_t least) {
    return random_below(seed, 3) ? least + random_below(seed, 6) : 0;
}

static cuk_region random_region(uint64_t *seed) {
    cuk_region region = {0};
    region.width = 1 + random_below(seed, 20);
    region.height = 1 + random_below(seed, 6);
    region.depth = 1 + random_below(seed, 3);
    region.to_pitch = zero_or_at_least(seed, region.width);
    region.from_pitch = zero_or_at_least(seed, region.width);
    if (random_below(seed, 4)) {
        region.to_slice_height = zero_or_at_least(seed, region.height);
        region.from_slice_height = zero_or_at_least(seed, region.height);
    }
    region.async = random_below(seed, 2);
    return region;
}

/* Every pairing of pageable, pinned and device memory. With a batch, each region runs until it is a graph's. */
static void run_random_regions(cuk_batch batch) {
    static unsigned char pageable[2 * ARENA];
    unsigned char source[ARENA];
    unsigned char expected[ARENA];
    unsigned char seen[ARENA];
    unsigned char *arenas[] = {device_zeros(sizeof pageable), NULL, pageable};
    assert_ok(cuk_malloc_pinned((void **)&arenas[1], sizeof pageable));
    cuk_stream stream = new_stream(0);
    uint64_t seed = 3;
    for (size_t i = 0; i < ARENA; i++)
        source[i] = (unsigned char)random_below(&seed, 256);
    for (size_t kind = 0; kind < COUNT_OF(arenas); kind++)
        assert_ok(cuk_memcpy(arenas[kind] + ARENA, source, ARENA));

    for (int round = 0; round < 200; round++) {
        bool fill = round % 3 == 0;
        unsigned char *target = arenas[random_below(&seed, fill ? 2 : 3)];
        size_t to = random_below(&seed, 64);
        size_t from = random_below(&seed, 64);
        cuk_region region = random_region(&seed);
        region.to = target + to;
        region.from = arenas[random_below(&seed, 3)] + ARENA + from;
        region.stream = stream;
        for (int step = 0; step < (batch ? 3 : 1); step++) {
            memset(expected, 0, ARENA);
            assert_ok(cuk_memcpy(target, expected, ARENA));
            if (batch) {
                assert_ok(cuk_batch_begin(batch, stream));
                assert_ok(launch_nothing(single(stream)));
            }
            assert_ok(fill ? cuk_memset_region(&region, round + 1) : cuk_memcpy_region(&region));
            if (batch)
                assert_ok(cuk_batch_end(batch));
            model_region(&region, expected + to, fill ? NULL : source + from, round + 1);
            assert_ok(cuk_memcpy(seen, target, ARENA));
            assert_memory_equal(seen, expected, ARENA);
        }
    }
    assert_ok(cuk_stream_destroy(stream));
    assert_ok(cuk_free(arenas[0]));
    assert_ok(cuk_free(arenas[1]));
}

static void random_regions_match_plain_loops(void **state) {
    (void)state;
    run_random_regions(NULL);
}

static void random_regions_match_in_a_batch(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_PARALLEL);
    run_random_regions(batch);
    assert_true(counters_of(batch).patched > 0);
    assert_ok(cuk_batch_destroy(batch));
}

static void a_pitched_allocation_holds_its_slices(void **state) {
    (void)state;
    enum { WIDTH = 13, HEIGHT = 5, DEPTH = 3 };
    unsigned char sent[DEPTH][HEIGHT][WIDTH];
    unsigned char last_row[WIDTH];
    for (size_t i = 0; i < sizeof sent; i++)
        ((unsigned char *)sent)[i] = (unsigned char)i;
    char *volume = NULL;
    size_t pitch = 0;
    assert_ok(cuk_malloc_pitched((void **)&volume, &pitch, WIDTH, HEIGHT, DEPTH));
    assert_true(pitch >= WIDTH && pitch % 32 == 0);
    assert_ok(cuk_memcpy_region(&(cuk_region){
        .to = volume, .to_pitch = pitch, .from = sent, .width = WIDTH, .height = HEIGHT, .depth = DEPTH}));
    assert_ok(cuk_memcpy(last_row, volume + (DEPTH * HEIGHT - 1) * pitch, WIDTH));
    assert_memory_equal(last_row, sent[DEPTH - 1][HEIGHT - 1], WIDTH);
    assert_ok(cuk_free(volume));
}

static void a_blocking_region_waits_for_its_stream(void **state) {
    (void)state;
    enum { SIDE = 2048 };
    cuk_stream stream = new_stream(CUK_STREAM_NON_BLOCKING);
    cuk_region region = {
        .to = device_zeros((size_t)SIDE * SIDE), .width = SIDE, .height = SIDE, .depth = 1, .stream = stream};
    assert_ok(cuk_memset_region(&region, 1));
    assert_true(stream_done(stream));
    assert_ok(cuk_free(region.to));
    assert_ok(cuk_stream_destroy(stream));
}

static void an_empty_region_succeeds(void **state) {
    void *pointer = state;
    size_t pitch = 0;
    assert_ok(cuk_memcpy_region(&(cuk_region){0}));
    assert_ok(cuk_memset_region(&(cuk_region){.to = *state, .height = 1}, 1));
    assert_ok(cuk_memset_region(&(cuk_region){.to = *state, .width = 4}, 1));
    assert_int_equal(word_at(*state), 0);
    assert_ok(cuk_malloc_pitched(&pointer, &pitch, 0, 4, 4));
    assert_null(pointer);
}

static void an_inconsistent_region_names_its_field(void **state) {
    const cuk_region valid = {.to = *state, .from = state, .width = 33, .height = 22, .depth = 2};
    cuk_region region = valid;
    region.to_pitch = 32;
    assert_fails(cuk_memcpy_region(&region), CUK_ERROR_INVALID, "to_pitch", "32", "33");
    assert_fails(cuk_memset_region(&region, 1), CUK_ERROR_INVALID, "to_pitch", "32", "33");
    region = valid;
    region.depth = 0;
    assert_fails(cuk_memcpy_region(&region), CUK_ERROR_INVALID, "depth", "1");
    assert_fails(cuk_malloc_pitched(&region.to, &region.to_pitch, 4, 4, 0), CUK_ERROR_INVALID, "depth", "1");
    region = valid;
    region.from_pitch = 32;
    assert_fails(cuk_memcpy_region(&region), CUK_ERROR_INVALID, "from_pitch", "32", "33");
    region = valid;
    region.to_slice_height = 21;
    assert_fails(cuk_memcpy_region(&region), CUK_ERROR_INVALID, "to_slice_height", "21", "22");
    region = valid;
    region.from_slice_height = 21;
    assert_fails(cuk_memcpy_region(&region), CUK_ERROR_INVALID, "from_slice_height", "21", "22");
    assert_int_equal(word_at(*state), 0);
}

int test_regions(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_regions_match_plain_loops),
        cmocka_unit_test(random_regions_match_in_a_batch),
        cmocka_unit_test(a_pitched_allocation_holds_its_slices),
        cmocka_unit_test(a_blocking_region_waits_for_its_stream),
        test_with_word(an_empty_region_succeeds),
        test_with_word(an_inconsistent_region_names_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
