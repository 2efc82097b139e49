/* Host functions that call CUDA. A scenario returns null, or the first expectation that failed. */
#ifndef SCENARIOS_H
#define SCENARIOS_H

#ifdef __cplusplus
extern "C" {
#endif

const char *launches_take_what_a_call_takes(void);
const char *any_kernel_can_be_launched(void);
const char *launches_by_address(void);
const char *a_bad_launch_sets_the_last_error(void);
const char *a_fault_stays_until_a_reset(void);
const char *copies_and_memsets(void);
const char *kinds_of_memory(void);
const char *pitched_copies(void);
const char *symbols(void);
const char *streams_and_events(void);
const char *device_and_kernel_queries(void);
const char *what_the_cpu_lacks_fails(void);
const char *a_file_feeds_a_wrapper_in_c(void), *a_file_feeds_a_wrapper_in_cxx(void);
const char *a_file_calls_stubs_in_c(void), *a_file_calls_stubs_in_cxx(void);
const char *a_file_has_the_overloads(void);

/* Launches `add` on the default stream, and returns cudaGetLastError's code. */
int add_to_all(int n, int amount, int *values);

/* Launches a kernel that launches another, and returns cudaDeviceSynchronize's code. */
int launch_from_a_kernel(void);

/* Leaves cudaErrorInvalidConfiguration as the last error. */
void start_empty_grid(void);

int peek_at_last_error(void);
int reset_device(void);

#ifdef __cplusplus
}
#endif

/* Defines the cmocka test of a scenario. */
#define SCENARIO(name)                      \
    static void test_##name(void **state) { \
        (void)state;                        \
        const char *failed = name();        \
        if (failed)                         \
            fail_msg("%s", failed);         \
    }

#define EXPECT(condition) \
    if (!(condition))     \
    return #condition
#define EXPECT_OK(call) EXPECT((call) == cudaSuccess)

/* The call returns `code`, and leaves it as the last error until that is taken. */
#define EXPECT_ERROR(call, code) \
    EXPECT((call) == (code) && cudaPeekAtLastError() == (code) && cudaGetLastError() == (code) && !cudaGetLastError())

#endif
