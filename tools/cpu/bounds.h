/* Lets C++ code ask for a kernel's __launch_bounds__: see device/cpu/include/cuk_cpu/bounds.hpp.

       template <int N> __global__ void __launch_bounds__(2 * N) scan(int *out)
   gets an echo, which the compiler resolves as it does the kernel, and whose type is the answer:
       template <int N> bound<first(2 * N)> cuk__bounds_scan(bounded, int *out);
   A row may name its kernel by way of a pointer, so the kernel's body checks its block as well. */
#ifndef CUK_TOOLS_BOUNDS_H
#define CUK_TOOLS_BOUNDS_H

#include "device_code.h"

typedef struct kernel_bounds {
    declarations all; /* of kernels, and those that start with `using` and name one */
    name_map by_name;
} kernel_bounds;

kernel_bounds find_bounds(const declarations *all);

/* A lambda that calls the echo of the kernel `qualifier name instance`, or nullptr if it has no bounds. */
const char *write_bounds_query(const kernel_bounds *bounds, const char *qualifier, const token *name,
                               const char *instance);

/* Declares the echoes, and answers the glue's cuk__bounds_of(kernel). */
void finish_bounds(const kernel_bounds *bounds, edits *e);

#endif
