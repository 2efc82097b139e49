#include "compile.h"

#include "../common/files.h"
#include "../common/process.h"
#include "advice.h"
#include "descriptors.h"
#include "fallbacks.h"
#include "pass.h"
#include "quiet.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct job {
    bool is_clang, is_microsoft; /* clang-cl is both */
    const char *system_flag;
    const char *source, *object;
    const char *dependencies; /* a file for us to write, or null */
    command preprocess, compile, toolkits, folders;
    command dependency_options;
    text preprocessed; /* its path */
} job;

/* Whether the word is the option, or starts with it. Microsoft's compilers take / and - alike. */
static bool is_option(const job *j, const char *word, const char *option) {
    return (*word == '-' || (*word == '/' && j->is_microsoft)) && !strncmp(word + 1, option, strlen(option));
}

static bool is_exactly(const job *j, const char *word, const char *option) {
    return is_option(j, word, option) && !word[1 + strlen(option)];
}

/* A toolkit's folder must come after our headers, which stand in for some of its own. A project's must come first. */
static bool defer_toolkit(job *j, const char *folder, size_t length) {
    text path = {0};
    text_printf(&path, "%.*s/crt/host_defines.h", (int)length, folder);
    FILE *file = fopen(path.bytes, "rb");
    free(path.bytes);
    if (!file)
        return false;
    fclose(file);
    add_word(&j->toolkits, "%s%.*s", j->system_flag, (int)length, folder);
    return true;
}

static void defer_toolkits_in_cpath(job *j) {
    for (const char *folder = getenv("CPATH"); folder && *folder;) {
        const size_t length = strcspn(folder, strchr(folder, ';') ? ";" : ":");
        defer_toolkit(j, folder, length);
        folder += length + (folder[length] != '\0');
    }
}

/* How many words an option for the preprocessor alone takes up; 0 if this is none. */
static size_t preprocessor_words(const job *j, const char *word) {
    static const char *const gnu[] = {"I", "D", "U", "isystem", "include", "imacros", "iquote", "MF", "MT", "MQ"};
    static const char *const microsoft[] = {"I", "D", "U", "FI", "imsvc", "external:I"};
    for (size_t i = 0; i < (j->is_microsoft ? COUNT_OF(microsoft) : COUNT_OF(gnu)); i++)
        if (is_option(j, word, j->is_microsoft ? microsoft[i] : gnu[i]))
            return 1 + is_exactly(j, word, j->is_microsoft ? microsoft[i] : gnu[i]);
    return j->is_microsoft ? is_option(j, word, "showIncludes") || is_option(j, word, "clang:-M")
                           : is_exactly(j, word, "MD") || is_exactly(j, word, "MMD") || is_exactly(j, word, "MP");
}

static void sort_words(job *j, char **words, size_t count) {
    for (size_t i = 0, taken; i < count; i += taken) {
        const char *word = words[i];
        const size_t for_preprocessor = i && !is_exactly(j, words[i - 1], "Xclang") ? preprocessor_words(j, word) : 0;
        taken = for_preprocessor == 2 || (!j->is_microsoft && is_exactly(j, word, "o")) ? 2 : 1;
        taken = i + taken > count ? 1 : taken;
        const char *value = taken == 2 ? words[i + 1] : strlen(word) > 2 ? word + 2 : "";
        if (!strncmp(word, "--dependencies=", strlen("--dependencies="))) {
            j->dependencies = strchr(word, '=') + 1;
        } else if (for_preprocessor) {
            if (is_option(j, word, "M") || is_option(j, word, "showIncludes") || is_option(j, word, "clang:-M"))
                add_words(&j->dependency_options, words + i, taken);
            else if (!is_option(j, word, "I") || !defer_toolkit(j, value, strlen(value)))
                add_words(&j->preprocess, words + i, taken);
            if (is_option(j, word, "I"))
                add_word(&j->folders, "%s", value);
        } else if (j->is_microsoft ? is_option(j, word, "Fo") : taken == 2) {
            j->object = value + j->is_microsoft;
            add_words(&j->compile, words + i, taken);
        } else if (strcmp(word, "--") != 0) {
            if (!is_exactly(j, word, "c"))
                add_words(&j->preprocess, words + i, 1);
            add_words(&j->compile, words + i, 1);
        }
    }
}

