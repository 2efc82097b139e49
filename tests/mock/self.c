/* The mock's own rules. A mock that forgave everything would pass every other test. */
#include "mocked.h"

static unsigned number;
static cuk_stream first, second;

static int set_up(void **state) {
    (void)state;
    first = new_stream(0);
    second = new_stream(CUK_STREAM_NON_BLOCKING);
    return 0;
}

static void append(unsigned digit, cuk_stream stream) {
    assert_ok(launch(KERNEL_append_digit, single(stream), &number, digit));
}

static void begin(CUstreamCaptureMode mode) {
    assert_int_equal(cuStreamBeginCapture(first, mode), CUDA_SUCCESS);
}

static CUgraph end(CUresult expected) {
    CUgraph graph = NULL;
    assert_int_equal(cuStreamEndCapture(first, &graph), expected);
    return graph;
}

static void order(cuk_stream before, cuk_stream after) {
    cuk_event event = new_event();
    assert_ok(cuk_event_record(event, before));
    assert_ok(cuk_stream_wait(after, event));
}

static unsigned result_of(CUgraphExec executable) {
    number = 0;
    assert_int_equal(cuGraphLaunch(executable, first), CUDA_SUCCESS);
    return word_at(&number);
}

static void unordered_work_runs_newest_first(void **state) {
    (void)state;
    append(1, first);
    append(2, first);
    append(3, second);
    append(4, second);
    assert_int_equal(word_at(&number), 3412);
}

static CUgraph capture_diamond(unsigned last_digit, bool joined) {
    begin(CU_STREAM_CAPTURE_MODE_RELAXED);
    append(1, first);
    order(first, second);
    append(2, first);
    append(3, second);
    if (joined)
        order(second, first);
    append(last_digit, first);
    return end(joined ? CUDA_SUCCESS : CUDA_ERROR_STREAM_CAPTURE_UNJOINED);
}

static void a_capture_forks_joins_and_updates(void **state) {
    (void)state;
    CUgraphExec executable = NULL;
    CUgraphExecUpdateResultInfo info;
    size_t count = 0;
    assert_null(capture_diamond(4, false));
    CUgraph graph = capture_diamond(4, true);
    assert_int_equal(word_at(&number), 0);
    assert_true(cuGraphGetNodes(graph, NULL, &count) == CUDA_SUCCESS && count == 4);
    assert_int_equal(cuGraphInstantiateWithFlags(&executable, graph, 0), CUDA_SUCCESS);
    assert_int_equal(result_of(executable), 1324);
    assert_int_equal(cuGraphExecUpdate(executable, capture_diamond(5, true), &info), CUDA_SUCCESS);
    assert_int_equal(result_of(executable), 1325);

    begin(CU_STREAM_CAPTURE_MODE_RELAXED);
    for (unsigned digit = 1; digit <= 4; digit++)
        append(digit, first);
    assert_int_equal(cuGraphExecUpdate(executable, end(CUDA_SUCCESS), &info), CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
    assert_int_equal(info.result, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED);
    assert_int_equal(result_of(executable), 1325);
}

static void a_wait_or_the_default_stream_invalidates_a_capture(void **state) {
    (void)state;
    begin(CU_STREAM_CAPTURE_MODE_RELAXED);
    assert_int_equal(cudaStreamSynchronize(first), cudaErrorStreamCaptureUnsupported);
    end(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    begin(CU_STREAM_CAPTURE_MODE_RELAXED);
    assert_int_equal(cudaDeviceSynchronize(), cudaErrorStreamCaptureUnsupported);
    end(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    begin(CU_STREAM_CAPTURE_MODE_RELAXED);
    assert_fails(launch(KERNEL_append_digit, single(NULL), &number, 1), CUK_ERROR_INVALID, "append_digit");
    end(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    assert_int_equal(cuStreamBeginCapture(NULL, CU_STREAM_CAPTURE_MODE_RELAXED), CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}

static const char *allocate(unsigned index) {
    (void)index;
    void *memory = NULL;
    (void)cudaMalloc(&memory, 4);
    return NULL;
}

static void the_mode_says_which_threads_may_allocate(void **state) {
    (void)state;
    const CUresult spoiled = CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
    for (int mode = CU_STREAM_CAPTURE_MODE_GLOBAL; mode <= CU_STREAM_CAPTURE_MODE_RELAXED; mode++) {
        begin((CUstreamCaptureMode)mode);
        run_threads(1, allocate);
        end(mode == CU_STREAM_CAPTURE_MODE_GLOBAL ? spoiled : CUDA_SUCCESS);
        begin((CUstreamCaptureMode)mode);
        allocate(0);
        end(mode == CU_STREAM_CAPTURE_MODE_RELAXED ? CUDA_SUCCESS : spoiled);
    }
}

int test_self(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(unordered_work_runs_newest_first, set_up),
        cmocka_unit_test_setup(a_capture_forks_joins_and_updates, set_up),
        cmocka_unit_test_setup(a_wait_or_the_default_stream_invalidates_a_capture, set_up),
        cmocka_unit_test_setup(the_mode_says_which_threads_may_allocate, set_up),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
