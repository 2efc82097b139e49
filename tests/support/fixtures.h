/* Small things that tests of the runtime need again and again. Each fails the test if it cannot do its job. */
#ifndef TEST_FIXTURES_H
#define TEST_FIXTURES_H

#include "support.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Device memory that holds zeros. */
void *device_zeros(size_t bytes);

/* Waits for the device, and reads one word of its memory. */
unsigned word_at(const void *pointer);

cuk_stream new_stream(unsigned flags);
cuk_event new_event(void);
/* From now on no batch goes by the clock, so that its counters can be foretold. */
cuk_batch new_batch(unsigned flags);
cuk_batch_counters counters_of(cuk_batch batch);
uint64_t submissions_of(cuk_batch batch);
bool replays(cuk_batch batch);
bool stream_done(cuk_stream stream);
cuk_device_info current_device(void);
cuk_resources resources_of(cuk_kernel_id id);
unsigned occupancy_of(cuk_kernel_id id, unsigned threads, size_t shmem);
unsigned first_word_of(cuk_variable_id id);

/* A launch of one thread. */
cuk_config single(cuk_stream stream);

#define SHAPE(blocks, threads) ((cuk_config){.grid = CUK_DIM(blocks), .block = CUK_DIM(threads)})

/* For tests that call CUDA themselves. */
#define assert_cuda(call) assert_int_equal(call, cudaSuccess)

/* A stream's callback. */
void ignore(void *user);

/* The number as a message gives it. The text lasts for the next few calls. */
const char *decimal(uint64_t value);

/* Collects the log from now on. The text is what has come since the last call. */
const char *collected_log(void);

/* That text is one line, which holds `phrase`. */
void assert_logged_one_line(const char *phrase);

/* A null value removes the variable. */
void set_environment(const char *name, const char *value);

/* How long a test runs: the variable's value, where scripts/soak or scripts/fuzz sets one. */
uint64_t count_from_environment(const char *name, uint64_t quick);

/* A number below `bound`, from a sequence that depends on the first `*state` alone. */
unsigned random_below(uint64_t *state, unsigned bound);

/* Runs `body(0)` to `body(count - 1)` on threads of their own, released together, and waits for them. cmocka's
   assertions work on the main thread only, so a body returns null, or what went wrong. */
void run_threads(unsigned count, const char *(*body)(unsigned index));

/* For such a body. */
#define RETURN_IF_FAILED(call)       \
    do {                             \
        if ((call) != CUK_OK)        \
            return cuk_last_error(); \
    } while (0)

/* The `main` of tests that need a process each: runs the one that the argument names. */
int run_named_test(const struct CMUnitTest *tests, size_t count, int argc, char **argv);

#endif
