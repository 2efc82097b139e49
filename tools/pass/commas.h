/* cudakernels-pass commas COMMAND... is a launcher for nvcc, which would split the definition A=1,2 at its comma. */
#ifndef CUK_TOOLS_COMMAS_H
#define CUK_TOOLS_COMMAS_H

#include <stddef.h>

/* Returns the command's exit status. */
int run_with_whole_definitions(char **words, size_t count);

#endif
