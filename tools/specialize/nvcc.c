#include "nvcc.h"

#include <stdlib.h>
#include <string.h>

static bool is_nvcc(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return !strncmp(name, "nvcc", strlen("nvcc"));
}

/* How many words to leave out: 2 of `-arch sm_90`, 1 of `-arch=sm_90`, and 0 of an option that stays. */
static size_t words_to_drop(const char *word) {
    static const char *const with_value[] = {"-gencode", "--generate-code",
                                             "-arch",    "--gpu-architecture",
                                             "-code",    "--gpu-code",
                                             "-MT",      "-MF",
                                             "-o",       "-x",
                                             "-c",       "-dc"};
    for (size_t i = 0; i < COUNT_OF(with_value); i++) {
        size_t length = strlen(with_value[i]);
        if (!strncmp(word, with_value[i], length) && (!word[length] || word[length] == '='))
            return word[length] ? 1 : 2;
    }
    return !strcmp(word, "-MD") || !strcmp(word, "-dlto");
}

bool read_compilation(char *const *words, size_t count, compilation *c) {
    *c = (compilation){0};
    for (; count && !is_nvcc(*words); words++)
        count--;
    add_words(&c->whole, words, count);
    for (size_t i = 0; i < count;) {
        const char *word = words[i], *next = i + 1 < count ? words[i + 1] : NULL;
        /* CMake puts the source after -c or -dc. */
        if (!strcmp(word, "-c") || !strcmp(word, "-dc"))
            c->source = next;
        if (!strcmp(word, "-dc"))
            add_word(&c->common, "-rdc=true");
        if (!strcmp(word, "-o"))
            c->object = next;
        size_t dropped = words_to_drop(word);
        size_t kept = dropped ? 0 : next && !strncmp(word, "-X", 2) && !strchr(word, '=') ? 2 : 1;
        add_words(&c->common, words + i, kept);
        i += dropped + kept;
    }
    return c->source && c->object;
}

void free_compilation(compilation *c) {
    free_command(&c->whole);
    free_command(&c->common);
}

static command copy_of(const command *original) {
    command copy = {0};
    add_words(&copy, original->words, original->count);
    return copy;
}

static bool run_and_free(command *c, text *output) {
    int status = run_command(c, output);
    free_command(c);
    return status == 0;
}

/* nvcc itself says what `all-major` and `native` stand for. */
bool list_architectures(const compilation *c, command *architectures, text *output) {
    static const char option[] = " -arch compute_";
    command dry_run = copy_of(&c->whole);
    add_word(&dry_run, "--dryrun");
    if (!run_and_free(&dry_run, output))
        return false;
    for (const char *at = output->bytes; (at = strstr(at, option)) != NULL;) {
        at += strlen(option);
        add_word(architectures, "%.*s", (int)strcspn(at, " "), at);
    }
    return architectures->count > 0;
}

bool preprocess(const compilation *c, const char *architecture, const char *to, text *output) {
    command nvcc = copy_of(&c->common);
    add_word(&nvcc, "-arch=compute_%s", architecture);
    add_words(&nvcc, (char *[]){"-DCUK__SPECIALIZING", "-w", "-x", "cu", "-E"}, 5);
    add_word(&nvcc, "%s", c->source);
    add_word(&nvcc, "-o");
    add_word(&nvcc, "%s", to);
    return run_and_free(&nvcc, output);
}

/* The words between the quotes that follow `option`, in the last command of `log` that has it. */
static command quoted_words(const char *log, const char *option) {
    const char *at = "";
    for (const char *found = log; (found = strstr(found, option)) != NULL;)
        at = found += strlen(option);
    command words = {0};
    for (size_t length = 0; at += strspn(at, " "), (length = strcspn(at, " \"")) != 0; at += length)
        add_word(&words, "%.*s", (int)length, at);
    return words;
}

/* nvcc records both of its back ends' options in a fatbin, whichever way they were spelled, and whatever implied them.
 */
static void read_link_options(const char *log, command *options) {
    static const char *const renamed[][2] = {{"-ftz=", "-ftz="},
                                             {"-prec_div=", "-prec-div="},
                                             {"-prec_sqrt=", "-prec-sqrt="},
                                             {"-fmad=", "-fma="},
                                             {"-generate-line-info", "-lineinfo"}};
    command optimizer = quoted_words(log, " --cicc-cmdline=\""), assembler = quoted_words(log, " --cmdline=\"");
    for (size_t i = 0; i < optimizer.count; i++)
        for (size_t k = 0; k < COUNT_OF(renamed); k++)
            if (!strncmp(optimizer.words[i], renamed[k][0], strlen(renamed[k][0])))
                add_word(options, "%s%s", renamed[k][1], optimizer.words[i] + strlen(renamed[k][0]));
    for (size_t i = 0; i < assembler.count; i++) {
        const char *word = assembler.words[i];
        if (!strncmp(word, "-maxrregcount=", strlen("-maxrregcount=")))
            add_word(options, "%s", word);
        else if (strcmp(word, "--compile-only") != 0 && strcmp(word, "--generate-line-info") != 0)
            add_word(options, "-Xptxas=%s", word);
    }
    free_command(&optimizer);
    free_command(&assembler);
}

bool compile_to_ir(const compilation *c, const char *architecture, const char *folder, command *link_options,
                   text *output) {
    command nvcc = copy_of(&c->common);
    add_word(&nvcc, "-gencode=arch=compute_%s,code=[lto_%s,compute_%s]", architecture, architecture, architecture);
    add_words(&nvcc, (char *[]){"-rdc=true", "-fatbin", "-w", "--verbose", "--keep", "--keep-dir"}, 6);
    add_word(&nvcc, "%s", folder);
    add_word(&nvcc, "%s/opened.cup", folder);
    add_word(&nvcc, "-o");
    add_word(&nvcc, "%s/opened.fatbin", folder);
    if (!run_and_free(&nvcc, output))
        return false;
    read_link_options(output->bytes, link_options);
    return true;
}
