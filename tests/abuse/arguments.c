/* Null, zero, huge and stale arguments for each public function. tests/api has the launches' shapes, and exhaustion. */
#include "fixtures.h"

#include <api_kernels.h>

#include <limits.h>
#include <string.h>

#define assert_names_null(call, argument) assert_fails(call, CUK_ERROR_INVALID, "`" argument "`", "null")
#define assert_refused(call) assert_fails(call, CUK_ERROR_INVALID, "")

static void null_for_devices_and_modes(void **state) {
    (void)state;
    assert_names_null(cuk_backend_select(NULL), "name");
    assert_names_null(cuk_device_count(NULL), "count");
    assert_names_null(cuk_device_current(NULL), "device");
    assert_names_null(cuk_device_describe(0, NULL), "info");
    assert_names_null(cuk_kernel_profile(NULL, NULL, NULL), "id");
    assert_ok(cuk_backend(NULL, NULL));
    assert_ok(cuk_device_memory(NULL, NULL));
    assert_ok(cuk_kernel_profile(KERNEL_store, NULL, NULL));
    cuk_range_push(NULL);
    cuk_range_pop();
    cuk_range_pop();
    cuk_set_log(NULL, NULL);
    cuk_exit_on_error(CUK_OK, NULL, 0);
}

static void null_for_memory(void **state) {
    void *pointer = NULL;
    size_t pitch = 0;
    assert_names_null(cuk_malloc(NULL, 1), "pointer");
    assert_names_null(cuk_malloc_pinned(NULL, 1), "pointer");
    assert_names_null(cuk_malloc_managed(NULL, 1), "pointer");
    assert_names_null(cuk_malloc_async(NULL, 1, NULL), "pointer");
    assert_names_null(cuk_malloc_pitched(NULL, &pitch, 1, 1, 1), "pointer");
    assert_names_null(cuk_malloc_pitched(&pointer, NULL, 1, 1, 1), "pitch");
    assert_names_null(cuk_memcpy(NULL, state, 1), "to");
    assert_names_null(cuk_memcpy(state, NULL, 1), "from");
    assert_names_null(cuk_memcpy_async(NULL, state, 1, NULL), "to");
    assert_names_null(cuk_memcpy_async(state, NULL, 1, NULL), "from");
    assert_names_null(cuk_memset(NULL, 0, 1), "to");
    assert_names_null(cuk_memset_async(NULL, 0, 1, NULL), "to");
    assert_names_null(cuk_memcpy_region(NULL), "region");
    assert_names_null(cuk_memset_region(NULL, 0), "region");
    assert_names_null(cuk_memcpy_region(&(cuk_region){.to = state, .width = 1, .height = 1}), "from");
    assert_names_null(cuk_memset_region(&(cuk_region){.width = 1, .height = 1}, 0), "to");
    assert_names_null(cuk_pointer_describe(state, NULL), "info");
    assert_names_null(cuk_pin(NULL, 1), "pointer");
    assert_names_null(cuk_prefetch_async(NULL, 1, 0, NULL), "pointer");
    assert_ok(cuk_unpin(NULL));
    assert_ok(cuk_free(NULL));
    assert_ok(cuk_free_async(NULL, NULL));
}

static void null_for_streams_and_events(void **state) {
    (void)state;
    cuk_event event = new_event();
    bool done = false;
    float milliseconds = 0;
    assert_names_null(cuk_stream_create(NULL), "stream");
    assert_names_null(cuk_stream_create_with(NULL, 0, 0), "stream");
    assert_names_null(cuk_stream_query(NULL, NULL), "done");
    assert_names_null(cuk_stream_wait(NULL, NULL), "event");
    assert_names_null(cuk_stream_callback(NULL, NULL, NULL), "callback");
    assert_names_null(cuk_event_create(NULL), "event");
    assert_names_null(cuk_event_record(NULL, NULL), "event");
    assert_names_null(cuk_event_synchronize(NULL), "event");
    assert_names_null(cuk_event_query(NULL, &done), "event");
    assert_names_null(cuk_event_query(event, NULL), "done");
    assert_names_null(cuk_event_elapsed(NULL, event, &milliseconds), "start");
    assert_names_null(cuk_event_elapsed(event, NULL, &milliseconds), "end");
    assert_names_null(cuk_event_elapsed(event, event, NULL), "milliseconds");
    assert_fails(cuk_event_elapsed(event, event, &milliseconds), CUK_ERROR_INVALID, "recorded");
    assert_ok(cuk_stream_callback(NULL, ignore, NULL));
    assert_ok(cuk_stream_synchronize(NULL));
    assert_ok(cuk_stream_destroy(NULL));
    assert_ok(cuk_event_destroy(NULL));
    assert_ok(cuk_event_destroy(event));
}

