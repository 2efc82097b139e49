/* Stands in front of a GPU compiler, and tells the glue what tools/common/findings.h finds in the source.
   It also gives the glue the code that its CUK_SPECIALIZE rows need. */
#ifndef CUK_TOOLS_SOURCE_H
#define CUK_TOOLS_SOURCE_H

#include <stddef.h>

/* `words` are any other launchers, then `compiler` and its arguments. Returns their exit status. */
int compile_source(const char *compiler, char **words, size_t count);

#endif
