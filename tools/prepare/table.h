/* Runs before any of a table's files is compiled. It checks the rows, and writes:
     cuk__rows_STEM.def     a source's rows
     cuk__members_STEM.def  the names of the members of the structs in them
     cuk__expanded.def      all rows, as the C compiler sees them
     cuk__facts.h           the list of kernels, and what to ask the C compiler about their types
     TARGET_view.h          what to ask each calling file

   Each line of the manifest is a key, a space and a value. `word` is a word of the preprocessor's command, whose output
   is `folder`/outline.i. `stem` is a source. The paths are `outline` (the preprocessor's input), `table`, `folder` and
   `view`. */
#ifndef CUK_TOOLS_TABLE_H
#define CUK_TOOLS_TABLE_H

#include <stdbool.h>

/* Prints why it failed, and returns false. */
bool prepare_table(const char *manifest);

#endif
