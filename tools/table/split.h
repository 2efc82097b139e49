/* A copy of the table for each source, without the other sources' rows, so that adding a row recompiles one source.
   It keeps the table's directives and spelling, since a source's own macros apply to its rows. */
#ifndef CUK_TOOLS_SPLIT_H
#define CUK_TOOLS_SPLIT_H

#include "originals.h"

/* Returns the text for each of `stems`, with the files of rows that the table includes. Each piece comes after a #line,
   so that a compiler's errors point into the table. A table that only a preprocessor can follow, such as one with
   `#include MACRO`, is included whole. */
strings split_table(const originals *files, const rows *all, const char *path, const strings *stems);

#endif
