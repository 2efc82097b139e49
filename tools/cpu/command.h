/* The C++ compiler's commands for one source, made from the build's own. Each fails with what the compiler prints. */
#ifndef CUK_TOOLS_COMMAND_H
#define CUK_TOOLS_COMMAND_H

#include "../base/manifest.h"
#include "../read/tokens.h"

typedef struct cpu_command {
    const compilation *build;
    bool is_clang, is_microsoft; /* clang-cl is both */
    const char *object;
    const char *depfile; /* for us to write, or null */
    strings options;     /* for both the preprocessor and the compiler, from the compiler's name on */
    strings macros_and_folders, toolkits, dependency_options;
    text printed; /* by the commands that have succeeded */
} cpu_command;

cpu_command read_cpu_command(const compilation *build);

/* The first call also lists the headers for the build system. */
token_list preprocess_for_cpu(cpu_command *c, const strings *options);

/* `source` is what the pass has written. If it does not compile, it stays in a file beside the object. */
void compile_preprocessed(cpu_command *c, const strings *options, const text *source, const char *object);

/* Compiles the glue with no pass. */
void compile_glue(cpu_command *c, const char *definition);

/* Makes one object of two. */
void link_objects(cpu_command *c, const char *first, const char *second);

#endif
