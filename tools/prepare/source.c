#include "source.h"

#include "../common/files.h"
#include "../common/findings.h"
#include "specialize.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_DEPENDENT_ARCHITECTURE = 90 };

typedef struct job {
    compilation build;
    bool is_nvcc, is_relocatable, is_specialized;
    text architecture; /* "compute_90a" */
    unsigned long version;
} job;

static bool is_among(const char *word, size_t length, const char *spellings) {
    return token_in(&(token){.start = word, .length = length}, spellings);
}

/* nvcc preprocesses for one architecture. The oldest that has dependent launches is the likeliest to lack the wait. */
static void note_architectures(job *j, const char *value) {
    for (const char *at = value; (at = strchr(at, '_')) != NULL; at++) {
        const unsigned long version = strtoul(at + 1, NULL, 10);
        const bool is_better = j->version < FIRST_DEPENDENT_ARCHITECTURE
                                   ? version > j->version
                                   : version >= FIRST_DEPENDENT_ARCHITECTURE && version < j->version;
        if (is_better) {
            j->version = version;
            j->architecture.length = 0;
            text_printf(&j->architecture, "compute_%.*s", (int)strspn(at + 1, "0123456789af"), at + 1);
        }
    }
}

/* Leaves out the options that name outputs and architectures. CMake puts the source after -c or -dc. */
static void sort_words(job *j, char **words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *word = words[i], *next = i + 1 < count ? words[i + 1] : "";
        const size_t length = strcspn(word, "=");
        if (is_among(word, strlen(word), "-Xcompiler -Xptxas -Xclang --compiler-options") && *next) {
            add_words(&j->build.common, words + i++, 2);
        } else if (!strcmp(word, "-x") && *next) {
            add_words(&j->build.input, words + i++, 2);
        } else if (is_among(word, length, "-gencode --generate-code -arch --gpu-architecture -code --gpu-code")) {
            note_architectures(j, word[length] ? word + length : next);
            i += !word[length];
        } else if (is_among(word, strlen(word), "-o -MF -MT")) {
            j->build.object = word[1] == 'o' ? next : j->build.object;
            i++;
        } else {
            j->is_relocatable |= is_among(word, strlen(word), "-dc -rdc=true --relocatable-device-code=true");
            if (!strcmp(word, "-dc"))
                add_word(&j->build.common, "-rdc=true");
            if (is_among(word, strlen(word), "-c -dc") && *next && *next != '-')
                add_words(&j->build.input, words + ++i, 1);
            else if (!is_among(word, strlen(word), "-c -dc -MD -MMD -dlto --keep -keep --save-temps -save-temps"))
                add_words(&j->build.common, words + i, 1);
        }
    }
}

static void add_definitions(text *to, job *j, const text *preprocessed) {
    token_list tokens = read_tokens(preprocessed->bytes, preprocessed->length, j->build.object);
    text messages = {0};
    const examination extent = !j->is_nvcc ? EXAMINE_NAMES : j->is_relocatable ? EXAMINE_RELOCATABLE : EXAMINE_WHOLE;
    const finding_list found = examine_kernels(&tokens, extent, &messages);
    for (size_t i = 0; i < found.count; i++) {
        const token *marker = found.items[i].marker;
        text_printf(to, "-D%.*s=%u\n", (int)marker->length - 2, marker->start + 1, found.items[i].traits);
    }
    j->is_specialized = needs_link_inputs(&tokens);
    fputs(messages.length ? messages.bytes : "", stderr);
    free(messages.bytes);
    free(found.items);
    free_tokens(&tokens);
}

/* If the preprocessor fails, so will the compiler, which then says why. */
static void examine(job *j, text *definitions) {
    text path = {0}, preprocessed = {0}, ignored = {0};
    text_printf(&path, "%s.ii", j->build.object);
    command preprocess = {0};
    add_words(&preprocess, j->build.common.words, j->build.common.count);
    add_words(&preprocess, j->build.input.words, j->build.input.count);
    if (j->is_nvcc)
        add_word(&preprocess, "-arch=%s", j->version ? j->architecture.bytes : "compute_90");
    else
        add_word(&preprocess, "--cuda-host-only");
    add_word(&preprocess, "-E");
    add_word(&preprocess, "-o");
    add_word(&preprocess, "%s", path.bytes);
    if (run_command(&preprocess, &ignored) == 0 && read_file(path.bytes, &preprocessed))
        add_definitions(definitions, j, &preprocessed);
    remove(path.bytes);
    free_command(&preprocess);
    free(path.bytes);
    free(preprocessed.bytes);
    free(ignored.bytes);
}

/* The definitions go in a file, since a source may have more rows than a command line has room for. */
static int compile_with(const job *j, const text *definitions, char **words, size_t count, size_t compiler) {
    command c = {0};
    text path = {0}, warnings = {0};
    /* ccache sees only what the device's compiler does, and would miss a change in the embedded code. */
    const size_t skipped = j->is_specialized ? compiler : 0;
    add_words(&c, words + skipped, compiler + 1 - skipped);
    if (j->is_specialized)
        write_link_inputs(&j->build, &c, &warnings);
    if (definitions->length) {
        text_printf(&path, "%s.found", j->build.object);
        if (j->is_nvcc)
            add_word(&c, "--options-file");
        add_word(&c, "%s%s", j->is_nvcc ? "" : "@", path.bytes);
    }
    add_words(&c, words + compiler + 1, count - compiler - 1);
    const int status = !path.length || write_file(path.bytes, definitions) ? run_command(&c, NULL) : EXIT_FAILURE;
    fputs(status == 0 && warnings.length ? warnings.bytes : "", stderr);
    free_command(&c);
    free(warnings.bytes);
    free(path.bytes);
    return status;
}

int compile_source(const char *compiler, char **words, size_t count) {
    job j = {0};
    size_t at = 0;
    while (at + 1 < count && strcmp(file_name(words[at]), file_name(compiler)) != 0)
        at++;
    for (size_t i = at; i < count; i++)
        j.is_nvcc |= !strcmp(words[i], "-forward-unknown-to-host-compiler");
    add_words(&j.build.whole, words + at, count - at);
    sort_words(&j, words + at, count - at);
    text definitions = {0};
    if (j.build.object)
        examine(&j, &definitions);
    const int status = compile_with(&j, &definitions, words, count, at);
    free(definitions.bytes);
    free(j.architecture.bytes);
    free_command(&j.build.whole);
    free_command(&j.build.common);
    free_command(&j.build.input);
    return status;
}