static void null_for_kernels_and_tables(void **state) {
    cuk_kernel_id id = NULL;
    cuk_kernel_info info;
    cuk_resources resources;
    unsigned blocks = 0;
    void *pointer = NULL;
    assert_names_null(invoke_kernel(NULL, CUK_DIM(1), CUK_DIM(1), 0, NULL, NULL), "id");
    assert_names_null(cuk_launch(NULL, single(NULL), NULL), "id");
    assert_names_null(cuk_launch(KERNEL_store, single(NULL), NULL), "args");
    assert_names_null(cuk_kernel_resources(NULL, &resources), "id");
    assert_names_null(cuk_kernel_resources(KERNEL_store, NULL), "resources");
    assert_names_null(cuk_kernel_occupancy(NULL, 1, 0, &blocks), "id");
    assert_names_null(cuk_kernel_occupancy(KERNEL_store, 1, 0, NULL), "blocks");
    assert_names_null(cuk_kernel_describe(NULL, &info), "id");
    assert_names_null(cuk_kernel_describe(KERNEL_store, NULL), "info");
    assert_names_null(cuk_table_find(NULL, "store", &id), "table");
    assert_names_null(cuk_table_find(TABLE_api_kernels, NULL, &id), "name");
    assert_names_null(cuk_table_find(TABLE_api_kernels, "store", NULL), "id");
    assert_names_null(cuk_variable_write(NULL, 0, state, 1), "id");
    assert_names_null(cuk_variable_write(VARIABLE_tally, 0, NULL, 1), "from");
    assert_names_null(cuk_variable_read(NULL, 0, state, 1), "id");
    assert_names_null(cuk_variable_read(VARIABLE_tally, 0, NULL, 1), "to");
    assert_names_null(cuk_variable_address(NULL, &pointer, NULL), "id");
    assert_names_null(cuk_variable_address(VARIABLE_tally, NULL, NULL), "pointer");
    assert_ok(cuk_variable_address(VARIABLE_tally, &pointer, NULL));
    assert_ok(cuk_variable_read(VARIABLE_tally, 0, NULL, 0));
    assert_null(cuk_table_kernel(NULL, 0));
}

static void null_for_batches(void **state) {
    (void)state;
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    cuk_batch_counters counters;
    assert_names_null(cuk_batch_create(NULL, 0), "batch");
    assert_names_null(cuk_batch_begin(NULL, NULL), "batch");
    assert_names_null(cuk_batch_replay(NULL, &(bool){false}), "batch");
    assert_names_null(cuk_batch_replay(batch, NULL), "replayed");
    assert_names_null(cuk_batch_flush(NULL), "batch");
    assert_names_null(cuk_batch_end(NULL), "batch");
    assert_names_null(cuk_batch_read_counters(NULL, &counters), "batch");
    assert_names_null(cuk_batch_read_counters(batch, NULL), "counters");
    assert_ok(cuk_batch_destroy(NULL));
    assert_ok(cuk_batch_destroy(batch));
}

