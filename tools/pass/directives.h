/* Takes #define and #undef out of the preprocessor's output, so that nothing is expanded twice. */
#ifndef CUK_TOOLS_DIRECTIVES_H
#define CUK_TOOLS_DIRECTIVES_H

#include "edits.h"

void rewrite_directives(edits *e);

#endif
