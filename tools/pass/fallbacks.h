/* A header that host compilers also read often has its own versions of CUDA's names:

       #ifndef __CUDACC__
       #define __shared__
       inline float fminf(float a, float b) { return a < b ? a : b; }
       #endif

   A GPU's compiler never sees such fallbacks, so the kernels' copy for the CPU must not see them either. */
#ifndef CUK_TOOLS_FALLBACKS_H
#define CUK_TOOLS_FALLBACKS_H

#include "../common/tokens.h"

typedef struct preprocessor {
    /* Appends what the compiler makes of `source`, or of the source's own file if that is null. Prints nothing. */
    bool (*run)(const void *context, const text *source, bool as_nvcc, text *output);
    const void *context;
    bool shows_macros; /* its output has the #define lines */
} preprocessor;

/* Replaces the preprocessed `input` and its `tokens` if they have any. Returns false with an error in `messages`.
   `if_kept` gets the warnings to give if the source is compiled with its fallbacks after all. */
bool remove_fallbacks(const preprocessor *p, text *input, token_list *tokens, text *messages, text *if_kept);

#endif
