#include "fixtures.h"

#include "../../host/batch/pace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *device_zeros(size_t bytes) {
    void *pointer = NULL;
    assert_ok(cuk_malloc(&pointer, bytes));
    assert_ok(cuk_memset(pointer, 0, bytes));
    return pointer;
}

unsigned word_at(const void *pointer) {
    unsigned word = 0;
    assert_ok(cuk_synchronize());
    assert_ok(cuk_memcpy(&word, pointer, sizeof word));
    return word;
}

cuk_stream new_stream(unsigned flags) {
    cuk_stream stream = NULL;
    assert_ok(cuk_stream_create_with(&stream, flags, 0));
    return stream;
}

cuk_event new_event(void) {
    cuk_event event = NULL;
    assert_ok(cuk_event_create(&event));
    return event;
}

cuk_batch new_batch(unsigned flags) {
    cuk_batch batch = NULL;
    cuk__pace_least_loss = UINT64_MAX;
    assert_ok(cuk_batch_create(&batch, flags));
    return batch;
}

cuk_batch_counters counters_of(cuk_batch batch) {
    cuk_batch_counters counters;
    assert_ok(cuk_batch_read_counters(batch, &counters));
    return counters;
}

uint64_t submissions_of(cuk_batch batch) {
    cuk_batch_counters counters = counters_of(batch);
    return counters.replayed + counters.patched + counters.rebuilt + counters.direct;
}

bool replays(cuk_batch batch) {
    bool replayed = false;
    assert_ok(cuk_batch_replay(batch, &replayed));
    return replayed;
}

bool stream_done(cuk_stream stream) {
    bool done = false;
    assert_ok(cuk_stream_query(stream, &done));
    return done;
}

cuk_device_info current_device(void) {
    int device = 0;
    cuk_device_info info;
    assert_ok(cuk_device_current(&device));
    assert_ok(cuk_device_describe(device, &info));
    return info;
}

cuk_resources resources_of(cuk_kernel_id id) {
    cuk_resources resources;
    assert_ok(cuk_kernel_resources(id, &resources));
    return resources;
}

unsigned occupancy_of(cuk_kernel_id id, unsigned threads, size_t shmem) {
    unsigned blocks = 0;
    assert_ok(cuk_kernel_occupancy(id, threads, shmem, &blocks));
    return blocks;
}

unsigned first_word_of(cuk_variable_id id) {
    unsigned word = 0;
    assert_ok(cuk_variable_read(id, 0, &word, sizeof word));
    return word;
}

void ignore(void *user) {
    (void)user;
}

cuk_config single(cuk_stream stream) {
    return (cuk_config){.grid = {1, 1, 1}, .block = {1, 1, 1}, .stream = stream};
}

const char *decimal(uint64_t value) {
    static char texts[8][24];
    static unsigned next;
    char *text = texts[next++ % COUNT_OF(texts)];
    snprintf(text, sizeof *texts, "%" PRIu64, value);
    return text;
}

void set_environment(const char *name, const char *value) {
#ifdef _WIN32
    assert_int_equal(_putenv_s(name, value ? value : ""), 0);
#else
    assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
#endif
}

uint64_t count_from_environment(const char *name, uint64_t quick) {
    const char *text = getenv(name);
    if (!text)
        return quick;
    char *end = NULL;
    uint64_t count = strtoull(text, &end, 10);
    if (*text < '1' || *text > '9' || *end)
        fail_msg("%s is \"%s\", not a positive number", name, text);
    return count;
}

unsigned random_below(uint64_t *state, unsigned bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((*state >> 32) * bound >> 32);
}

int run_named_test(const struct CMUnitTest *tests, size_t count, int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < count; i++) {
        if (strcmp(tests[i].name, argv[1]) == 0) {
            const struct CMUnitTest chosen[] = {tests[i]};
            return cmocka_run_group_tests(chosen, NULL, NULL);
        }
    }
    fprintf(stderr, "usage: %s TEST, where TEST is one of:\n", argv[0]);
    for (size_t i = 0; i < count; i++)
        fprintf(stderr, "  %s\n", tests[i].name);
    return EXIT_FAILURE;
}

static char log_lines[4096];

static void keep_line(const char *line, void *user) {
    (void)user;
    size_t length = strlen(log_lines);
    snprintf(log_lines + length, sizeof log_lines - length, "%s\n", line);
}

const char *collected_log(void) {
    static char taken[sizeof log_lines];
    cuk_set_log(keep_line, NULL);
    memcpy(taken, log_lines, sizeof taken);
    log_lines[0] = '\0';
    return taken;
}

void assert_logged_one_line(const char *phrase) {
    const char *logged = collected_log(), *end = strchr(logged, '\n');
    if (!end || end[1] || !strstr(logged, phrase))
        fail_msg("the log is not one line with \"%s\": %s", phrase, logged);
}
