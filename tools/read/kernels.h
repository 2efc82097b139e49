/* Matches a source's rows to the definitions of their kernels. */
#ifndef CUK_TOOLS_KERNELS_H
#define CUK_TOOLS_KERNELS_H

#include "rows.h"

/* Sets the `definitions` of each kernel's row, from among `all`. Fails at a row that has its kernel's parameter names
   in another order. */
void match_kernels(const rows *own, const declarations *all);

#endif
