/* Rewrites a preprocessed source, so that a link can fix the parameters that its CUK_SPECIALIZE rows name. */
#ifndef CUK_TOOLS_OPENING_H
#define CUK_TOOLS_OPENING_H

#include "../common/tokens.h"

/* What a kernel calls for each fixed parameter, and how the name of a pointer to a row's kernel starts. */
#define ARGUMENT_FUNCTION "cuk__argument"
#define KERNEL_POINTER "cuk__points_to_"

typedef struct specialized_row {
    char *id;      /* KERNEL_median */
    char *place;   /* kernels.def:2 */
    text obstacle; /* why it cannot be specialized; empty if it can */
    text inputs;   /* an initialiser of cuk__link_input for each architecture so far */
} specialized_row;

typedef struct specialized_rows {
    specialized_row *rows;
    size_t count;
} specialized_rows;

/* Appends the rewritten `source` to `opened`, and adds to `list` the rows that it lacks. */
void open_parameters(const text *source, text *opened, specialized_rows *list);

void free_specialized_rows(specialized_rows *list);

#endif
