#include "fuzz_target.h"

#include <cpu/cpu.h>
#include <cpu/host_side.h>
#include <cpu/prune.h>
#include <gpu/specialize.h>

#include <stdio.h>
#include <stdlib.h>

/* A short declaration or pragma can grow by much, but a longer input by no more for each byte. */
enum { MOST_GROWTH = 512 };

typedef struct trial {
    text input, output;
} trial;

static void require(bool holds, const char *promise, const text *input) {
    if (holds)
        return;
    fprintf(stderr, "broken: %s. The input starts:\n%.2000s\n", promise, input->bytes);
    abort();
}

static token_list tokens_of(const text *input) {
    const token_list tokens = read_tokens(string_of(input), input->length, "input.cu");
    for (const token *t = tokens.first; t->kind; t++) {
        require(t->length && t->start >= t[-1].start + t[-1].length, "tokens do not overlap", input);
        require(!t->partner || t->partner->partner == t, "brackets come in pairs", input);
    }
    return tokens;
}

static void pass(void *context) {
    trial *run = context;
    const token_list tokens = tokens_of(&run->input);
    run->output =
        run_pass(&tokens, &(pass_options){.is_clang = true, .has_lockstep = true, .our_folder = "ours/"}).output;
}

/* The input's length chooses the options. Its two halves stand for the device's and the host's view. */
static void build_for_cpu(void *context) {
    trial *run = context;
    const size_t length = run->input.length;
    const pass_options options = {length & 1, length & 2, length & 4, length & 8, true, length & 16, "ours/"};
    token_list tokens = tokens_of(&run->input);
    if (!options.is_beside_gpu) {
        const token_list host = tokens_of(&(text){run->input.bytes + length / 2, length - length / 2});
        const text merged = merge_host_side(&tokens, &host, &options);
        tokens = tokens_of(&merged);
    }
    const rows own = read_rows(&tokens, "k");
    const text pruned = prune(&tokens, &own, &options);
    tokens = tokens_of(&pruned);
    run->output = run_pass(&tokens, &options).output;
}

static void build_for_gpu(void *context) {
    trial *run = context;
    const token_list tokens = tokens_of(&run->input);
    const declarations all = list_declarations(read_declarations(&tokens));
    const rows own = read_rows(&tokens, "k");
    match_kernels(&own, &all);
    define_traits(&all, &own, run->input.length & 1, false);
    run->output = open_parameters(&tokens, &own);
}

static void follow_ptx(void *context) {
    trial *run = context;
    const token_list tokens = tokens_of(&run->input);
    const inspection found = inspect_kernel(&tokens, &(token){.start = "k", .length = 1});
    text all = {0};
    const int unclear = add_conditions(&all, &found.reached, 6);
    require(unclear == -1 || unclear == 1 || unclear == 2, "only a fixed parameter is blamed", &run->input);
    run->output = all;
}

/* The object stands for both sides' two sources, or for the CPU's alone. */
static void edit_objects(void *context) {
    trial *run = context;
    const size_t length = run->input.length;
    const char *prefix = length & 4 ? "p_" : "";
    side sides[] = {{"gpu", "t", prefix, length & 1, .suffix = ".gpu_t"},
                    {"cpu", "t", prefix, length & 1, .suffix = ".cpu_t"}};
    for (size_t i = length & 2 ? 2 : 0; i < 4; i++) {
        text copy = {0};
        text_append(&copy, run->input.bytes, length);
        (void)APPEND(sides[i / 2].units, (unit){"k", read_object("k.o", copy), format(".%zu", i), false});
    }
    index_definitions(&sides[0]);
    index_definitions(&sides[1]);
    mark_cpu_objects(&sides[0], &sides[1]);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        choose_renames(&sides[i]);
        EACH_UNIT (u, &sides[i])
            edit_object(&u->object);
    }
}

const char *try_reader(reader_kind kind, const void *bytes, size_t length, text *output) {
    static void (*const readers[])(void *) = {pass, build_for_cpu, build_for_gpu, follow_ptx, edit_objects};
    trial run = {{0}, {0}};
    text_append(&run.input, bytes, length);
    const char *failure = attempt(readers[kind], &run);
    require(!failure || strstr(failure, ": error: "), "a failure has a message", &run.input);
    require(run.output.length <= MOST_GROWTH * (length + 1), "the output is in proportion", &run.input);
    *output = run.output;
    return failure;
}

/* PTX starts with its version, and an object has a zero among its first bytes. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const bool is_object = length > 20 && memchr(bytes, 0, 20), is_ptx = length && *bytes == '.';
    const reader_kind last = is_object ? READS_OBJECT : is_ptx ? READS_PTX : READS_FOR_GPU;
    for (int kind = is_object || is_ptx ? (int)last : READS_IN_PASS; kind <= (int)last; kind++)
        try_reader((reader_kind)kind, bytes, length, &(text){0});
    release_arena();
    return 0;
}
