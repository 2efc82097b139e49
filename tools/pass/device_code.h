/* The functions that run as kernels' threads, and the small changes that they need on the CPU. */
#ifndef CUK_TOOLS_DEVICE_CODE_H
#define CUK_TOOLS_DEVICE_CODE_H

#include "edits.h"

/* A declaration of a function or a lambda that has __global__ or __device__. */
typedef struct device_function {
    const token *keyword, *parameters; /* the second is a parenthesis, with the function's name before it */
    const token *body;                 /* its opening brace, or null */
    const token *end;
} device_function;

/* Finds the first one from `f->end` on. Start with that at the first token. */
bool next_device_function(device_function *f);

/* To clang and cl, __restrict__ promises that no other thread touches the memory during the call, even at a barrier.
   g++ moves nothing across a barrier, and so keeps it. */
void erase_restrict(edits *e);

/* Sends calls of printf to cuk__printf. */
void redirect_printf(edits *e);

#endif
