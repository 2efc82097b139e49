/* The source pass: turns preprocessed CUDA into C++ for the CPU back end. Every token stays on its line. */
#ifndef CUK_TOOLS_PASS_H
#define CUK_TOOLS_PASS_H

#include "../common/tokens.h"

/* Appends to `output` and returns true, or returns false with an error in `messages`, which may also get warnings.
   `tokens` were read from `input`. */
bool run_pass(const text *input, const token_list *tokens, text *output, text *messages);

#endif
