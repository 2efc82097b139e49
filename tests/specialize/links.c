/* The real NVRTC and nvJitLink make versions of the embedded code. They need no GPU. */
#include "backend/gpu/cuda/specialize.h"
#include "fixtures.h"
#include "runtime/specialize.h"

#include <specialize_kernels.h>

#include <elf.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const cuk__specialization *row_of(cuk_kernel_id id) {
    return ((const cuk__row *)id->opaque)->gpu->specialization;
}

/* Returns the version's machine code, and its size. The caller frees `*cubin`. */
static const char *link_version(cuk_kernel_id id, cuk__constants constants, void **cubin, size_t *bytes) {
    const cuk__specialization *row = row_of(id);
    const char *entry = NULL;
    assert_string_equal(row->obstacle, "");
    const cuk__link_input *newest = row->inputs;
    while (newest[1].architecture)
        newest++;
    unsigned architecture = (unsigned)strtoul(newest->architecture, NULL, 10);
    assert_ok(cuk__cuda_link(row, &constants, architecture, architecture, cubin, &entry));

    const char *file = *cubin;
    const Elf64_Ehdr *header = *cubin;
    const Elf64_Shdr *sections = (const void *)(file + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        const char *name = file + sections[header->e_shstrndx].sh_offset + section->sh_name;
        if (strncmp(name, ".text.", strlen(".text.")) == 0 && strcmp(name + strlen(".text."), entry) == 0)
            return *bytes = section->sh_size, file + section->sh_offset;
    }
    fail_msg("the cubin has no code for %s", entry);
    return NULL;
}

/* From compute capability 7.0 on, an instruction's immediate operand starts at a whole byte. */
static bool holds(cuk_kernel_id id, uint64_t value, uint32_t immediate) {
    void *cubin = NULL;
    size_t bytes = 0;
    const char *code = link_version(id, (cuk__constants){.values = {value}}, &cubin, &bytes);
    bool found = false;
    for (size_t at = 0; at + sizeof immediate <= bytes; at++)
        found |= memcmp(code + at, &immediate, sizeof immediate) == 0;
    free(cubin);
    return found;
}

static void the_value_is_in_each_forms_code(void **state) {
    (void)state;
    enum { VALUE = 0x5eed1234 };
    const cuk_kernel_id forms[] = {KERNEL_declared_first,
                                   KERNEL_explicit_instance,
                                   KERNEL_overloaded,
                                   KERNEL_with_pack,
                                   KERNEL_in_c,
                                   KERNEL_fixes_b,
                                   KERNEL_bounded,
                                   KERNEL_uses_the_system,
                                   NULL};
    struct rlimit before, after;
    getrlimit(RLIMIT_STACK, &before);
    for (size_t i = 0; forms[i]; i++)
        assert_true(holds(forms[i], VALUE, VALUE));
    assert_true(holds(KERNEL_instance, VALUE, VALUE + 1));
    assert_false(holds(KERNEL_in_c, 1, VALUE));
    getrlimit(RLIMIT_STACK, &after);
    assert_int_equal(after.rlim_cur, before.rlim_cur);
}

static void a_register_limit_makes_a_greedy_version_spill(void **state) {
    (void)state;
    void *cubins[2];
    size_t bytes[2] = {0, 0};
    for (unsigned limited = 0; limited < 2; limited++)
        link_version(KERNEL_greedy, (cuk__constants){.register_limit = 64 * limited, .values = {100}}, &cubins[limited],
                     &bytes[limited]);
    assert_true(bytes[1] > bytes[0]);
    free(cubins[0]);
    free(cubins[1]);
}

static void a_long_loop_is_unrolled_only_in_part(void **state) {
    (void)state;
    void *cubin = NULL;
    size_t bytes = 0;
    enum { ITERATIONS = 8192, INSTRUCTION_BYTES = 16 };
    link_version(KERNEL_unrolled, (cuk__constants){.values = {ITERATIONS}}, &cubin, &bytes);
    assert_true(bytes / INSTRUCTION_BYTES < ITERATIONS);
    free(cubin);
}

