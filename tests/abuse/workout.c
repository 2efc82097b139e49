#include "workout.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LAUNCHES = 8 };

/* Check mode and the profile build no graphs, so there more steps would only repeat the first. */
static unsigned steps;

typedef struct belongings {
    unsigned *device, *pinned, *managed, *ordered;
    cuk_stream stream;
    cuk_event start, end;
    cuk_batch batch;
    void *own_pinned;
} belongings;

typedef struct outcome {
    bool failed_a_request;
    long held;
} outcome;

#define TRY(call)                   \
    do {                            \
        cuk_status status = (call); \
        if (status != CUK_OK)       \
            return status;          \
    } while (0)

static void give_up(const char *why) {
    fprintf(stderr, "%s. The last message: %s\n", why, cuk_last_error());
    _exit(EXIT_FAILURE);
}

static cuk_status acquire(belongings *own, unsigned batch_flags) {
    TRY(cuk_stream_create_with(&own->stream, 0, -1));
    TRY(cuk_event_create(&own->start));
    TRY(cuk_event_create(&own->end));
    TRY(cuk_batch_create(&own->batch, batch_flags));
    TRY(cuk_malloc((void **)&own->device, 64));
    TRY(cuk_malloc_pinned((void **)&own->pinned, 64));
    TRY(cuk_malloc_managed((void **)&own->managed, 64));
    TRY(cuk_prefetch_async(own->managed, 64, 0, own->stream));
    TRY(cuk_pointer_describe(own->device, &(cuk_pointer_info){0}));
    static char own_memory[64];
    TRY(cuk_pin(own_memory, sizeof own_memory));
    own->own_pinned = own_memory;
    return cuk_malloc_async((void **)&own->ordered, 64, own->stream);
}

static cuk_status ask(const workout *plan) {
    cuk_device_info device;
    cuk_kernel_info kernel;
    unsigned word = 5;
    int current = 0;
    TRY(cuk_device_select(0));
    TRY(cuk_device_current(&current));
    TRY(cuk_device_describe(current, &device));
    TRY(cuk_device_memory(NULL, NULL));
    TRY(cuk_kernel_describe(plan->append_digit, &kernel));
    TRY(cuk_variable_write(plan->tally, 0, &word, sizeof word));
    return cuk_kernel_occupancy(plan->append_digit, 32, 60000, &word);
}

/* Leaves `digit` in the pinned word. */
static cuk_status record_step(const workout *plan, belongings *own, unsigned digit) {
    cuk_config config = single(own->stream);
    cuk_region rows = {
        .to = own->ordered, .from = own->managed, .width = 4, .height = 2, .depth = 1, .to_pitch = 8, .async = true};
    rows.stream = own->stream;
    unsigned zero = 0;
    TRY(cuk_memset_async(own->device, 0, sizeof digit, own->stream));
    TRY(cuk_memset_region(&rows, (int)digit));
    TRY(cuk_memcpy_region(&rows));
    for (unsigned i = 1; i <= LAUNCHES; i++) {
        config.cooperative = i == 3;
        config.dependent = i == 5;
        config.priority = i == 7 ? -1 : 0;
        TRY(cuk_launch(plan->append_digit, config, (void *[]){&own->device, i == LAUNCHES ? &digit : &zero}));
    }
    return cuk_memcpy_async(own->pinned, own->device, sizeof digit, own->stream);
}

static cuk_status work(const workout *plan, belongings *own) {
    bool done = false;
    float milliseconds = 0;
    TRY(cuk_event_record(own->start, own->stream));
    for (unsigned step = 1; step <= steps; step++) {
        unsigned digit = 1 + step / 2;
        TRY(cuk_batch_begin(own->batch, own->stream));
        cuk_status recorded = record_step(plan, own, digit);
        TRY(cuk_batch_end(own->batch));
        TRY(recorded);
        TRY(cuk_stream_synchronize(own->stream));
        if (*own->pinned != digit)
            give_up("a step succeeded with the wrong result");
    }
    TRY(cuk_stream_callback(own->stream, ignore, NULL));
    TRY(cuk_event_record(own->end, own->stream));
    TRY(cuk_stream_wait(NULL, own->end));
    TRY(cuk_event_query(own->end, &done));
    TRY(cuk_stream_query(own->stream, &done));
    TRY(cuk_event_elapsed(own->start, own->end, &milliseconds));
    TRY(cuk_kernel_profile(plan->append_digit, NULL, NULL));
    return cuk_synchronize();
}

