/* The functions that run as kernels' threads, and the small changes that they need on the CPU. */
#ifndef CUK_TOOLS_DEVICE_CODE_H
#define CUK_TOOLS_DEVICE_CODE_H

#include "../read/declarations.h"
#include "../read/edits.h"
#include "pass.h"

/* Comes before the braces of a body that only host code runs, within a function for both sides. */
#define HOST_SIDE "cuk__host_side"

/* A function or a lambda that has __global__ or __device__, from that keyword on. */
typedef struct device_function {
    declaration declared;
    const declaration *within; /* the declaration outside all classes and functions that holds it */
} device_function;

typedef LIST(device_function) device_functions;

device_functions find_device_functions(const declarations *all);

#define EACH_DEVICE_TOKEN(t, function)                                                  \
    for (const token *t = (function)->declared.body; t && t < (function)->declared.end; \
         t = token_is(t, HOST_SIDE) ? token_after(t + 1) : t + 1)

/* The text that runs before its body. */
text *prologue_of(edits *e, const declaration *kernel);

/* Gives the parameter a name if it has none. */
const char *name_parameter(edits *e, const declarator *p);

/* For a kernel's body to pass its parameters on. Each argument follows a comma. */
typedef struct forwarded {
    const char *types, *arguments;
} forwarded;

forwarded forward_parameters(edits *e, const declaration *kernel);

/* Erases __restrict__, redirects printf, makes inline PTX a fault, and gives shifts the GPU's meaning. */
void rewrite_device_code(edits *e, const declarations *all, const device_functions *functions,
                         const pass_options *options);

/* The last of those. See cuk_cpu/arithmetic.hpp. */
void rewrite_shifts(edits *e, const declarations *all, const device_functions *functions);

#endif
