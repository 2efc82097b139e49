#include "nvcc.h"

#include <stdlib.h>
#include <string.h>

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
    add_words(&nvcc, c->input.words, c->input.count);
    add_words(&nvcc, (char *[]){"-DCUK__SPECIALIZING", "-w", "-E", "-o"}, 4);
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
