/* Where the values in a kernel's PTX come from, and which of them a CUK_SPECIALIZE row can turn into constants. */
#ifndef CUK_TOOLS_FLOW_H
#define CUK_TOOLS_FLOW_H

#include "specialize.h"

typedef struct dependence {
    uint64_t parameters; /* a bit for each fixed parameter that it follows from */
    bool may_fold;       /* the compiler may be able to work it out */
} dependence;

/* A register, a number, a function's parameter or result, or all memory that the compiler can see through. */
typedef struct value {
    const token *name;
    LIST(const struct instruction *) writers;
    const struct value *branches; /* of its function, which choose among its writers */
    dependence on;
    bool is_visited;
    strings forms; /* for specialize_conditions.c */
} value;

typedef struct instruction {
    const char *name, *type; /* "mul.lo" and "s32" */
    const char *formula;     /* of its result, with A, B and C for the sources; null if it has none */
    LIST(value *) results, sources;
    dependence on;
} instruction;

typedef LIST(instruction *) instructions;

/* `fixed` has a bit for each parameter that the row names. */
instructions read_flow(const ptx_symbols *functions, uint64_t fixed);

#endif
