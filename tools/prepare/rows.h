/* A table's rows, as the C preprocessor gives them through detail/outline.h. */
#ifndef CUK_TOOLS_ROWS_H
#define CUK_TOOLS_ROWS_H

#include "../common/declarations.h"
#include "../common/names.h"

typedef enum row_kind { ROW_KERNEL, ROW_VARIABLE, ROW_SPECIALIZE } row_kind;

typedef struct row {
    const token *macro; /* CUK_KERNEL or another, at the row's place. Its arguments follow */
    token stem, name;   /* without their quotes */
    row_kind kind;
    parameter_list types; /* a kernel's parameters, or a variable's one type */
} row;

typedef struct row_list {
    row *items;
    size_t count;
} row_list;

/* Returns false, with the reason in `messages`, at the first row that is malformed, repeated, or not in `stems`. */
bool read_rows(const token_list *tokens, const name_map *stems, row_list *rows, text *messages);
void free_rows(row_list *rows);

/* Whether the word is CUK_KERNEL or another of the macros that make a row. */
bool is_row_macro(const token *word);

/* Appends "KERNEL_x" or "VARIABLE_x". */
void spell_id(text *to, const row *r);

#endif