/* A source may blank a CUDA keyword for host compilers, which redefines our macro: that is no cause for a warning. */
static void write_preprocess_command(const job *j, const command *options, const char *source, const char *output,
                                     command *c) {
    add_words(c, j->preprocess.words, j->preprocess.count);
    add_words(c, options->words, options->count);
    add_words(c, j->toolkits.words, j->toolkits.count);
    add_word(c, "-DCUK__SOURCE_PASS");
    add_word(c, j->is_clang ? "-Wno-macro-redefined" : j->is_microsoft ? "-wd4005" : "-w");
    if (j->is_clang)
        add_word(c, "-Qunused-arguments");
    if (j->is_microsoft) {
        add_word(c, "-P");
        add_word(c, "-Fi%s", output);
    } else {
        add_word(c, "-E");
        add_word(c, "-o");
        add_word(c, "%s", output);
    }
    if (j->is_clang || !j->is_microsoft)
        add_word(c, j->is_microsoft ? "-clang:-dD" : "-dD");
    if (j->is_clang && j->is_microsoft)
        add_word(c, "--");
    add_word(c, "%s", source);
}

/* These warnings would be new, since a compiler keeps quiet about macros, and reads "fall through" in a comment. */
static void finish_compile_command(job *j) {
    static char *const for_clang[] = {
        "-Qunused-arguments", "-Wno-unknown-warning-option", "-Wno-gnu-line-marker", "-Wno-parentheses-equality",
        "-Wno-self-assign",   "-Wno-tautological-compare",   "-Wno-unused-value",    "-Wno-constant-logical-operand"};
    if (j->is_clang)
        add_words(&j->compile, for_clang, COUNT_OF(for_clang));
    else if (!j->is_microsoft)
        add_word(&j->compile, "-Wno-implicit-fallthrough");
    if (j->is_clang && j->is_microsoft)
        add_word(&j->compile, "--");
    add_word(&j->compile, "%s", j->preprocessed.bytes);
}

/* The generated file is STEM.cpu.cpp. */
static void advise(const job *j, const char *output, const token_list *tokens, text *printed) {
    const char *feature = gpu_feature_in(output, tokens), *stem = file_name(j->source);
    if (feature)
        text_printf(printed,
                    "The source %.*s uses %s, which the CPU back end does not have. List it under GPU_SOURCES.\n",
                    (int)strcspn(stem, "."), stem, feature);
}

/* cl.exe first prints its source's name. Ninja would hide that only once, before the list of headers. */
static size_t echo_length(const char *output, const char *source) {
    const char *name = file_name(source);
    const size_t length = strcspn(output, "\r\n");
    return length == strlen(name) && !strncmp(output, name, length) ? length + strspn(output + length, "\r\n") : 0;
}

/* Appends what the compiler prints. `tokens` are its input's, or null. */
static int run_compiler(const job *j, const command *c, const token_list *tokens, text *printed) {
    text output = {0};
    const int status = run_command(c, &output);
    text_add(printed, output.bytes + (j->is_microsoft ? echo_length(output.bytes, c->words[c->count - 1]) : 0));
    if (status)
        advise(j, output.bytes, tokens, printed);
    free(output.bytes);
    return status;
}

/* For remove_fallbacks. */
static bool preprocess_again(const void *context, const text *source, bool as_nvcc, text *output) {
    const job *j = context;
    text from = {0}, to = {0}, printed = {0};
    command options = {0}, c = {0};
    text_printf(&from, "%s.flat.cpp", j->object);
    text_printf(&to, "%s.again.ii", j->object);
    add_word(&options, "-w");
    if (as_nvcc)
        add_word(&options, "-DCUK__AS_NVCC");
    write_preprocess_command(j, &options, source ? from.bytes : j->source, to.bytes, &c);
    const bool done =
        (!source || write_file(from.bytes, source)) && run_command(&c, &printed) == 0 && read_file(to.bytes, output);
    remove(from.bytes);
    remove(to.bytes);
    free_command(&options);
    free_command(&c);
    free(from.bytes);
    free(to.bytes);
    free(printed.bytes);
    return done;
}

