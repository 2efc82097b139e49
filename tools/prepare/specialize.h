/* The build's part of CUK_SPECIALIZE: a source's LTO IR for each architecture, as a header for its glue. */
#ifndef CUK_TOOLS_SPECIALIZE_H
#define CUK_TOOLS_SPECIALIZE_H

#include "../common/tokens.h"
#include "nvcc.h"

/* Whether a source's preprocessed glue has a CUK_SPECIALIZE row that waits for the header. */
bool needs_link_inputs(const token_list *tokens);

/* Writes the header beside the object, and adds to `options` what makes the glue include it. Adds a warning for each
   kernel that will run as built. They are worth printing only if the source compiles. */
void write_link_inputs(const compilation *nvcc, command *options, text *warnings);

#endif
