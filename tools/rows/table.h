/* The text of a table, made source by source. */
#ifndef CUK_TOOLS_ROWS_TABLE_H
#define CUK_TOOLS_ROWS_TABLE_H

#include "../common/names.h"

/* Starts zeroed. */
typedef struct table {
    text rows, own_types;
    name_map stems, names, kernels, types;
} table;

/* Prints why it failed, and returns false. */
bool add_source(table *all, const char *path, const text *preprocessed);

/* Releases the table, after appending its text to `output` unless that is null. */
void finish_table(table *all, text *output);

#endif
