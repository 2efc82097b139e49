/* What a kernel's PTX says about whether a second copy of it would do the same as the first. */
#ifndef CUK_TOOLS_PTX_H
#define CUK_TOOLS_PTX_H

#include "../common/text.h"

/* Appends the symbol of the kernel of the row `id` to `entry`, or to `obstacle` why it cannot be specialized. */
void inspect_kernel(const text *ptx, const char *id, text *entry, text *obstacle);

#endif
