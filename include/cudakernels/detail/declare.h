/* The body of a table's header: KERNEL_x and launch_x, or VARIABLE_x, for each row. */
#include <cudakernels/detail/macros.h>

CUK__EXTERN CUK__LINKAGE const struct cuk_table CUK__TABLE[1];

/* Whoever includes the header links the whole table. Otherwise another table's KERNEL_x, or a function called launch_x,
   could stand in for this table's without a word from the linker. */
#ifdef _MSC_VER
#pragma comment(linker, "/include:" CUK__TEXT(CUK__TABLE))
#else
static const void *const CUK__PRIVATE(anchor) __attribute__((used)) = CUK__TABLE;
#endif

#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list)      \
    CUK__EXTERN CUK__LINKAGE const struct cuk_kernel CUK__PUBLIC(id)[1]; \
    CUK__EXTERN CUK__LINKAGE cuk_status(*const CUK__PUBLIC(launcher)) CUK__LAUNCHER_LIST(list);
#define CUK__VARIABLE(source, stem, name, id, variable, ...) \
    CUK__EXTERN CUK__LINKAGE const struct cuk_variable CUK__PUBLIC(id)[1];

#include <cudakernels/detail/cuda_names.h>

#include <cudakernels/detail/pass.h>

#include <cudakernels/detail/cuda_names.h>

#undef CUK__TABLE
#undef CUK__ROWS
#undef CUK__PUBLIC
#undef CUK__PRIVATE
#undef CUK__LINKAGE