static int rewrite_and_compile(job *j, const text *input, const token_list *tokens, text *printed) {
    text output = {0};
    int status = EXIT_FAILURE;
    if (run_pass(input, tokens, &output, printed)) {
        mark_system_headers(&output, &j->folders);
        if (write_file(j->preprocessed.bytes, &output))
            status = run_compiler(j, &j->compile, tokens, printed);
    }
    free(output.bytes);
    return status;
}

/* Code that nvcc never sees may need its fallbacks, such as a `max` macro for pointers. If it does, this replaces the
   errors in `printed`, which start at `errors`. What comes before them may be the list of headers for Ninja. */
static int compile_with_fallbacks(job *j, const text *original, const text *warnings, text *printed, size_t errors) {
    text second = {0};
    text_add(&second, warnings->bytes);
    token_list tokens = read_tokens(original->bytes, original->length, j->source);
    const int status = rewrite_and_compile(j, original, &tokens, &second);
    if (!status) {
        printed->length = errors;
        text_add(printed, second.bytes);
    }
    free_tokens(&tokens);
    free(second.bytes);
    return status;
}

static int compile_preprocessed(job *j, text *printed) {
    text input = {0}, original = {0}, if_kept = {0};
    int status = EXIT_FAILURE;
    if (read_file(j->preprocessed.bytes, &input)) {
        text_append(&original, input.bytes, input.length);
        token_list tokens = read_tokens(input.bytes, input.length, j->source);
        const preprocessor again = {preprocess_again, j, j->is_clang || !j->is_microsoft};
        if (remove_fallbacks(&again, &input, &tokens, printed, &if_kept) &&
            (!j->dependencies || write_depfile(j->dependencies, j->object, &tokens))) {
            if (!j->is_clang && !j->is_microsoft)
                choose_tls_descriptors(&j->compile, &tokens);
            const size_t errors = printed->length;
            status = rewrite_and_compile(j, &input, &tokens, printed);
            if (status && if_kept.length)
                status = compile_with_fallbacks(j, &original, &if_kept, printed, errors);
        }
        free_tokens(&tokens);
    }
    free(input.bytes);
    free(original.bytes);
    free(if_kept.bytes);
    return status;
}

static bool expand_words(char **words, size_t count, command *expanded) {
    bool done = true;
    for (size_t i = 0; i < count && done; i++) {
        if (strncmp(words[i], "--words=", strlen("--words=")) != 0) {
            add_words(expanded, words + i, 1);
            continue;
        }
        text lines = {0};
        done = read_file(strchr(words[i], '=') + 1, &lines);
        for (char *line = done ? strtok(lines.bytes, "\r\n") : NULL; line; line = strtok(NULL, "\r\n"))
            if (strlen(line) > strlen("word "))
                add_option(expanded, line + strlen("word "));
        free(lines.bytes);
    }
    return done;
}

int compile(const char *compiler, const char *system_flag, char **words, size_t count) {
    job j = {.is_clang = !strncmp(compiler, "clang", strlen("clang")),
             .is_microsoft = !strcmp(compiler, "cl") || !strcmp(compiler, "clang-cl"),
             .system_flag = system_flag,
             .source = words[count - 1]};
    command given = {0};
    if (!expand_words(words, count - 1, &given))
        return EXIT_FAILURE;
    sort_words(&j, given.words, given.count);
    defer_toolkits_in_cpath(&j);
    int status = EXIT_FAILURE;
    if (j.object) {
        /* cl.exe does not know the extension .ii. */
        text_printf(&j.preprocessed, "%s.%s", j.object, j.is_microsoft ? "ii.cpp" : "ii");
        command first = {0};
        write_preprocess_command(&j, &j.dependency_options, j.source, j.preprocessed.bytes, &first);
        finish_compile_command(&j);
        text printed = {0};
        status = run_compiler(&j, &first, NULL, &printed);
        free_command(&first);
        status = status ? status : compile_preprocessed(&j, &printed);
        fwrite(printed.bytes, 1, printed.length, j.is_microsoft ? stdout : stderr);
        free(printed.bytes);
        if (!status)
            remove(j.preprocessed.bytes);
    } else {
        fputs("cudakernels: the compiler's command names no object file\n", stderr);
    }
    free_command(&given);
    free_command(&j.preprocess);
    free_command(&j.compile);
    free_command(&j.toolkits);
    free_command(&j.folders);
    free_command(&j.dependency_options);
    free(j.preprocessed.bytes);
    return status;
}