static void judge(const workout *plan, cuk_status status, bool may_fail) {
    if (status != CUK_OK && !(may_fail && plan->is_explained(status)))
        give_up(may_fail ? "the failure is not explained" : "the library is no longer usable");
}

/* A release that failed must work when it is tried again. */
#define RELEASE(call)                   \
    do {                                \
        cuk_status status = (call);     \
        judge(plan, status, may_fail);  \
        if (status != CUK_OK)           \
            judge(plan, (call), false); \
    } while (0)

static void run_once(const workout *plan, unsigned batch_flags, bool may_fail) {
    belongings own = {0};
    cuk_status result = acquire(&own, batch_flags);
    result = result == CUK_OK ? ask(plan) : result;
    judge(plan, result == CUK_OK ? work(plan, &own) : result, may_fail);
    RELEASE(cuk_free_async(own.ordered, own.stream));
    RELEASE(cuk_unpin(own.own_pinned));
    RELEASE(cuk_free(own.managed));
    RELEASE(cuk_free(own.pinned));
    RELEASE(cuk_free(own.device));
    RELEASE(cuk_batch_destroy(own.batch));
    RELEASE(cuk_event_destroy(own.end));
    RELEASE(cuk_event_destroy(own.start));
    RELEASE(cuk_stream_destroy(own.stream));
}

/* The library keeps a bounded number of destroyed handles, to know them again. This brings it to that bound. */
static void fill_handle_pool(void) {
    for (int i = 0; i < 1100; i++) {
        cuk_batch batch = NULL;
        if (cuk_batch_create(&batch, 0) != CUK_OK || cuk_batch_destroy(batch) != CUK_OK)
            give_up("the library is no longer usable");
    }
}

typedef enum way { PLAIN, PARALLEL, CAPTURED, CHECKED, PROFILED, WAYS } way;

static outcome run_in_child(const workout *plan, way how, long nth) {
    outcome result = {0};
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        unsigned flags = how == PARALLEL   ? CUK_BATCH_PARALLEL
                         : how == CAPTURED ? CUK_BATCH_CAPTURE
                                           : CUK_BATCH_EXCLUSIVE;
        steps = how < CAPTURED ? 5 : how == CAPTURED ? 3 : 1;
        cuk_set_check(how == CHECKED);
        cuk_set_profile(how == PROFILED);
        plan->arm(nth);
        run_once(plan, flags, true);
        result.failed_a_request = plan->disarm();
        run_once(plan, flags, false);
        fill_handle_pool();
        result.held = plan->held();
        _exit(write(ends[1], &result, sizeof result) == sizeof result ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(ends[1]);
    bool reported = read(ends[0], &result, sizeof result) == sizeof result;
    close(ends[0]);
    assert_int_equal(waitpid(child, NULL, 0), child);
    if (!reported)
        fail_msg("in way %d, with request %ld failing", how, nth);
    return result;
}

void fail_each_request_in_turn(const workout *plan) {
    for (way how = PLAIN; how < WAYS; how++) {
        long expected = run_in_child(plan, how, 0).held;
        long nth = 1;
        for (outcome result; (result = run_in_child(plan, how, nth)).failed_a_request; nth++)
            if (result.held > expected)
                fail_msg("in way %d, with request %ld failing, %ld things leak", how, nth, result.held - expected);
        print_message("way %d: %ld requests failed in turn\n", how, nth - 1);
        assert_true(nth > 5);
    }
}
