/* The commands that read or compile a source again, made from the build's own so that they have the same options. */
#ifndef CUK_TOOLS_NVCC_H
#define CUK_TOOLS_NVCC_H

#include "gpu.h"

/* The build's command for one source, from the compiler on. With AMD's compiler only the first two functions work. */
typedef struct gpu_command {
    strings whole;
    strings common; /* the same, without the files and the architectures */
    strings input;  /* the source and its language */
    const char *glue, *object, *depfile;
    const char *architecture;    /* the one to read the source for, such as "90a" */
    bool is_nvcc, restricts_all; /* with nvcc's --restrict, every pointer parameter is __restrict__ */
} gpu_command;

gpu_command read_gpu_command(const compilation *build);

/* As the device's compiler sees the source, with these options too. If that fails, it returns false, and `result`
   holds what the compiler printed. */
bool preprocess_for_gpu(const gpu_command *c, const char *architecture, const char *options, text *result);

/* A word for each virtual architecture, such as "90a". */
strings list_architectures(const gpu_command *c);

/* Compiles `folder`/opened.cup to opened.ltoir and opened.ptx beside it. Returns the options that are applied only at
   the link, and that nvJitLink does not learn from its input. */
strings compile_to_ir(const gpu_command *c, const char *architecture, const char *folder);

/* nvcc takes a file that only a #line names for one that it has read. Then any new row would recompile every source. */
void drop_table_from_depfile(const gpu_command *c, const compilation *build, const token_list *tokens);

#endif
