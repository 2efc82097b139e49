/* Lets C++ code ask for a kernel's __launch_bounds__: see device/cpu/include/cuk_cpu/bounds.hpp.

       template <int N> __global__ void __launch_bounds__(2 * N) scan(int *out)
   gets a twin, which the compiler resolves as it does the kernel, and whose type is the answer:
       template <int N> bound<first(2 * N)> cuk__bounds_scan(bounded, int *out);

   The same query says if a kernel is only declared here. It must then run in the source that defines it, which offers
   that as cuk__home_scan. */
#ifndef CUK_TOOLS_BOUNDS_H
#define CUK_TOOLS_BOUNDS_H

#include "../common/names.h"
#include "edits.h"
#include "syntax.h"

/* It starts zeroed. */
typedef struct kernel_bounds {
    struct kernel_declaration *all;
    size_t count;
    name_map by_name;
    const token *homes; /* they are declared after it; null in a build that needs none */
} kernel_bounds;

/* Call these with each declaration of a kernel, and each that starts with `using`, outside functions and classes. */
void declare_kernel(kernel_bounds *bounds, const token *first, const token *end);
void declare_using(kernel_bounds *bounds, const token *first, const token *end);

/* After the last declaration. Appends a lambda that calls the kernel's twin, or nullptr if there is nothing to tell. */
void write_bounds_query(const kernel_bounds *bounds, edits *e, text *to, const qualified_name *kernel,
                        const char *parameters, const char *arguments);

/* Declares the twins, and releases `bounds`. */
void finish_bounds(kernel_bounds *bounds, edits *e);

#endif
