/* Rewrites launches for device/cpu/include/cuk_cpu/launch.hpp. As with nvcc, a launch sets a configuration and calls
   the kernel, which host code finds to be a stub.

       scan<4><<<grid, block>>>(in, out)
   becomes
       (configure("scan<4>", grid, block), scan<4>(in, out), require_launched())
   and the kernel starts with
       if (!this_block) return stub<signature<int *, int *>, scan<N>>::launch(bounds, "scan", "int *in,int *out,", in,
   out); */
#ifndef CUK_TOOLS_LAUNCHES_H
#define CUK_TOOLS_LAUNCHES_H

#include "bounds.h"

void rewrite_launches(edits *e);

/* For a build that runs its host code on the CPU back end. */
void write_stubs(edits *e, const device_functions *functions, const kernel_bounds *bounds);

#endif
