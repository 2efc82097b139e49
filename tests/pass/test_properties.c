/* The tool's readers on random and damaged input. TEST_SEED, TEST_INPUTS and TEST_FILTER choose another run.
   usage: test_properties FOLDER_OF_SEEDS OBJECT... */
#include "fixtures.h"

#undef COUNT_OF
#undef fail
#include "fuzz_target.h"

#include <cpu/pass.h>
#include <read/declarations.h>

#include <stdio.h>
#include <stdlib.h>

static uint64_t seed, inputs;
static const char *seed_folder;
static strings object_paths;

#define ANY_OF(choices) (choices)[random_below(&seed, COUNT_OF(choices))]

// clang-format off
static const char *const pieces[] = {
    "<<<", ">>>", "<<", "<", ">", "(", ")", "(", ")", "{", "}", "[", "]", ",", ";", ";", "::", ":", "*", "&", "=", ".",
    "...", "0", "k", "k", "tile", "tile", "int", "void", "template", "extern", "\"C\"", "static", "struct", "union",
    "using", "namespace", "case", "decltype", "alignas", "operator", "volatile", "if", "for", "threadIdx.x", "printf",
    "__pragma", "__pragma(pack(pop))",
    "__shared__", "__shared__ int tile[4];", "__global__", "__device__", "__launch_bounds__", "__launch_bounds__(8)",
    "__restrict__", "__noinline__", "__attribute__", "cuk__bounds_of", "cuk__is_relocatable", "cudaLaunchKernel",
    "k<<<1,1>>>", "__global__ void k(int)", "\"", "'", "R\"x(", ")x\"", "/*", "*/", "//", "\\", "\r\n", "\n", "1'0",
    "\n# 3 \"a\\\\b\\001\" 3\n", "\n#define k tile\n", "\n#define __clang__ 1\n", "\n#pragma unroll k\n", "\xEF\xBB\xBF"};

/* Each @ becomes a random gap. */
static const char *const statements[] = {
    "a::k@<@b<c>@>@<<<@f<d<e<1>>>(2)@,@8 >> 1@>>>@(@x@,@0@,@{@1@,@{@y++@}@}@)@;",
    "if (x)@(*table[i])@<< <@1@,@1@>> >@(@)@;",
    "static@__shared__@alignas(16)@p<a,b>@one[2]@,@*two@;@two@=@one@;",
    "{@extern@__shared__@volatile@T@s[]@;@[=]@{@s[0]++@;@}@(@)@;@}",
    "x@=@\"k<<<1>>>() __shared__\"@;",
    "x@=@R\"y(\n__global__ )\" <<<\n)y\"@;",
};
// clang-format on

static const char *const gaps[] = {" ", "\n", "\r\n", " /* <<<\n__shared__ */ ", " // >>>\n", "\n# 70 \"other.h\"\n"};

static void any_text_gives_output_or_an_error(void **state) {
    (void)state;
    uint64_t passed = 0;
    for (uint64_t i = 0; i < inputs; i++) {
        text input = {0}, output = {0};
        for (unsigned count = 1 + random_below(&seed, 40); count; count--) {
            const char byte = (char)random_below(&seed, 256);
            text_add(&input, ANY_OF(pieces));
            text_append(&input, random_below(&seed, 30) ? " " : &byte, 1);
        }
        passed += !try_reader(READS_IN_PASS, input.bytes, input.length, &output);
        try_reader(i % 2 ? READS_FOR_CPU : READS_FOR_GPU, input.bytes, input.length, &output);
        release_arena();
    }
    assert_in_range(passed, inputs / 10, inputs - inputs / 10);
}

static void add_statement(text *to, const char *statement) {
    for (; *statement; statement++)
        if (*statement == '@')
            text_add(to, ANY_OF(gaps));
        else
            text_append(to, statement, 1);
    text_add(to, " landmark; ");
}

/* The strings that were in the input, and the word that follows each statement. */
static const token *next_landmark(const token *t) {
    while (t->kind && !token_is(t, "landmark") && !token_begins(t, "R\"y") && !token_begins(t, "\"k<<<"))
        t++;
    return t;
}

