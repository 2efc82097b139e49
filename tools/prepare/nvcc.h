/* The commands that compile a source again, made from the build's own so that they have the same options. */
#ifndef CUK_TOOLS_NVCC_H
#define CUK_TOOLS_NVCC_H

#include "../common/process.h"

/* The build's command for one source. */
typedef struct compilation {
    command whole;  /* from the compiler on, without a launcher such as ccache */
    command common; /* the same, without the files and the architectures */
    command input;  /* the source and its language */
    const char *object;
} compilation;

/* Each appends what nvcc printed to `output`, and returns whether it succeeded. */

/* Adds a word for each virtual architecture, such as "90a". */
bool list_architectures(const compilation *c, command *architectures, text *output);

/* As the device's compiler sees the source, with CUK__SPECIALIZING defined. */
bool preprocess(const compilation *c, const char *architecture, const char *to, text *output);

/* Compiles `folder`/opened.cup to opened.ltoir and opened.ptx beside it. Adds to `link_options` the options that are
   applied only at the link, and that nvJitLink does not learn from its input. */
bool compile_to_ir(const compilation *c, const char *architecture, const char *folder, command *link_options,
                   text *output);

#endif
