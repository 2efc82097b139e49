/* Leaves out of a preprocessed source what the CPU's copy does not need. It goes by names, so it errs towards keeping.

   Beside a GPU that is all that the rows do not reach: host code, kernels with no row, and most of the headers. So they
   cannot stop the build, and take no time. In a build for the CPU alone it is the unused part of our own headers.
   The marked rows go too, since they are no C++. */
#ifndef CUK_TOOLS_PRUNE_H
#define CUK_TOOLS_PRUNE_H

#include "../read/rows.h"
#include "pass.h"

/* Starts the name of a function that faults. One is added for each function that is left with no definition, and
   cpu_objects.c sends the calls there if no other source has one. */
#define UNDEFINED_MARK "cuk__undefined_"

text prune(const token_list *tokens, const rows *own, const pass_options *options);

#endif