static void huge_numbers(void **state) {
    void *word = device_zeros(4);
    cuk_device_info info;
    cuk_stream stream = NULL;
    cuk_batch batch = NULL;
    unsigned blocks = 0;
    assert_refused(cuk_device_select(INT_MAX));
    assert_refused(cuk_device_describe(INT_MIN, &info));
    assert_fails(cuk_stream_create_with(&stream, 8, 0), CUK_ERROR_INVALID, "flags", "8");
    assert_refused(cuk_stream_create_with(&stream, UINT_MAX, INT_MAX));
    assert_refused(cuk_batch_create(&batch, UINT_MAX));
    assert_refused(cuk_kernel_occupancy(KERNEL_store, UINT_MAX, SIZE_MAX, &blocks));
    assert_refused(cuk_memcpy(word, state, SIZE_MAX));
    assert_refused(cuk_memcpy_async(state, word, SIZE_MAX, NULL));
    assert_refused(cuk_memset(word, 0, SIZE_MAX));
    assert_refused(cuk_memset_async(word, 0, SIZE_MAX, NULL));
    assert_refused(cuk_pin(state, SIZE_MAX));
    assert_refused(cuk_pin((void *)(UINTPTR_MAX - 7), 16));
    assert_refused(cuk_prefetch_async(word, SIZE_MAX, INT_MIN, NULL));
    assert_refused(cuk_variable_read(VARIABLE_tally, SIZE_MAX, state, SIZE_MAX));
    assert_refused(cuk_variable_write(VARIABLE_tally, 1, state, SIZE_MAX));
    assert_null(cuk_table_kernel(TABLE_api_kernels, SIZE_MAX));
    assert_non_null(cuk_status_name((cuk_status)-1));
    assert_non_null(cuk_status_name((cuk_status)(CUK_ERROR_SYSTEM + 1)));
    assert_int_equal(word_at(word), 0);
    assert_ok(cuk_free(word));
}

static void huge_regions(void **state) {
    void *bytes = device_zeros(8);
    for (size_t field = 0; field < 7; field++) {
        cuk_region region = {.to = bytes, .from = state, .width = 2, .height = 2, .depth = 2};
        size_t *const fields[] = {
            &region.width,      &region.height,           &region.depth, &region.to_pitch, &region.to_slice_height,
            &region.from_pitch, &region.from_slice_height};
        *fields[field] = SIZE_MAX / 2 + 2;
        assert_fails(cuk_memcpy_region(&region), CUK_ERROR_INVALID, decimal(SIZE_MAX / 2 + 2));
        if (field < 5)
            assert_refused(cuk_memset_region(&region, 1));
        else
            assert_ok(cuk_memset_region(&region, 0));
    }
    assert_ok(cuk_free(bytes));
}

static void huge_and_empty_names(void **state) {
    (void)state;
    static char name[1 << 16];
    cuk_kernel_id id = KERNEL_store;
    assert_refused(cuk_table_find(TABLE_api_kernels, name, &id));
    assert_refused(cuk_backend_select(name));
    for (size_t i = 0; i + 1 < sizeof name; i++)
        name[i] = "%s%n"[i % 4];
    assert_fails(cuk_table_find(TABLE_api_kernels, name, &id), CUK_ERROR_INVALID, "api_kernels", "%s%n");
    assert_fails(cuk_backend_select(name), CUK_ERROR_INVALID, "%s%n", "cpu");
    assert_null(id);
}

static void a_config_full_of_garbage(void **state) {
    (void)state;
    cuk_config config;
    memset(&config, 1, sizeof config);
    config.stream = NULL;
    assert_fails(launch_nothing(config), CUK_ERROR_INVALID, "nothing");
    config = single(NULL);
    config.reserved[3] = 1;
    assert_fails(launch_nothing(config), CUK_ERROR_INVALID, "reserved");
}

static void stale_and_foreign_pointers(void **state) {
    cuk_status (*const allocators[])(void **, size_t) = {cuk_malloc, cuk_malloc_pinned, cuk_malloc_managed};
    void *pointer = NULL;
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        assert_ok(allocators[i](&pointer, 1024));
        assert_refused(cuk_free((char *)pointer + 512));
        assert_ok(cuk_free(pointer));
        assert_refused(cuk_free(pointer));
        assert_refused(cuk_free_async(pointer, NULL));
        assert_refused(cuk_unpin(pointer));
        assert_refused(cuk_prefetch_async(pointer, 1, 0, NULL));
    }
    pointer = device_zeros(4);
    assert_fails(cuk_free((char *)pointer + 1), CUK_ERROR_INVALID, "cuk_free");
    assert_ok(cuk_free(pointer));
    assert_fails(cuk_free(state), CUK_ERROR_INVALID, "cuk_free");
    assert_ok(cuk_variable_address(VARIABLE_tally, &pointer, NULL));
    assert_refused(cuk_free(pointer));
}

