/* When a specialized kernel is compiled, which version a launch takes, and every way to fall back. */
#include "runtime/specialize.h"

#include "base/hash.h"
#include "debug/debug.h"

#include "cuda/state.h"
#include "mocked.h"
#include "specialize_compilers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { AS_BUILT = 0 };

static const char *const options[] = {"-ftz=1", "-maxrregcount=200", NULL};
static const cuk__link_input inputs[] = {{"80", "entry", "for 80", sizeof "for 80", options},
                                         {"90a", "entry", "for 90a", sizeof "for 90a", options},
                                         {"90", "entry", "for 90", sizeof "for 90", options},
                                         {0}};
static cuk__specialization specialization = {.parameters = 2, .toolkit = 13020, .obstacle = "", .inputs = inputs};

/* append_digit, with a CUK_SPECIALIZE row for its digit. */
static struct cuk_kernel kernel;
static mock_kernel built;
static unsigned number;
static cuk__row row;
static cuk__code code;

static int set_up(void **state) {
    static void *row_state;
    (void)state;
    built = compilers.version = symbol_append_digit;
    row = *(const cuk__row *)KERNEL_append_digit->opaque;
    code = *row.gpu;
    code.symbol = &built;
    code.specialization = &specialization;
    row.gpu = &code;
    row.state = &row_state;
    kernel.opaque = &row;
    collected_log();
    return 0;
}

/* The label of the kernel that ran: its fixed value, or AS_BUILT. */
static uint64_t run_with(cuk_config config, unsigned digit) {
    number = 0;
    assert_ok(launch(&kernel, config, &number, digit));
    uint64_t label = last_launch().label;
    assert_int_equal(number, digit);
    return label;
}

static uint64_t run(unsigned digit) {
    return run_with(single(NULL), digit);
}

static void assert_one_line(const char *phrase) {
    const char *logged = collected_log(), *first = strstr(logged, "kernel `append_digit`");
    if (!first || strstr(first + 1, "kernel `append_digit`") || !strstr(logged, phrase))
        fail_msg("the log is not one line with \"%s\": %s", phrase, logged);
}

static void each_value_is_compiled_once(void **state) {
    (void)state;
    assert_ok(launch(KERNEL_append_digit, single(NULL), &number, 1));
    assert_ok(launch(&kernel, cuk_over(0, NULL), &number, 1));
    assert_fails(launch(&kernel, (cuk_config){0}, &number, 1), CUK_ERROR_INVALID, "block");
    mock_finish();
    assert_int_equal(compilers.opened, 0);
    for (unsigned i = 0; i < 9; i++)
        assert_int_equal(run(UINT32_MAX - i % 3), UINT32_MAX - i % 3);
    assert_int_equal(compilers.links, 3);
    assert_true(compilers.has_builtins);
    assert_int_equal(compilers.handles, 0);
    assert_string_equal(collected_log(), "");
    cuk__log_versions();
    assert_non_null(strstr(collected_log(), "           3 "));
}

static void past_the_limit_new_values_run_as_built(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++)
        for (unsigned digit = 1; digit < 3 * CUK__MAX_VERSIONS; digit++)
            assert_int_equal(run(digit), digit <= CUK__MAX_VERSIONS ? digit : AS_BUILT);
    assert_int_equal(compilers.links, CUK__MAX_VERSIONS);
    assert_one_line("limit of 64 versions");
}

static int blame_3_and_32(const uint64_t *values) {
    return values[0] == 3 || values[0] == 32 ? 1 : -1;
}

static void a_value_that_fails_a_condition_runs_as_built(void **state) {
    (void)state;
    specialization.find_unsafe = blame_3_and_32;
    for (int round = 0; round < 2; round++) {
        assert_int_equal(run(32), AS_BUILT);
        assert_int_equal(run(31), 31);
        assert_int_equal(run(3), AS_BUILT);
        assert_int_equal(run(4), 4);
    }
    assert_int_equal(compilers.links, 2);
    assert_one_line("values of `digit`");
}

/* The caller's message and pending error stay as they were, and nothing is tried twice. */
static void assert_falls_back(const char *reason) {
    assert_fails(launch(&kernel, (cuk_config){0}, &number, 1), CUK_ERROR_INVALID, "block");
    assert_int_equal(run(1), AS_BUILT);
    unsigned opened = compilers.opened;
    assert_int_equal(run(1), AS_BUILT);
    assert_int_equal(run(2), AS_BUILT);
    assert_int_equal(compilers.opened, opened);
    assert_int_equal(compilers.handles, 0);
    assert_non_null(strstr(cuk_last_error(), "block"));
    assert_int_equal(cudaGetLastError(), cudaSuccess);
    assert_one_line(reason);
}