static void cuda_goes_and_the_rest_keeps_its_line(void **state) {
    (void)state;
    for (uint64_t i = 0; i < inputs / 10; i++) {
        text input = {0}, output = {0};
        text_add(&input, "__global__ void __launch_bounds__(64,\n2) kernel(int) {");
        for (unsigned count = 1 + random_below(&seed, 6); count; count--)
            add_statement(&input, ANY_OF(statements));
        text_add(&input, "}");
        assert_null(try_reader(READS_IN_PASS, input.bytes, input.length, &output));

        token_list before = read_tokens(input.bytes, input.length, "a"),
                   after = read_tokens(output.bytes, output.length, "a");
        for (const token *t = after.first; t->kind; t++) {
            assert_false(token_in(t, "<<< __shared__ __global__ __launch_bounds__"));
            assert_true(t->partner || !token_in(t, "( ) [ ] { }"));
        }
        const token *was = next_landmark(before.first), *is = next_landmark(after.first);
        for (; was->kind || is->kind; was = next_landmark(was + 1), is = next_landmark(is + 1)) {
            assert_true(tokens_equal(was, is));
            assert_string_equal(was->file, is->file);
            assert_int_equal(was->line, is->line);
        }
        release_arena();
    }
}

/* In cl.exe's output, each of Microsoft's C headers starts and ends so. */
static void a_pragma_operator_is_no_part_of_the_next_declaration(void **state) {
    (void)state;
    static const char input[] =
        "__pragma(pack(push, 8)) extern \"C\" { float fminf(float, float); } __pragma(pack(pop))\n"
        "namespace n { __pragma (message(\")\"))\n"
        "template <int N> __global__ void __launch_bounds__(N) k() {} }";
    token_list tokens = read_tokens(input, strlen(input), "a");
    const declarations found = list_declarations(read_declarations(&tokens));
    assert_int_equal(found.count, 2);
    assert_true(token_is(found.items[0]->name, "fminf"));
    assert_true(token_is(found.items[1]->outer->name, "n"));

    text output = {0};
    assert_null(try_reader(READS_IN_PASS, input, strlen(input), &output));
    assert_non_null(strstr(output.bytes, "__pragma(pack(pop))"));
    assert_non_null(strstr(output.bytes, "{ template <int N> [[maybe_unused]] ::cuk__cpu::bound<"));
}

/* A pass that went back over what it has read would take minutes on each of these, and run into the test's timeout. */
static void deep_and_long_inputs_stay_linear(void **state) {
    (void)state;
    static const char *const shapes[][4] = {
        {"", "(", "k<<<1,1>>>()", ")"},
        {"", "k<<<1,1>>>({", "", "})"},
        {"k<<<1,1>>>(", "{a(),", ")", "}"},
        {"", "k<<<", "", ">>>()"},
        {"k", "<a", "", ">"},
        {"k<<<1,1>>>(", "a<b,", ")", ""},
        {"template<", "a < b,", "> void k();", ""},
        {"", "k<<<1,1>>>()", "", ""},
        {"", "namespace a{", "__shared__ int s;", "}"},
        {"", "{__shared__ int s;s;a:", "", "}"},
        {"__global__ void k(){", "__shared__ int s;s<s;case 1:", "}", ""},
        {"__shared__ int s", ",*s", ";", ""},
        {"", "__shared__ alignas(({", "", "}))int s;"},
        {"", "__global__ void __launch_bounds__(1) k(int);", "", ""},
        {"", "__launch_bounds__(", "", ")"},
        {"template<class T>__shared__ T s;void f(){", "s<s::", "}", ""},
        {"__device__ void f(){volatile __shared__ int s[9];", "if(threadIdx.x<32){s[threadIdx.x]+=s[threadIdx.x+1];",
         "}", "}"},
        {"", "cudaLaunchKernel((void*)", "k", ")"},
        {"", "__device__ void f(int*__restrict__ p){printf(", "", ");}"},
    };
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        text input = {0}, output = {0};
        for (int part = 0; part < 4; part++)
            for (unsigned count = part % 2 ? 30000 : 1; count; count--)
                text_add(&input, shapes[shape][part]);
        for (int kind = READS_IN_PASS; kind <= READS_FOR_GPU; kind++)
            try_reader((reader_kind)kind, input.bytes, input.length, &output);
        release_arena();
    }
}

