/* The body of a table's header: KERNEL_x and launch_x, or VARIABLE_x, for each row. */
#include <cudakernels/detail/macros.h>

/* Every caller expands every row, so what is the same for all rows is decided here, once. */
#if CUK__IS_SHARED
#define CUK__LINKAGE CUK__EXTERN CUK__IMPORT
#else
#define CUK__LINKAGE CUK__EXTERN
#endif
#ifdef _MSC_VER
#define CUK__BOUND(symbol)
#else
#define CUK__BOUND(symbol) __asm__(CUK__TEXT_(symbol))
#endif

CUK__LINKAGE const struct cuk_table CUK__TABLE[1];

/* Whoever includes a static table's header links the whole table. Otherwise another table's KERNEL_x could stand in for
   this table's without a word from the linker. */
#if !CUK__IS_SHARED && defined(_MSC_VER)
#pragma comment(linker, "/include:" CUK__TEXT(CUK__TABLE))
#elif !CUK__IS_SHARED
static const void *const CUK__PRIVATE(anchor) __attribute__((used)) = CUK__TABLE;
#endif

/* The build writes CUK__VIEW, which defines CUK__VIEW_ITEMS if this file could see a row's types differently from the
   table. A view needs _Generic, and for a shared table a weak reference, which Windows lacks. */
#if defined(__has_include) && (defined(__cplusplus) || defined(__GNUC__) || defined(__STDC_VERSION__)) && \
    !(CUK__IS_SHARED && defined(_WIN32)) && !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
#if __has_include(CUK__VIEW)
#include CUK__VIEW
#endif
#endif

/* clang-format off */
#ifndef CUK__VARYING_ROWS
#define CUK__SEEN(name, text)
#elif defined(__cplusplus)
#define CUK__SEEN(name, text) namespace cuk__seen { CUK__MAYBE_UNUSED static const char *CUK__PRIVATE(name) = text; }
#else
#define CUK__SEEN(name, text) CUK__MAYBE_UNUSED static const char *CUK__PRIVATE(name) = text;
#endif
/* clang-format on */

/* Microsoft's linker takes a name from the first library that has it, unless two objects tell it that they disagree. */
#ifdef _MSC_VER
#define CUK__CLAIM(id) __pragma(detect_mismatch(CUK__TEXT(CUK__PUBLIC(id)), CUK__TEXT(CUK__TABLE)))
#else
#define CUK__CLAIM(id)
#endif

/* gcc would only warn of a name that two headers bind differently, and take the first. */
#define CUK__ID(type, id)                                        \
    CUK__CLAIM(id)                                               \
    enum { CUK__PASTE(cuk__two_tables_have_, CUK__PUBLIC(id)) }; \
    CUK__LINKAGE const struct type CUK__PUBLIC(id)[1] CUK__BOUND(CUK__OWN(id));
#define CUK__KERNEL(source, stem, name, id, launcher, kernel, list) \
    CUK__ID(cuk_kernel, id)                                         \
    CUK__SEEN(seen_##id, CUK__TEXT_ list)                           \
    CUK__LINKAGE cuk_status(*const CUK__PUBLIC(launcher)) CUK__LAUNCHER_LIST(list) CUK__BOUND(CUK__QUALIFIED(launcher));
#define CUK__VARIABLE(source, stem, name, id, variable, ...) \
    CUK__ID(cuk_variable, id) CUK__SEEN(seen_##id, #__VA_ARGS__)

#include <cudakernels/detail/cuda_names.h>

#define CUK_C_TYPES
#include <cudakernels/detail/pass.h>
#undef CUK_C_TYPES

#include <cudakernels/detail/cuda_names.h>

#ifdef CUK__VIEW_ITEMS
#include <cudakernels/detail/layout_view.h>
#endif

#undef CUK__VIEW_ITEMS
#undef CUK__VARYING_ROWS
#undef CUK__SEEN
#undef CUK__VIEW
#undef CUK__ID
#undef CUK__CLAIM
#undef CUK__BOUND
#undef CUK__LINKAGE
#undef CUK__TABLE
#undef CUK__ROWS
#undef CUK__PUBLIC
#undef CUK__QUALIFIED
#undef CUK__OWN
#undef CUK__PRIVATE
#undef CUK__IS_SHARED
