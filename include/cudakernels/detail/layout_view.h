/* The end of a table's header: this file's view of the rows' types, which it hands to the table when it is loaded. */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC system_header
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wredundant-decls"
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#elif !defined(__cplusplus)
#pragma GCC diagnostic ignored "-Wc++-compat"
#endif
#else
#pragma warning(push, 0)
#endif

#include <cudakernels/detail/rows.h>

/* clang-format off */
#ifndef CUK__VARYING_ROWS
#define CUK__VARYING_ROWS(each)
#endif

/* declare.h has defined these for the rows that this file sees. For the others, C takes a second declaration as a
   tentative definition, and C++ finds it outside the namespace. */
#define CUK__UNSEEN(id) CUK__MAYBE_UNUSED static const char *CUK__PRIVATE(seen_##id);
#define CUK__LISTED(id) {#id, &CUK__PRIVATE(seen_##id)},
CUK__VARYING_ROWS(CUK__UNSEEN)
#ifdef __cplusplus
namespace cuk__seen {
#endif
static const cuk__varying_row CUK__PRIVATE(rows)[] = {CUK__VARYING_ROWS(CUK__LISTED){NULL, NULL}};
#ifdef __cplusplus
}
using cuk__seen::CUK__PRIVATE(rows);
#endif

/* After the rows' types comes what a macro may put in a row, besides C's keywords. */
static const cuk__view_item CUK__PRIVATE(items)[] = {CUK__VIEW_ITEMS
    CUK__TYPE_ITEM(int8_t, 0) CUK__TYPE_ITEM(int16_t, 0) CUK__TYPE_ITEM(int32_t, 0) CUK__TYPE_ITEM(int64_t, 0)
    CUK__TYPE_ITEM(uint8_t, 0) CUK__TYPE_ITEM(uint16_t, 0) CUK__TYPE_ITEM(uint32_t, 0) CUK__TYPE_ITEM(uint64_t, 0)
    CUK__TYPE_ITEM(size_t, 0) CUK__TYPE_ITEM(ptrdiff_t, 0) CUK__TYPE_ITEM(cuk_half, 0) CUK__TYPE_ITEM(cuk_bfloat16, 0)
    {NULL, 0, 0, 0, 0}};
/* clang-format on */

#ifdef __BASE_FILE__
#define CUK__THIS_FILE __BASE_FILE__
#else
#define CUK__THIS_FILE "a file that includes the table's header"
#endif
static cuk__view CUK__PRIVATE(view) = {NULL, CUK__THIS_FILE, CUK__PRIVATE(items), CUK__PRIVATE(rows)};

/* A program may include a shared table's header and not link it, or meet the table of another version. */
#if CUK__IS_SHARED
static struct cuk_table CUK__PRIVATE(linked) __attribute__((weakref(CUK__TEXT(CUK__TABLE))));
#endif

static void CUK__PRIVATE(show)(bool cuk__present) {
    const struct cuk_table *cuk__id = CUK__IF(CUK__IS_SHARED, &CUK__PRIVATE(linked), CUK__TABLE);
    const cuk__table *cuk__it = cuk__id ? (const cuk__table *)cuk__id->opaque : NULL;
    if (cuk__it && cuk__it->tag == CUK__TAG(CUK__TABLE_ID))
        cuk__it->keep_view(cuk__it->views, &CUK__PRIVATE(view), cuk__present);
}

/* A static table goes when its callers do, so only a shared one outlives a view. */
#ifdef _MSC_VER
static int __cdecl CUK__PRIVATE(arrive)(void) {
    return CUK__PRIVATE(show)(true), 0;
}
#pragma section(".CRT$XIU", read)
/* For cl.exe, many libraries' headers define __has_attribute as 0. */
#ifdef __has_attribute
#if __has_attribute(used)
__attribute__((used))
#endif
#endif
__declspec(allocate(".CRT$XIU")) static int(__cdecl *const volatile CUK__PRIVATE(at_start))(void) =
    CUK__PRIVATE(arrive);
#else
__attribute__((constructor)) static void CUK__PRIVATE(arrive)(void) {
    CUK__PRIVATE(show)(true);
}
#if CUK__IS_SHARED
__attribute__((destructor)) static void CUK__PRIVATE(leave)(void) {
    CUK__PRIVATE(show)(false);
}
#endif
#endif

#undef CUK__THIS_FILE
#undef CUK__LISTED
#undef CUK__UNSEEN

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#else
#pragma warning(pop)
#endif
