/* Edits for CUDA's runtime API, which device/cpu/include/cuk_cpu/host_api.hpp declares ahead of every source. */
#ifndef CUK_TOOLS_HOST_CALLS_H
#define CUK_TOOLS_HOST_CALLS_H

#include "bounds.h"

/* Tells the calls that take a kernel's address what an address loses: the kernel's type, name and bounds.
       cudaLaunchKernel((void *)scan<4>, ...)
   becomes
       cudaLaunchKernel(by_address("scan<4>", [] {}, scan<4>), ...)
   where the lambda gives each call a type of its own, and is a query of bounds.h if the kernel has __launch_bounds__.
   And takes the API's declarations out of a source that uses none, which then compiles as fast as without them. */
void rewrite_host_calls(edits *e, const kernel_bounds *bounds);

#endif
