/* Says when GPU_SOURCES is the cure for a source that did not compile for the CPU. */
#ifndef CUK_TOOLS_ADVICE_H
#define CUK_TOOLS_ADVICE_H

#include "../common/tokens.h"

/* Returns the feature that only a GPU has, if the compiler's first error is about one; else null. `tokens` are the
   source's, or null if it could not be preprocessed. */
const char *gpu_feature_in(const char *compilers_output, const token_list *tokens);

#endif