#define FALLS_BACK(name, cause, reason) \
    static void name(void **state) {    \
        (void)state;                    \
        cause;                          \
        assert_falls_back(reason);      \
    }
FALLS_BACK(turned_off, set_environment("CUDAKERNELS_SPECIALIZE", "0"), "CUDAKERNELS_SPECIALIZE is off")
FALLS_BACK(the_build_found_an_obstacle, specialization.obstacle = "it uses `taps`", "runs as built: it uses `taps`")
FALLS_BACK(the_process_is_exiting, compilers.exiting = true, "the process is exiting")
FALLS_BACK(no_nvrtc, compilers.missing = "nvrtc", "libnvrtc.so.13 cannot be loaded (no such file)")
FALLS_BACK(no_linker, compilers.missing = "JitLink", "libnvJitLink.so.13 cannot be loaded")
FALLS_BACK(a_library_lacks_a_function, compilers.missing = "LTOIR", "has no function nvrtcGetLTOIRSize")
FALLS_BACK(compiling_fails, compilers.failing = "CompileProgram", "NVRTC failed with error 6")
FALLS_BACK(linking_fails, compilers.failing = "Complete", "13.2 or later, and know sm_90): the first line the second")
FALLS_BACK(no_code_for_the_architecture, built.ptx_version = 75, "no LTO IR for compute_75")
FALLS_BACK(the_driver_refuses_the_code, compilers.version.only_major = 1, "loading a version")

static void a_bad_setting_is_refused(void **state) {
    (void)state;
    set_environment("CUDAKERNELS_SPECIALIZE", "sometimes");
    assert_fails(launch(&kernel, single(NULL), &number, 1), CUK_ERROR_INVALID, "CUDAKERNELS_SPECIALIZE", "sometimes");
}

static void the_link_has_the_built_kernels_architecture_and_options(void **state) {
    (void)state;
    run(1);
    assert_string_equal(compilers.input, "for 90a");
    assert_string_equal(compilers.options,
                        "-lto -arch=sm_90a -kernels-used=entry -optimize-unused-variables -Xnvvm=-Xopt "
                        "-Xnvvm=-pragma-unroll-threshold=4096 -ftz=1 -maxrregcount=200 ");
    built.ptx_version = 80;
    run(2);
    assert_string_equal(compilers.input, "for 80");
    assert_non_null(strstr(compilers.options, "-arch=sm_90 "));
}

static void a_large_block_gets_a_version_with_fewer_registers(void **state) {
    (void)state;
    const cuk_config large = {CUK_DIM(1), CUK_DIM(32, 32), .shmem = 0};
    compilers.version.registers = 128, compilers.version.max_threads = 512;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(run(7), 7);
        assert_int_equal(run_with(large, 7), 7);
    }
    assert_int_equal(compilers.links, 2);
    assert_int_equal(mock_calls("cuLaunchKernel"), 4);
    assert_non_null(strstr(compilers.options, "-maxrregcount=64 "));
    assert_null(strstr(compilers.options, "-maxrregcount=200"));

    compilers.bounded = true;
    assert_int_equal(run_with(large, 8), AS_BUILT);
    assert_int_equal(run_with(large, 8), AS_BUILT);
    assert_int_equal(run(8), 8);
    assert_one_line("1024 threads");
}

static void a_version_with_less_shared_memory_to_give_is_passed_over(void **state) {
    (void)state;
    cuk_config config = single(NULL);
    config.shmem = (size_t)mock.devices[0].shmem - STATIC_SHMEM;
    assert_int_equal(run_with(config, 1), 1);
    compilers.version.static_shmem++;
    assert_int_equal(run_with(config, 2), AS_BUILT);
    assert_int_equal(compilers.links, 2);
    assert_one_line("no room");
}

static void each_context_has_its_own_versions(void **state) {
    (void)state;
    for (int turn = 0; turn < 4; turn++) {
        assert_ok(cuk_device_select(turn % 2));
        assert_int_equal(run(5), 5);
        assert_int_equal(mock_last_launch.device, turn % 2);
    }
    assert_int_equal(compilers.links, 2);
    assert_string_equal(compilers.input, "for 80");
    assert_int_equal(cudaDeviceReset(), cudaSuccess);
    assert_int_equal(run(5), 5);
    assert_int_equal(compilers.links, 3);
}

