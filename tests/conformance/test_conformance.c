/* Holds a back end to the answers that a GPU gave, or records them. See docs/cpu-math.md. */
#include "start.h"

#include <conformance.h>
#include <string.h>

#include "answers.h"

struct subject {
    const char *name;
    cuk_kernel_id kernel;
    unsigned columns;
};

#define SUBJECT(name, columns) \
    { #name, KERNEL_##name, columns }
static struct subject subjects[] = {
    SUBJECT(integers, USUAL_COLUMNS),
    SUBJECT(simd, USUAL_COLUMNS),
    SUBJECT(conversions, USUAL_COLUMNS),
    SUBJECT(exact_float, USUAL_COLUMNS),
    SUBJECT(exact_double, USUAL_COLUMNS),
    SUBJECT(math_float, USUAL_COLUMNS),
    SUBJECT(math_double, USUAL_COLUMNS),
    SUBJECT(fast_math, USUAL_COLUMNS),
    SUBJECT(complex_numbers, USUAL_COLUMNS),
    SUBJECT(halves, USUAL_COLUMNS),
    SUBJECT(bfloat16s, USUAL_COLUMNS),
    SUBJECT(every_half, 65536),
    SUBJECT(every_bfloat16, 65536),
    SUBJECT(atomics, USUAL_COLUMNS),
    SUBJECT(cached, 64),
    SUBJECT(vectors, 1),
    SUBJECT(constants, 1),
    SUBJECT(overloads, 64),
    SUBJECT(warps, USUAL_COLUMNS),
};
enum { SUBJECT_COUNT = sizeof subjects / sizeof *subjects, BLOCK = 64 };

static const char *folder;

static void launch(cuk_kernel_id kernel, struct sheet sheet, unsigned columns) {
    const unsigned threads = columns < BLOCK ? columns : BLOCK;
    void *args[] = {&sheet};
    assert_ok(invoke_kernel(kernel, CUK_DIM(columns / threads), CUK_DIM(threads), 0, NULL, args));
}

/* The caller frees the cells. */
static struct sheet evaluate(const struct subject *subject) {
    static struct layout layout;
    struct sheet device = {.columns = subject->columns};
    assert_ok(cuk_malloc((void **)&device.layout, sizeof layout));
    launch(subject->kernel, device, subject->columns < BLOCK ? subject->columns : BLOCK);
    assert_ok(cuk_memcpy(&layout, device.layout, sizeof layout));
    assert_in_range(layout.row_count, 1, MOST_ROWS);

    const size_t bytes = sizeof(uint64_t) * layout.row_count * subject->columns;
    const struct sheet host = {&layout, malloc(bytes), subject->columns};
    assert_ok(cuk_malloc((void **)&device.cells, bytes));
    launch(subject->kernel, device, subject->columns);
    assert_ok(cuk_memcpy(host.cells, device.cells, bytes));
    assert_ok(cuk_free(device.cells));
    assert_ok(cuk_free(device.layout));
    return host;
}

static FILE *open_answers(const struct subject *subject, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.txt", folder, subject->name);
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

static char *read_answers(const struct subject *subject) {
    FILE *file = open_answers(subject, "rb");
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t bytes = (size_t)ftell(file);
    rewind(file);
    char *text = calloc(bytes + 1, 1);
    assert_non_null(text);
    assert_int_equal(fread(text, 1, bytes, file), bytes);
    fclose(file);
    return text;
}

static void agrees_with_the_gpu(void **state) {
    const struct sheet sheet = evaluate(*state);
    char *answers = read_answers(*state);
    const int disagreements = count_disagreements(&sheet, answers);
    free(answers);
    free(sheet.cells);
    assert_int_equal(disagreements, 0);
}

static int record(const char *device, bool every_column) {
    for (size_t i = 0; i < SUBJECT_COUNT; i++) {
        const struct sheet sheet = evaluate(&subjects[i]);
        FILE *file = open_answers(&subjects[i], "wb");
        fprintf(file, "# Recorded by `test_conformance record` on: %s, %s\n", device, on_cpu() ? "CPU" : TOOLKIT);
        write_answers(file, &sheet, every_column);
        free(sheet.cells);
        if (fclose(file) != 0) {
            perror(subjects[i].name);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    const char *mode = argc == 3 ? argv[1] : "";
    const bool every_column = strcmp(mode, "record-all") == 0, records = every_column || strcmp(mode, "record") == 0;
    if (!records && strcmp(mode, "check") != 0) {
        fprintf(stderr, "usage: test_conformance check|record|record-all FOLDER\n");
        return EXIT_FAILURE;
    }
    folder = argv[2];
    const cuk_device_info device = start_or_skip();
    if (records)
        return record(device.name, every_column);

    struct CMUnitTest tests[SUBJECT_COUNT];
    for (size_t i = 0; i < SUBJECT_COUNT; i++)
        tests[i] = (struct CMUnitTest){
            .name = subjects[i].name, .test_func = agrees_with_the_gpu, .initial_state = &subjects[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
