/* The body of a table's header: KERNEL_x and launch_x, or VARIABLE_x, for each row. */
#include <cudakernels/detail/macros.h>

#define CUK__LINKAGE CUK__EXTERN CUK__IF_SHARED(CUK__IMPORT)
#if CUK__IS_QUALIFIED && defined(__GNUC__)
#define CUK__BOUND(name) __asm__(CUK__TEXT(CUK__QUALIFIED(name)))
#else
#define CUK__BOUND(name)
#endif

CUK__LINKAGE const struct cuk_table CUK__TABLE[1];

/* Whoever includes a static table's header links the whole table. Otherwise another table's KERNEL_x, or a function
   called launch_x, could stand in for this table's without a word from the linker. */
#if !CUK__IS_SHARED && defined(_MSC_VER)
#pragma comment(linker, "/include:" CUK__TEXT(CUK__TABLE))
#elif !CUK__IS_SHARED
static const void *const CUK__PRIVATE(anchor) __attribute__((used)) = CUK__TABLE;
#endif

#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list)         \
    CUK__LINKAGE const struct cuk_kernel CUK__PUBLIC(id)[1] CUK__BOUND(id); \
    CUK__LINKAGE cuk_status(*const CUK__PUBLIC(launcher)) CUK__LAUNCHER_LIST(list) CUK__BOUND(launcher);
#define CUK__VARIABLE(source, stem, name, id, variable, ...) \
    CUK__LINKAGE const struct cuk_variable CUK__PUBLIC(id)[1] CUK__BOUND(id);

#include <cudakernels/detail/cuda_names.h>

#include <cudakernels/detail/pass.h>

#include <cudakernels/detail/cuda_names.h>

#undef CUK__BOUND
#undef CUK__LINKAGE
#undef CUK__TABLE
#undef CUK__ROWS
#undef CUK__PUBLIC
#undef CUK__QUALIFIED
#undef CUK__PRIVATE
#undef CUK__IS_SHARED
#undef CUK__IS_QUALIFIED