static void a_batch_and_a_capture_take_the_version(void **state) {
    (void)state;
    cuk_stream stream = new_stream(0);
    mock_capture_begin(stream);
    assert_ok(launch(&kernel, single(stream), &number, 1));
    assert_int_equal(mock_capture_end(), 1);
    assert_int_equal(compilers.links, 1);

    cuk_batch batch = new_batch(CUK_BATCH_EXCLUSIVE);
    for (unsigned step = 0; step < 4 * WARM_STEPS; step++) {
        unsigned digit = 1 + step / WARM_STEPS % 2;
        assert_ok(cuk_batch_begin(batch, stream));
        assert_ok(launch(&kernel, single(stream), &number, 1));
        assert_ok(launch(&kernel, single(stream), &number, digit));
        assert_ok(cuk_batch_end(batch));
        assert_int_equal(last_launch().label, digit);
    }
    assert_true(mock_last_launch.in_graph);
    assert_ok(cuk_batch_destroy(batch));
    assert_int_equal(run(2), 2);
}

static unsigned warm_launches;

static const char *launch_warm(unsigned index) {
    (void)index;
    for (unsigned digit = 1; digit <= 2; digit++) {
        RETURN_IF_FAILED(launch(&kernel, single(NULL), &number, digit));
        warm_launches += last_launch().label == digit;
    }
    RETURN_IF_FAILED(launch(KERNEL_greedy, single(NULL), &number, 1));
    return NULL;
}

static void wait_for_another_threads_launches(void) {
    run_threads(1, launch_warm);
}

/* It would hang if they waited for the link. */
static void compiling_blocks_no_other_threads_warm_launch(void **state) {
    (void)state;
    run(1);
    run(2);
    compilers.while_linking = wait_for_another_threads_launches;
    assert_ok(launch(&kernel, single(NULL), &number, 3));
    assert_int_equal(last_launch().label, 3);
    assert_int_equal(warm_launches, 2);
}

static cuk__loaded *loaded;

/* Only a compilation calls the mock, and those take turns. */
static const char *race_for_versions(unsigned index) {
    current_context = loaded->context.handle;
    for (unsigned i = 0; i < 2 * CUK__MAX_VERSIONS; i++) {
        unsigned digit = 1 + (i + index) % CUK__MAX_VERSIONS;
        cuk__launch chosen = {.kernel = loaded, .shape = {{1, 1, 1}, {1, 1, 1}, 0}, .args = (void *[]){NULL, &digit}};
        cuk__choose_version(&chosen);
        if (chosen.kernel == loaded)
            return "a thread did not wait for its version";
    }
    return NULL;
}

static void threads_that_want_one_value_share_its_version(void **state) {
    (void)state;
    assert_ok(cuk__row_ready(&row, CUK__KERNEL_ID, &loaded));
    run_threads(4, race_for_versions);
    assert_int_equal(compilers.links, CUK__MAX_VERSIONS);
    for (unsigned digit = 1; digit <= CUK__MAX_VERSIONS; digit++)
        assert_int_equal(run(digit), digit);
}

/* Values that differ only in the last byte of one parameter, and enough of them to meet in the table. */
static void every_bit_of_every_fixed_parameter_counts(void **state) {
    (void)state;
    static const cuk__layout layouts[] = {{.size = 4}, {.size = 1}, {.size = 2}, {.size = 4}, {.size = 4}, {.size = 8}};
    row.count = COUNT_OF(layouts);
    code.layouts = layouts;
    code.text = "int free, char a, short b, int also_free, int c, long long d";
    specialization.parameters = 0x36;
    assert_ok(cuk__row_ready(&row, CUK__KERNEL_ID, &loaded));
    for (unsigned changing = 1; changing < row.count; changing += changing == 2 ? 2 : 1) {
        loaded->versions = cuk__create_versions(loaded);
        compilers.links = 0;
        for (uint64_t turn = 0; turn < 2 * CUK__MAX_VERSIONS; turn++) {
            uint64_t values[] = {turn, 1, 2, turn, 3, 4}, version = turn % CUK__MAX_VERSIONS;
            values[changing] = (version + 0x80) << (8 * layouts[changing].size - 8);
            char line[64];
            snprintf(line, sizeof line, "(at == %u) return 0x%" PRIx64 "ull", changing, values[changing]);
            cuk__launch chosen = {.kernel = loaded, .shape = {{1, 1, 1}, {1, 1, 1}, 0}};
            chosen.args = (void *[]){values, values + 1, values + 2, values + 3, values + 4, values + 5};
            cuk__choose_version(&chosen);
            assert_ptr_not_equal(chosen.kernel, loaded);
            assert_int_equal(compilers.links, turn == version ? turn + 1 : CUK__MAX_VERSIONS);
            assert_true(turn != version || strstr(compilers.text, line));
        }
    }
}

