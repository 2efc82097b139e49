/* CUDA's own calls in a batch. tests/mock runs this file too. */
#include "foreign_work.h"

#include "os/os.h"

#include <cuda_runtime_api.h>
#include <string.h>

static cuk_batch batch;
static cuk_stream stream;
static unsigned *a, *b;

static void set_up(unsigned flags) {
    batch = new_batch(flags);
    stream = new_stream(0);
    a = device_zeros(sizeof *a);
    b = device_zeros(sizeof *b);
    collected_log();
    /* The first pass is not captured. */
    assert_ok(cuk_batch_begin(batch, stream));
    assert_ok(cuk_batch_end(batch));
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
    for (int per_thread = 0; per_thread < 2; per_thread++) {
        set_up(CUK_BATCH_CAPTURE);
        cuk_stream on = per_thread ? cudaStreamPerThread : stream;
        for (unsigned digit = 1; digit <= 4; digit++) {
            assert_ok(cuk_batch_begin(batch, on));
            append(on, a, digit);
            copy(on);
            append(on, b, 9);
            assert_ok(cuk_batch_end(batch));
        }
        assert_int_equal(word_at(b), 12349);
        assert_int_equal(counters_of(batch).rebuilt, 1);
        assert_int_equal(counters_of(batch).patched, 3);
        tear_down();
    }
}

/* What a library does between two launches of ours. It returns CUDA's error. */
typedef cudaError_t (*foreign_call)(void);

static cuk_status run_pass(foreign_call call) {
    assert_ok(cuk_batch_begin(batch, stream));
    append(stream, a, 1);
    call();
    cudaGetLastError();
    append(stream, a, 2);
    return cuk_batch_end(batch);
}

/* Each time that the pass is captured, it fails and none of it runs. Each time after that, it works. */
static void assert_loses_every_other_pass(foreign_call call, const char *phrase) {
    set_up(CUK_BATCH_CAPTURE);
    for (int round = 0; round < 2; round++) {
        assert_ok(cuk_memset(a, 0, sizeof *a));
        assert_fails(run_pass(call), CUK_ERROR_INVALID, "lost", "including 2 of", "cuk_flush()", phrase);
        assert_false(replays(batch));
        assert_ok(run_pass(call));
        assert_int_equal(word_at(a), 12);
    }
    tear_down();
}

static cudaError_t wait_for_stream(void) {
    return cudaStreamSynchronize(stream);
}

void a_wait_loses_the_pass(void **state) {
    (void)state;
    assert_loses_every_other_pass(wait_for_stream, "cudaStreamSynchronize");
}

static void *workspace;

static cudaError_t grow_workspace(void) {
    cudaError_t error = cudaFree(workspace);
    return error == cudaSuccess ? cudaMalloc(&workspace, 64) : error;
}

void a_free_loses_the_pass(void **state) {
    (void)state;
    int driver = 0;
    assert_cuda(cudaDriverGetVersion(&driver));
    assert_cuda(cudaMalloc(&workspace, 8));
    assert_loses_every_other_pass(grow_workspace, driver >= 12090 ? "driver was cuMemFree" : "cudaFree");
    assert_cuda(cudaFree(workspace));
}

static unsigned pageable, *pinned, *copy_from, *copy_to;

static cudaError_t copy_chosen(void) {
    return cudaMemcpyAsync(copy_to ? copy_to : b, copy_from ? copy_from : b, sizeof *b, cudaMemcpyDefault, stream);
}

void a_copy_that_a_graph_would_make_too_late_loses_the_pass(void **state) {
    (void)state;
    assert_ok(cuk_malloc_pinned((void **)&pinned, 2 * sizeof *pinned));
    unsigned *const ends[][2] = {{&pageable, NULL}, {NULL, &pageable}, {pinned, pinned + 1}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        copy_from = ends[i][0], copy_to = ends[i][1];
        assert_loses_every_other_pass(copy_chosen, "pageable");
    }

    /* A graph that had a good copy is not updated with a bad one. */
    set_up(CUK_BATCH_CAPTURE);
    copy_from = pinned, copy_to = NULL;
    *pinned = 7;
    assert_ok(run_pass(copy_chosen));
    assert_int_equal(word_at(b), 7);
    copy_from = &pageable;
    assert_fails(run_pass(copy_chosen), CUK_ERROR_INVALID, "pageable");
    tear_down();
    assert_ok(cuk_free(pinned));
}

static cudaError_t free_workspace(void) {
    return cudaFreeAsync(workspace, stream);
}

void a_refused_free_on_the_stream_is_reported(void **state) {
    (void)state;
    int driver = 0;
    set_up(CUK_BATCH_CAPTURE);
    assert_cuda(cudaDriverGetVersion(&driver));
    assert_cuda(cudaMallocAsync(&workspace, 8, stream));
    assert_ok(cuk_batch_begin(batch, stream));
    append(stream, a, 3);
    assert_int_equal(free_workspace(), cudaErrorInvalidValue);
    /* A driver with no log leaves only the pending error. */
    if (driver >= 12090)
        cudaGetLastError();
    assert_fails(cuk_batch_end(batch), CUK_ERROR_INVALID, "cudaFreeAsync", "cuk_free_async");
    assert_ok(run_pass(free_workspace));
    assert_int_equal(word_at(a), 312);
    tear_down();
}

static cudaError_t keep_scratch(void) {
    assert_cuda(cudaMallocAsync(&workspace, sizeof *a, stream));
    assert_cuda(cudaMemcpyAsync(workspace, a, sizeof *a, cudaMemcpyDefault, stream));
    return cudaMemcpyAsync(b, workspace, sizeof *a, cudaMemcpyDefault, stream);
}

static cudaError_t use_scratch(void) {
    assert_cuda(keep_scratch());
    return free_workspace();
}

void a_pass_is_replayed_only_if_it_frees_what_it_allocates(void **state) {
    (void)state;
    set_up(CUK_BATCH_CAPTURE);
    assert_ok(run_pass(use_scratch));
    assert_ok(run_pass(use_scratch));
    assert_true(replays(batch));
    assert_int_equal(word_at(b), 12121);
    assert_ok(run_pass(keep_scratch));
    assert_false(replays(batch));
    assert_int_equal(word_at(workspace), 1212121);
    assert_cuda(free_workspace());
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

static bool forgotten_flush_is_named(bool on_default_stream) {
    set_up(CUK_BATCH_EXCLUSIVE);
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
    set_up(CUK_BATCH_EXCLUSIVE);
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
