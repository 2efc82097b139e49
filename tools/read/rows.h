/* A table's rows, as a preprocessor gives them through detail/mark_rows.h. */
#ifndef CUK_TOOLS_ROWS_H
#define CUK_TOOLS_ROWS_H

#include "declarations.h"

enum { MAX_PARAMETERS = 64 };

typedef enum row_kind { ROW_KERNEL, ROW_VARIABLE, ROW_SPECIALIZE } row_kind;

typedef struct row {
    const token *macro, *end; /* CUK_KERNEL or another, at the row's place; what follows the row's semicolon */
    token stem, name;         /* without their quotes */
    const char *id;           /* "KERNEL_x", "VARIABLE_x" or "SPECIALIZE_x" */
    row_kind kind;
    const token *target;      /* the ( around the kernel or the variable, as the source names it */
    const token *list;        /* the ( around a kernel's parameters, or around the names to specialize */
    declarators types;        /* a kernel's parameters, or a variable's one type */
    uint64_t fixed;           /* of a kernel: a bit for each parameter that a CUK_SPECIALIZE row names */
    const struct row *kernel; /* of a CUK_SPECIALIZE row; null if its source has none of that name */
    declarations definitions; /* that a kernel's row may mean. Only the compiler can choose among equal fits */
} row;

typedef LIST(row) rows;

/* Those of one source, or all if `stem` is null. Fails at a row that is malformed. */
rows read_rows(const token_list *tokens, const char *stem);

/* The position of the kernel's parameter of that name, or else the number of its parameters. */
size_t find_parameter(const row *kernel, const token *name);

/* Whether the word is CUK_KERNEL or another of the macros that make a row. */
bool is_row_macro(const token *word);

/* The last word of what it names: `sum`, of (stats::sum<float>). */
const token *target_name(const row *r);

#endif