/* Two such blocks on each of the 10 multiprocessors leave 64 registers a thread. */
static void a_cooperative_grid_gets_a_version_that_has_room_for_it(void **state) {
    (void)state;
    cuk_config config = {CUK_DIM(20), CUK_DIM(512), .cooperative = true};
    compilers.version.registers = 128;
    assert_int_equal(run(7), 7);
    assert_int_equal(run_with(config, 7), 7);
    assert_int_equal(compilers.links, 2);
    assert_non_null(strstr(compilers.options, "-maxrregcount=64 "));
}

static void a_version_is_dependent_only_if_its_kernel_may_be(void **state) {
    (void)state;
    cuk_config config = single(NULL);
    config.dependent = true;
    assert_int_equal(run_with(config, 1), 1);
    assert_true(mock_last_launch.dependent);
    assert_int_equal(cudaDeviceReset(), cudaSuccess);
    built.ptx_version = 80;
    assert_int_equal(run_with(config, 1), 1);
    assert_false(mock_last_launch.dependent);
}

static unsigned slot_of(unsigned register_limit, unsigned value) {
    return (unsigned)(cuk__hash(register_limit, value) >> 57);
}

static void versions_with_and_without_a_register_limit_are_told_apart(void **state) {
    (void)state;
    compilers.version.registers = 128, compilers.version.max_threads = 512;
    /* Other values fill the table from where the search for the limited version starts, up to the unlimited one. */
    enum { DIGIT = 17, LIMIT = 80 };
    for (unsigned slot = slot_of(LIMIT, DIGIT), other = 100; slot != slot_of(0, DIGIT); other++) {
        if (slot_of(0, other) == slot) {
            assert_int_equal(run(other), other);
            slot = (slot + 1) % 128;
        }
    }
    assert_int_equal(run_with((cuk_config){CUK_DIM(1), CUK_DIM(768), .shmem = 0}, DIGIT), DIGIT);
    assert_non_null(strstr(compilers.options, "-maxrregcount=80 "));
}

static void code_for_another_device_or_family_is_passed_over(void **state) {
    (void)state;
    static const cuk__link_input others[] = {{"75a", "entry", "for 75a", sizeof "for 75a", options},
                                             {"75f", "entry", "for 75f", sizeof "for 75f", options},
                                             {"75", "entry", "for 75", sizeof "for 75", options},
                                             {0}};
    specialization.inputs = others;
    built.ptx_version = 75;
    assert_int_equal(run(1), 1);
    assert_string_equal(compilers.input, "for 75");
}

int test_specialize(void) {
#define TEST(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        TEST(each_value_is_compiled_once),
        TEST(past_the_limit_new_values_run_as_built),
        TEST(a_value_that_fails_a_condition_runs_as_built),
        TEST(turned_off),
        TEST(the_build_found_an_obstacle),
        TEST(the_process_is_exiting),
        TEST(no_nvrtc),
        TEST(no_linker),
        TEST(a_library_lacks_a_function),
        TEST(compiling_fails),
        TEST(linking_fails),
        TEST(no_code_for_the_architecture),
        TEST(the_driver_refuses_the_code),
        TEST(a_bad_setting_is_refused),
        TEST(the_link_has_the_built_kernels_architecture_and_options),
        TEST(a_large_block_gets_a_version_with_fewer_registers),
        TEST(a_version_with_less_shared_memory_to_give_is_passed_over),
        TEST(each_context_has_its_own_versions),
        TEST(a_batch_and_a_capture_take_the_version),
        TEST(compiling_blocks_no_other_threads_warm_launch),
        TEST(threads_that_want_one_value_share_its_version),
        TEST(every_bit_of_every_fixed_parameter_counts),
        TEST(a_cooperative_grid_gets_a_version_that_has_room_for_it),
        TEST(versions_with_and_without_a_register_limit_are_told_apart),
        TEST(code_for_another_device_or_family_is_passed_over),
        TEST(a_version_is_dependent_only_if_its_kernel_may_be),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
