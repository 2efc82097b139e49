/* The body of a table's one C file: each row's constant data, with the C compiler's view of its types, and the list. */
#include <cudakernels/detail/c_layout.h>
#include <cudakernels/detail/rows.h>

/* Under -std=c99 glibc puts in its own, which drops the message. */
#undef _Static_assert

/* The first pass checks each row, and keeps its text while CUDA's type names are still themselves. */
#define CUK__CHECK_ROW(source, stem, name, id)                                                                 \
    _Static_assert(CUK__ASK(source, CUK__KNOWN),                                                               \
                   "the row " name " names " stem ", which is the stem of no file in SOURCES or GPU_SOURCES"); \
    enum { cuk__two_rows_have_the_name_##id };
#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list)                                          \
    CUK__CHECK_ROW(source, stem, name, id)                                                                   \
    _Static_assert(CUK__COUNT(list) <= CUK__MAX_PARAMETERS, "the row " name " has more than 64 parameters"); \
    static const char cuk__text_##id[] = CUK__TEXT list;
#define CUK__VARIABLE(source, stem, name, id, variable, ...) \
    CUK__CHECK_ROW(source, stem, name, id)                   \
    static const char cuk__text_##id[] = #__VA_ARGS__;
#include <cudakernels/detail/pass.h>

/* The second defines the rows. A source's glue checks its CUK_SPECIALIZE rows, so these are the ones that have none. */
#define CUK__REQUIRE_KERNEL_ROW(id) _Static_assert(sizeof cuk__text_##id, "");
#define CUK__SPECIALIZE(source, stem, name, id, names)                                                        \
    _Static_assert(CUK__ASK(source, CUK__KNOWN), "the CUK_SPECIALIZE row of " name " names " stem             \
                                                 ", which is the stem of no file in SOURCES or GPU_SOURCES"); \
    CUK__IF(CUK__ASK(source, CUK__ON_ANY), CUK__NOTHING, CUK__REQUIRE_KERNEL_ROW)(id)
#define CUK__CODE_ADDRESS(code) &code
#define CUK__NO_CODE(code) NULL
#define CUK__KIND_OF_cuk_kernel CUK__KERNEL_ID
#define CUK__KIND_OF_cuk_variable CUK__VARIABLE_ID
#define CUK__CODE(source, built, code) \
    CUK__IF(CUK__ASK(source, built), CUK__CODE_ADDRESS, CUK__NO_CODE)(CUK__PRIVATE(code))
#define CUK__ROW(source, stem, name, id, type, count, ...)                           \
    static const cuk__layout cuk__layouts_##id[] = {__VA_ARGS__};                    \
    extern const cuk__code CUK__PRIVATE(gpu_##id), CUK__PRIVATE(cpu_##id);           \
    static void *cuk__state_##id;                                                    \
    static const cuk__row cuk__row_##id = {CUK__TAG(CUK__KIND_OF_##type),            \
                                           name,                                     \
                                           stem,                                     \
                                           cuk__text_##id,                           \
                                           count,                                    \
                                           cuk__layouts_##id,                        \
                                           CUK__CODE(source, CUK__ON_GPU, gpu_##id), \
                                           CUK__CODE(source, CUK__ON_CPU, cpu_##id), \
                                           &cuk__state_##id};                        \
    CUK__VISIBILITY const struct type CUK__OWN(id)[1] = {{&cuk__row_##id}};          \
    CUK__IF_QUALIFIED(extern CUK__VISIBILITY const struct type CUK__PUBLIC(id)[1]    \
                      __attribute__((alias(CUK__TEXT(CUK__OWN(id)))));)

/* A GPU_SOURCES kernel in a build with no GPU compiler. Its launch is refused before any argument is read. */
#define CUK__REFUSING_LAUNCHER(id, launcher, list)                                         \
    static cuk_status cuk__refuse_##id(cuk_config config) {                                \
        return cuk_launch(CUK__OWN(id), config, NULL);                                     \
    }                                                                                      \
    CUK__VISIBILITY cuk_status(*const CUK__QUALIFIED(launcher)) CUK__LAUNCHER_LIST(list) = \
        (cuk_status(*) CUK__LAUNCHER_LIST(list))cuk__refuse_##id;

#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list)                                   \
    CUK__EACH(CUK__REQUIRE_NAME, list)                                                                \
    CUK__ROW(source, stem, name, id, cuk_kernel, CUK__COUNT(list), CUK__EACH(CUK__C_LAYOUT, list){0}) \
    CUK__IF(CUK__ASK(source, CUK__ON_ANY), CUK__NOTHING, CUK__REFUSING_LAUNCHER)(id, launcher, list)
#define CUK__VARIABLE(source, stem, name, id, variable, ...) \
    CUK__ROW(source, stem, name, id, cuk_variable, 1, {sizeof(__VA_ARGS__), _Alignof(__VA_ARGS__), 1, 0, 0})

#include <cudakernels/detail/cuda_names.h>

#include <cudakernels/detail/pass.h>

#include <cudakernels/detail/cuda_names.h>

/* The third lists them. It is a switch, since an initialiser could not take a semicolon after a row. */
static cuk_kernel_id cuk__kernel_at(size_t index) {
    enum { cuk__first_case = __COUNTER__ + 1 };
#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list) \
    case __COUNTER__ - cuk__first_case:                             \
        return CUK__OWN(id);
#define CUK__VARIABLE(...)
    switch (index) {
    default:
        return NULL;
#include <cudakernels/detail/pass.h>
    }
}

static const cuk__table cuk__the_table = {CUK__TAG(CUK__TABLE_ID), CUK__TABLE_NAME, cuk__kernel_at};
CUK__VISIBILITY const struct cuk_table CUK__TABLE[1] = {{&cuk__the_table}};
