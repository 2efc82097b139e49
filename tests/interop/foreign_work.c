/* CUDA's own calls in a batch. tests/mock runs this file too. */
#include "foreign_work.h"

#include "os/presence.h"

#include <cuda_runtime_api.h>
#include <string.h>

#define assert_cuda(call) assert_int_equal(call, cudaSuccess)

static cuk_batch batch;
static cuk_stream stream;
static unsigned *a, *b;

static void set_up(unsigned flags) {
    batch = new_batch(flags);
    stream = new_stream(0);
    a = device_zeros(sizeof *a);
    b = device_zeros(sizeof *b);
    collected_log();
}

static void tear_down(void) {
    cuk_set_check(false);
    assert_ok(cuk_batch_destroy(batch));
    assert_ok(cuk_stream_destroy(stream));
    assert_ok(cuk_free(a));
    assert_ok(cuk_free(b));
}

static void append(cuk_stream on, unsigned *number, unsigned digit) {
    assert_ok(cuk_launch(KERNEL_append_digit, single(on), (void *[]){&number, &digit}));
}

static void copy(cuk_stream on) {
    assert_cuda(cudaMemcpyAsync(b, a, sizeof *a, cudaMemcpyDefault, on));
}

void a_capture_takes_cudas_calls_in_order(void **state) {
    (void)state;
    set_up(CUK_BATCH_CAPTURE);
    for (unsigned digit = 1; digit <= 4; digit++) {
        assert_ok(cuk_batch_begin(batch, stream));
        append(stream, a, digit);
        copy(stream);
        append(stream, b, 9);
        assert_ok(cuk_batch_end(batch));
    }
    assert_int_equal(word_at(b), 12349);
    assert_int_equal(counters_of(batch).rebuilt, 1);
    assert_int_equal(counters_of(batch).patched, 3);
    tear_down();
}

void a_call_that_cannot_be_captured_loses_one_pass(void **state) {
    (void)state;
    set_up(CUK_BATCH_CAPTURE);
    for (unsigned launches_after = 0; launches_after < 2; launches_after++) {
        assert_ok(cuk_batch_begin(batch, stream));
        append(stream, a, 1);
        assert_int_not_equal(cudaStreamSynchronize(stream), cudaSuccess);
        cudaGetLastError();
        if (launches_after)
            append(stream, b, 2);
        assert_fails(cuk_batch_end(batch), CUK_ERROR_INVALID, "lost", "including 1 of", "cuk_flush()");
    }
    assert_ok(cuk_batch_begin(batch, stream));
    append(stream, a, 3);
    assert_ok(cuk_flush());
    assert_cuda(cudaStreamSynchronize(stream));
    append(stream, a, 4);
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(a), 34);
    tear_down();
}

void a_capture_may_fork_to_another_stream(void **state) {
    (void)state;
    set_up(CUK_BATCH_CAPTURE);
    cuk_stream side = new_stream(CUK_STREAM_NON_BLOCKING);
    cuk_event event = new_event();
    void *spare = NULL;
    assert_ok(cuk_batch_begin(batch, stream));
    append(stream, a, 1);
    assert_cuda(cudaEventRecord(event, stream));
    assert_cuda(cudaStreamWaitEvent(side, event, 0));
    append(side, a, 2);
    assert_ok(cuk_malloc(&spare, 8));
    assert_cuda(cudaEventRecord(event, side));
    assert_cuda(cudaStreamWaitEvent(stream, event, 0));
    append(stream, a, 3);
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(a), 123);
    assert_int_equal(submissions_of(batch), 1);
    assert_ok(cuk_free(spare));
    assert_ok(cuk_event_destroy(event));
    assert_ok(cuk_stream_destroy(side));
    tear_down();
}

void a_captured_copy_of_pageable_memory_is_named(void **state) {
    (void)state;
    set_up(CUK_BATCH_CAPTURE);
    unsigned *pinned = NULL;
    assert_ok(cuk_malloc_pinned((void **)&pinned, sizeof *pinned));
    for (unsigned pass = 1; pass <= 2; pass++) {
        unsigned pageable = 0, *host = pass == 1 ? pinned : &pageable;
        *host = pass;
        assert_ok(cuk_batch_begin(batch, stream));
        assert_cuda(cudaMemcpyAsync(a, host, sizeof *host, cudaMemcpyHostToDevice, stream));
        append(stream, a, 5);
        assert_ok(cuk_batch_end(batch));
        pageable = 0;
        assert_int_equal(strstr(collected_log(), "pageable") != NULL, pass == 2);
        assert_int_equal(word_at(a), pass * 10 + 5);
    }
    assert_ok(cuk_free(pinned));
    tear_down();
}

static bool forgotten_flush_is_named(bool on_default_stream) {
    set_up(0);
    cuk_stream on = on_default_stream ? NULL : stream;
    cuk_set_check(true);
    /* The gate opens by itself if this thread is held up for long, so one pass may miss it. */
    for (unsigned pass = 0; pass < 3; pass++) {
        assert_ok(cuk_batch_begin(batch, on));
        append(on, a, 0);
        copy(on);
        append(on, b, 0);
        assert_ok(cuk_batch_end(batch));
    }
    tear_down();
    return strstr(collected_log(), "without a flush") != NULL;
}

void check_mode_names_a_forgotten_flush(void **state) {
    (void)state;
    assert_true(forgotten_flush_is_named(false));
}

void check_mode_names_one_on_the_default_stream(void **state) {
    (void)state;
    bool is_named = forgotten_flush_is_named(true);
    if (!cuk__is_only_thread("cuda"))
        skip();
    assert_true(is_named);
}

void check_mode_leaves_correct_calls_alone(void **state) {
    (void)state;
    set_up(0);
    cuk_set_check(true);
    cuk_stream other = new_stream(0);
    assert_ok(cuk_batch_begin(batch, stream));
    /* Before the first launch nothing is held back, so nothing can be overtaken. */
    copy(stream);
    append(stream, a, 1);
    assert_cuda(cudaMemsetAsync(b, 0, sizeof *b, other));
    assert_cuda(cudaMemsetAsync(b, 0, sizeof *b, NULL));
    assert_cuda(cudaDeviceSynchronize());
    append(stream, a, 2);
    assert_ok(cuk_flush());
    copy(stream);
    append(stream, b, 3);
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(b), 123);
    assert_string_equal(collected_log(), "");
    assert_ok(cuk_stream_destroy(other));
    tear_down();
}

static void *doomed;

static const char *free_doomed(unsigned index) {
    (void)index;
    RETURN_IF_FAILED(cuk_free(doomed));
    return NULL;
}

void another_threads_free_leaves_a_capture_alone(void **state) {
    (void)state;
    set_up(CUK_BATCH_CAPTURE);
    cuk_set_check(true);
    /* Check mode holds this back, and really freeing it would wait for the device. */
    assert_ok(cuk_malloc_async(&doomed, 8, stream));
    assert_ok(cuk_free_async(doomed, stream));
    doomed = device_zeros(8);
    assert_ok(cuk_batch_begin(batch, stream));
    append(stream, a, 1);
    run_threads(1, free_doomed);
    assert_ok(cuk_batch_end(batch));
    assert_int_equal(word_at(a), 1);
    tear_down();
}
