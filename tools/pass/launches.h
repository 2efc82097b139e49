/* Rewrites launches as calls of device/cpu/include/cuk_cpu/launch.hpp.

       scan<4><<<grid, block>>>(in, out)
   becomes
       launch("scan<4>", nullptr, [=](auto &...a) { scan<4>(a...); }, grid, block)(in, out)
   where nullptr is a query of bounds.h if the kernel has __launch_bounds__. */
#ifndef CUK_TOOLS_LAUNCHES_H
#define CUK_TOOLS_LAUNCHES_H

#include "bounds.h"

/* `open` starts a launch, and `previous` the one before, or is the edge before the first token. */
void rewrite_launch(edits *e, const kernel_bounds *bounds, const token *open, const token *previous);

#endif