static void a_stale_batch(void **state) {
    (void)state;
    cuk_batch_counters counters;
    cuk_batch stale = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_ok(cuk_batch_destroy(stale));
    cuk_batch successor = new_batch(CUK_BATCH_EXCLUSIVE);
    assert_fails(cuk_batch_begin(stale, NULL), CUK_ERROR_INVALID, "destroyed");
    assert_refused(cuk_batch_flush(stale));
    assert_refused(cuk_batch_end(stale));
    assert_refused(cuk_batch_read_counters(stale, &counters));
    assert_refused(cuk_batch_destroy(stale));
    assert_ok(cuk_batch_destroy(successor));
}

static void stale_streams_and_events(void **state) {
    if (!on_cpu())
        skip(); /* CUDA leaves them undefined */
    cuk_stream stream = new_stream(0);
    cuk_event event = new_event();
    assert_ok(cuk_stream_destroy(stream));
    assert_ok(cuk_event_destroy(event));
    cuk_event live = new_event();
    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    void *word = device_zeros(4);
    void *pointer = NULL;
    bool done = false;
    float milliseconds = 0;
    cuk_region region = {.to = word, .from = state, .width = 1, .height = 1, .depth = 1, .stream = stream};
    assert_fails(launch_store(single(stream), word, 1), CUK_ERROR_INVALID, "stream", "destroyed");
    assert_refused(cuk_stream_destroy(stream));
    assert_refused(cuk_stream_synchronize(stream));
    assert_refused(cuk_stream_query(stream, &done));
    assert_refused(cuk_stream_wait(stream, live));
    assert_refused(cuk_stream_callback(stream, ignore, NULL));
    assert_refused(cuk_event_record(live, stream));
    assert_refused(cuk_malloc_async(&pointer, 1, stream));
    assert_refused(cuk_free_async(word, stream));
    assert_refused(cuk_memcpy_async(word, state, 1, stream));
    assert_refused(cuk_memset_async(word, 1, 1, stream));
    assert_refused(cuk_memcpy_region(&region));
    assert_refused(cuk_memset_region(&region, 1));
    assert_ok(cuk_batch_begin(batch, stream));
    assert_refused(launch_store(single(stream), word, 1));
    assert_ok(cuk_batch_end(batch));
    assert_fails(cuk_event_record(event, NULL), CUK_ERROR_INVALID, "event", "destroyed");
    assert_refused(cuk_event_destroy(event));
    assert_refused(cuk_event_synchronize(event));
    assert_refused(cuk_event_query(event, &done));
    assert_refused(cuk_event_elapsed(event, live, &milliseconds));
    assert_refused(cuk_event_elapsed(live, event, &milliseconds));
    assert_refused(cuk_stream_wait(NULL, event));
    assert_refused(cuk_stream_synchronize((cuk_stream)live));
    assert_int_equal(word_at(word), 0);
    assert_ok(cuk_free(word));
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_event_destroy(live));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_for_devices_and_modes),
        cmocka_unit_test(null_for_memory),
        cmocka_unit_test(null_for_streams_and_events),
        cmocka_unit_test(null_for_kernels_and_tables),
        cmocka_unit_test(null_for_batches),
        cmocka_unit_test(huge_numbers),
        cmocka_unit_test(huge_regions),
        cmocka_unit_test(huge_and_empty_names),
        cmocka_unit_test(a_config_full_of_garbage),
        cmocka_unit_test(stale_and_foreign_pointers),
        cmocka_unit_test(a_stale_batch),
        cmocka_unit_test(stale_streams_and_events),
    };
    start_backend_or_skip();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
