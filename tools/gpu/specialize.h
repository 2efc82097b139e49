/* The build's part of CUK_SPECIALIZE: a source's LTO IR for each architecture, as a header for its glue. */
#ifndef CUK_TOOLS_SPECIALIZE_H
#define CUK_TOOLS_SPECIALIZE_H

#include "nvcc.h"

/* Returns false if no row asks for it. Else writes the header beside the object, and adds to `options` what makes the
   glue include it. Adds a warning for each kernel that will run as built, to print if the source compiles. */
bool prepare_specializing(const gpu_command *nvcc, const rows *own, strings *options, text *warnings);

/* What a kernel calls for each fixed parameter, and how glue/expand.hpp names a pointer to a row's kernel. */
#define ARGUMENT_FUNCTION "cuk__argument"
#define KERNEL_POINTER "cuk__points_to_KERNEL_"

/* Rewrites a preprocessed source, so that a link can fix the parameters that its CUK_SPECIALIZE rows name. */
text open_parameters(const token_list *tokens, const rows *own);

typedef struct ptx_symbol {
    const token *name;
    const token *first, *end; /* its body or initialiser; null if it is only declared */
    bool is_function, has_linkage, reached;
} ptx_symbol;

typedef LIST(ptx_symbol *) ptx_symbols;

typedef struct inspection {
    ptx_symbols reached;  /* the kernel, and all that it uses */
    const char *entry;    /* the kernel's symbol */
    const char *obstacle; /* why a second copy of the kernel would not do the same as the first; or null */
} inspection;

/* `ptx` was compiled from what open_parameters wrote. `name` is the row's. */
inspection inspect_kernel(const token_list *ptx, const token *name);

/* Adds what the fixed values must meet, for the shifts and divisions in `functions` to be defined. Returns the position
   of a parameter for which that cannot be said, or else -1. */
int add_conditions(text *to, const ptx_symbols *functions, uint64_t fixed);

#endif
