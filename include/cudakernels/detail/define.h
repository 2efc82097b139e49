/* The body of a table's one C file: each row's constant data, the C compiler's view of their types, and the list.
   The build tool reads the rows from it, checks them, and writes cuk__table.h. */
#include <cudakernels/detail/macros.h>
#include <cudakernels/detail/rows.h>

/* The compiler reads the table only for the types that it defines. */
#define CUK__KERNEL(...)
#define CUK__VARIABLE(...)
#include <cudakernels/detail/cuda_names.h>

#define CUK_C_TYPES
#ifdef CUK__READ_BY_TOOL
#include <cudakernels/detail/mark_rows.h>
#else
#include <cudakernels/detail/pass.h>

#include <cudakernels/detail/cuda_names.h>

static cuk__view cuk__the_views;

#define CUK__ROW(type, id_kind, id, name, stem, text, c_text, count, gpu, cpu)                            \
    extern const cuk__code CUK__PRIVATE(gpu_##id), CUK__PRIVATE(cpu_##id);                                \
    static void *cuk__state_##id;                                                                         \
    static const cuk__row cuk__row_##id = {                                                               \
        CUK__TAG(id_kind), name, stem, text, c_text, count, &cuk__the_views, gpu, cpu, &cuk__state_##id}; \
    CUK__VISIBILITY const struct type CUK__OWN(id)[1] = {{&cuk__row_##id}};

/* Where an id's own symbol is not its name. */
#define CUK__ALIAS(type, id) \
    extern CUK__VISIBILITY const struct type CUK__PUBLIC(id)[1] __attribute__((alias(CUK__TEXT(CUK__OWN(id)))));

/* A GPU_SOURCES kernel in a build with no GPU compiler. Its launch is refused before any argument is read. */
#define CUK__REFUSING_LAUNCHER(id, launcher, list)                                         \
    static cuk_status cuk__refuse_##id(cuk_config config) {                                \
        return cuk_launch(CUK__OWN(id), config, NULL);                                     \
    }                                                                                      \
    CUK__VISIBILITY cuk_status(*const CUK__QUALIFIED(launcher)) CUK__LAUNCHER_LIST(list) = \
        (cuk_status(*) CUK__LAUNCHER_LIST(list))cuk__refuse_##id;

#include "cuk__table.h"

static const cuk__view_item cuk__items[] = {CUK__VIEW_ITEMS{0}};
static cuk__view cuk__the_views = {NULL, NULL, cuk__items, NULL};

static const cuk_kernel_id cuk__kernels[] = {CUK__KERNEL_IDS NULL};
static const cuk__table cuk__the_table = {
    CUK__TAG(CUK__TABLE_ID), CUK__TABLE_NAME, cuk__kernels, sizeof cuk__kernels / sizeof(cuk_kernel_id) - 1,
    &cuk__the_views,         cuk__keep_view};
CUK__VISIBILITY const struct cuk_table CUK__TABLE[1] = {{&cuk__the_table}};
#endif