static void nesting_has_a_limit_that_the_error_gives(void **state) {
    (void)state;
    static const unsigned depths[] = {1000, 1001, 100000};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        text input = {0}, output = {0};
        text_add(&input, "\nint deep = ");
        for (unsigned at = 0; at < 2 * depths[i]; at++)
            text_add(&input, at < depths[i] ? "(" : at == depths[i] ? "0)" : ")");
        for (int kind = READS_IN_PASS; kind <= READS_PTX; kind++) {
            const char *failure = try_reader((reader_kind)kind, input.bytes, input.length, &output);
            assert_true(i ? failure && strstr(failure, "nested more than 1000 deep") : !failure);
        }
        release_arena();
    }
}

/* Cuts a few pieces out, or puts others in, from the same text. Returns how many of the results gave output. */
static uint64_t try_damaged_text(reader_kind kind, const char *name, const char *expected) {
    uint64_t passed = 0;
    for (uint64_t i = 0; i < inputs / 10; i++) {
        text input = read_file(format("%s/%s", seed_folder, name)), output = {0};
        for (unsigned changes = i ? 1 + random_below(&seed, 3) : 0; changes; changes--) {
            const unsigned length = (unsigned)input.length - 30, at = random_below(&seed, length);
            text changed = {0};
            text_append(&changed, input.bytes, at);
            text_append(&changed, input.bytes + random_below(&seed, length), random_below(&seed, 30));
            text_add(&changed, input.bytes + at + random_below(&seed, 30));
            input = changed;
        }
        passed += !try_reader(kind, input.bytes, input.length, &output);
        assert_true(i || strstr(string_of(&output), expected));
        release_arena();
    }
    return passed;
}

static void a_damaged_source_or_ptx_gives_output_or_an_error(void **state) {
    (void)state;
    assert_true(try_damaged_text(READS_FOR_CPU, "source.ii", "tile") > inputs / 100);
    assert_true(try_damaged_text(READS_FOR_GPU, "source.ii", "cuk__pick(0") > inputs / 100);
    assert_true(try_damaged_text(READS_PTX, "kernel.ptx", "< 32") > inputs / 100);
}

static void a_damaged_object_is_read_within_its_bounds(void **state) {
    (void)state;
    EACH (const char *, path, object_paths) {
        unsigned refused = 0;
        for (uint64_t i = 0; i < inputs / 20; i++) {
            text file = read_file(*path);
            file.length -= i % 4 == 1 ? random_below(&seed, 500) : 0;
            for (int changes = i ? 8 : 0; changes; changes--)
                file.bytes[random_below(&seed, (unsigned)file.length)] = (char)random_below(&seed, 256);
            refused += try_reader(READS_OBJECT, file.bytes, file.length, &(text){0}) != NULL;
            assert_true(i || !refused);
            release_arena();
        }
        assert_in_range(refused, 1, inputs / 20 - 1);
    }
}

int main(int argc, char **argv) {
    if (argc < 3)
        return EXIT_FAILURE;
    seed_folder = argv[1];
    object_paths = (strings){(const char **)argv + 2, (size_t)argc - 2};
    seed = count_from_environment("TEST_SEED", 1);
    inputs = count_from_environment("TEST_INPUTS", 10000);
    cmocka_set_test_filter(getenv("TEST_FILTER"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_gives_output_or_an_error),
        cmocka_unit_test(cuda_goes_and_the_rest_keeps_its_line),
        cmocka_unit_test(a_pragma_operator_is_no_part_of_the_next_declaration),
        cmocka_unit_test(deep_and_long_inputs_stay_linear),
        cmocka_unit_test(nesting_has_a_limit_that_the_error_gives),
        cmocka_unit_test(a_damaged_source_or_ptx_gives_output_or_an_error),
        cmocka_unit_test(a_damaged_object_is_read_within_its_bounds),
    };
    return cmocka_run_group_tests_name("properties of the pass", tests, NULL, NULL);
}
