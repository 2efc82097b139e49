/* Memory, streams and events. */
#include "expect.h"

static void use_regions(void) {
    unsigned char box[2][3][4], back[2][3][4];
    for (int i = 0; i < 24; i++)
        box[i / 12][i / 4 % 3][i % 4] = (unsigned char)i;
    void *pitched = NULL;
    size_t pitch = 0;
    CUK_CHECK(cuk_malloc_pitched(&pitched, &pitch, 4, 3, 2));
    EXPECT(pitch >= 4);
    CUK_CHECK(cuk_memcpy_region(
        &(cuk_region){.to = pitched, .from = box, .width = 4, .height = 3, .depth = 2, .to_pitch = pitch}));
    cuk_region corner = {.to = pitched,
                         .width = 1,
                         .height = 2,
                         .depth = 2,
                         .to_pitch = pitch,
                         .to_slice_height = 3,
                         .stream = NULL,
                         .async = true};
    CUK_CHECK(cuk_memset_region(&corner, 99));
    CUK_CHECK(cuk_memcpy_region(&(cuk_region){.to = back,
                                              .from = pitched,
                                              .width = 4,
                                              .height = 3,
                                              .depth = 2,
                                              .from_pitch = pitch,
                                              .from_slice_height = 3}));
    EXPECT(back[1][1][0] == 99 && back[1][1][1] == 17 && back[1][2][0] == 20);
    CUK_CHECK(cuk_free(pitched));
}

static void count_call(void *calls) {
    ++*(int *)calls;
}

static void use_streams(void) {
    cuk_stream first = NULL, second = NULL;
    cuk_event begun = NULL, filled = NULL;
    void *scratch = NULL, *pinned = NULL;
    int calls = 0;
    CUK_CHECK(cuk_stream_create(&first));
    CUK_CHECK(cuk_stream_create_with(&second, CUK_STREAM_NON_BLOCKING, -1));
    CUK_CHECK(cuk_event_create(&begun));
    CUK_CHECK(cuk_event_create(&filled));
    CUK_CHECK(cuk_malloc_pinned(&pinned, sizeof(int)));

    CUK_CHECK(cuk_event_record(begun, first));
    CUK_CHECK(cuk_malloc_async(&scratch, sizeof(int), first));
    CUK_CHECK(cuk_memset_async(scratch, 1, sizeof(int), first));
    CUK_CHECK(cuk_event_record(filled, first));
    CUK_CHECK(cuk_stream_wait(second, filled));
    CUK_CHECK(cuk_memcpy_async(pinned, scratch, sizeof(int), second));
    CUK_CHECK(cuk_free_async(scratch, second));
    CUK_CHECK(cuk_stream_callback(second, count_call, &calls));
    CUK_CHECK(cuk_stream_synchronize(second));
    EXPECT(*(int *)pinned == 0x01010101 && calls == 1);

    bool stream_done = false, event_done = false;
    float milliseconds = -1;
    CUK_CHECK(cuk_event_synchronize(filled));
    CUK_CHECK(cuk_stream_query(second, &stream_done));
    CUK_CHECK(cuk_event_query(filled, &event_done));
    CUK_CHECK(cuk_event_elapsed(begun, filled, &milliseconds));
    EXPECT(stream_done && event_done && milliseconds >= 0);

    CUK_CHECK(cuk_free(pinned));
    CUK_CHECK(cuk_event_destroy(begun));
    CUK_CHECK(cuk_event_destroy(filled));
    CUK_CHECK(cuk_stream_destroy(first));
    CUK_CHECK(cuk_stream_destroy(second));
}

void use_memory(void) {
    void *managed = NULL;
    CUK_CHECK(cuk_malloc_managed(&managed, sizeof(int)));
    CUK_CHECK(cuk_memset(managed, 2, sizeof(int)));
    CUK_CHECK(cuk_synchronize());
    EXPECT((uintptr_t)managed % 256 == 0 && *(int *)managed == 0x02020202);
    CUK_CHECK(cuk_free(managed));
    CUK_CHECK(cuk_free(NULL));
    use_regions();
    use_streams();
}
