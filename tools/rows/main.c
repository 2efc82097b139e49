/* cudakernels-rows: prints a table with a row for each kernel of some sources. */
#include "preprocess.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: cudakernels-rows [-Ifolder] [-Dname=value] [-Uname] a.cu b.cu ... > kernels.def\n"
    "\n"
    "Prints a row for each kernel that the sources, or their headers, define. Give it the -I and -D options that you\n"
    "give nvcc. A template gets a commented row to fill in. A comment at the top lists the types that need HEADERS.\n"
    "\n"
    "It needs no CUDA toolkit. It runs the preprocessor of $CXX, which must be g++ or clang++, and leaves out any "
    "header\n"
    "that it cannot find.\n";

/* Returns false for an argument that it does not take. */
static bool sort_arguments(int argc, char **argv, command *options, command *sources) {
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (*word != '-') {
            add_word(sources, "%s", word);
        } else if (!word[1] || !strchr("IDU", word[1])) {
            fprintf(stderr, "cudakernels-rows takes -I, -D and -U, but not %s\n", word);
            return false;
        } else if (word[2] || i + 1 < argc) {
            add_word(options, "%s%s", word, word[2] ? "" : argv[++i]);
        } else {
            fprintf(stderr, "cudakernels-rows: %s has no value\n", word);
            return false;
        }
    }
    return sources->count > 0;
}

static bool print_table(const command *options, const command *sources) {
    table rows = {0};
    preprocessor cpp;
    bool done = start_preprocessor(&cpp, options);
    for (size_t i = 0; i < sources->count && done; i++) {
        text preprocessed = {0};
        done =
            preprocess(&cpp, sources->words[i], &preprocessed) && add_source(&rows, sources->words[i], &preprocessed);
        free(preprocessed.bytes);
    }
    stop_preprocessor(&cpp);
    text output = {0};
    finish_table(&rows, done ? &output : NULL);
    if (done && (fputs(output.bytes, stdout) < 0 || fflush(stdout))) {
        perror("cudakernels-rows: cannot write the table");
        done = false;
    }
    free(output.bytes);
    return done;
}

int main(int argc, char **argv) {
    enum { MISUSED = 2 };
    for (int i = 1; i < argc; i++)
        if (!strcmp(argv[i], "--help") || !strcmp(argv[i], "-h"))
            return fputs(usage, stdout) < 0;
    command options = {0}, sources = {0};
    int status = MISUSED;
    if (sort_arguments(argc, argv, &options, &sources))
        status = print_table(&options, &sources) ? EXIT_SUCCESS : EXIT_FAILURE;
    else
        fputs(usage, stderr);
    free_command(&options);
    free_command(&sources);
    return status;
}
