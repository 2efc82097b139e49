/* A source's CUK_SPECIALIZE rows, read from its preprocessed text, and the text that lets a link fix their parameters.
 */
#ifndef CUK_SPECIALIZE_ROWS_H
#define CUK_SPECIALIZE_ROWS_H

#include "../common/tokens.h"

/* The function that a kernel asks for each fixed parameter, and the start of a variable that points to a row's kernel.
 */
#define ARGUMENT_FUNCTION "cuk__argument"
#define KERNEL_POINTER "cuk__points_to_"

typedef struct row {
    char *id;      /* KERNEL_median */
    char *place;   /* kernels.def:2 */
    text obstacle; /* why it cannot be specialized; empty if it can */
    text inputs;   /* an initialiser of cuk__link_input for each architecture so far */
} row;

typedef struct row_list {
    row *rows;
    size_t count;
} row_list;

/* Appends the rewritten `source` to `opened`, and adds to `list` the rows that it lacks. */
void open_parameters(const text *source, text *opened, row_list *list);

void free_rows(row_list *list);

#endif