static void rows_have_their_parameters_and_the_builds_options(void **state) {
    (void)state;
    assert_null(row_of(KERNEL_fixes_nothing));
    assert_int_equal(row_of(KERNEL_every_type)->parameters, 0x1fe);
    assert_int_equal(row_of(KERNEL_fixes_b)->parameters, 4);
    unsigned found = 0;
    for (const char *const *option = row_of(KERNEL_arithmetic)->inputs->options; *option; option++)
        found += !strcmp(*option, "-fma=0") || !strcmp(*option, "-ftz=1") || !strcmp(*option, "-prec-div=1");
    assert_int_equal(found, 3);
}

static void assert_gets_version(cuk_kernel_id id, const char *name, int value, bool expected) {
    assert_string_equal(row_of(id)->obstacle, "");
    const int unsafe = row_of(id)->find_unsafe(&(uint64_t){(uint32_t)value});
    if (unsafe != (expected ? -1 : 1))
        fail_msg("%s with %d: the unsafe parameter is %d", name, value, unsafe);
}

static void only_undefined_values_fail_a_condition(void **state) {
    (void)state;
#define UNDEFINED(name, first, second)                      \
    assert_gets_version(KERNEL_##name, #name, first, true); \
    assert_gets_version(KERNEL_##name, #name, second, false);
#define DEFINED(name, first, second)                        \
    assert_gets_version(KERNEL_##name, #name, first, true); \
    assert_gets_version(KERNEL_##name, #name, second, true);
#include "undefined.def"
    assert_gets_version(KERNEL_rotate, "rotate", 32, false);
    assert_gets_version(KERNEL_low_bits, "low_bits", -1, false);
    assert_int_equal(row_of(KERNEL_every_type)->find_unsafe((uint64_t[CUK__MAX_PARAMETERS]){0}), -1);
}

static cuk_status link_any(uint64_t value) {
    const cuk__specialization *row = row_of(KERNEL_in_c);
    unsigned architecture = (unsigned)strtoul(row->inputs->architecture, NULL, 10);
    void *cubin = NULL;
    const char *entry = NULL;
    cuk_status status =
        cuk__cuda_link(row, &(cuk__constants){.values = {value}}, architecture, architecture, &cubin, &entry);
    free(cubin);
    return status;
}

/* It runs after the compilers' destructors. */
static void an_exit_handler_is_refused(void) {
    if (link_any(2) == CUK_OK || !strstr(cuk_last_error(), "exiting"))
        abort();
}

static useconds_t exit_delay;

static void *keep_linking(void *unused) {
    for (uint64_t value = 0; link_any(value) == CUK_OK; value++)
        continue;
    return unused;
}

static void *exit_soon(void *unused) {
    usleep(exit_delay);
    exit(unused != NULL);
}

/* Before this process loads the compilers, so that the children's exits meet their first use. The last child has used
   them, and exits on another thread than the main one. */
static bool exits_are_clean(void) {
    enum { CHILDREN = 8 };
    for (unsigned child = 1; child <= CHILDREN; child++) {
        int status = -1;
        pthread_t thread;
        exit_delay = child * 12000;
        if (fork() == 0) {
            alarm(60);
            if (child == CHILDREN)
                link_any(0);
            pthread_create(&thread, NULL, child == CHILDREN ? exit_soon : keep_linking, NULL);
            (child == CHILDREN ? keep_linking : exit_soon)(NULL);
            pthread_join(thread, NULL);
        }
        if (wait(&status) < 0 || status != 0)
            return printf("an exit after %u ms of compiling gave the status %#x\n", exit_delay / 1000, status), false;
    }
    return true;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_have_their_parameters_and_the_builds_options),
        cmocka_unit_test(only_undefined_values_fail_a_condition),
        cmocka_unit_test(the_value_is_in_each_forms_code),
        cmocka_unit_test(a_long_loop_is_unrolled_only_in_part),
        cmocka_unit_test(a_register_limit_makes_a_greedy_version_spill),
    };
    cuk__compilers compilers;
    set_environment("CUDA_CACHE_DISABLE", "1");
    if (!exits_are_clean())
        return EXIT_FAILURE;
    unsigned toolkit = row_of(KERNEL_in_c)->toolkit;
    int major = 0, minor = 0;
    if (cuk__load_compilers(row_of(KERNEL_in_c), &compilers) != CUK_OK ||
        compilers.nvrtc.Version(&major, &minor) != 0 || (unsigned)(1000 * major + 10 * minor) < toolkit) {
        printf("NVRTC and nvJitLink are missing, or older than nvcc. %s\n", cuk_last_error());
        return 77;
    }
    atexit(an_exit_handler_is_refused);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
