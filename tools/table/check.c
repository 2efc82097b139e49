#include "check.h"

static void check_spelling(const row *r) {
    EACH (const declarator, p, r->types)
        for (const token *t = p->first; t < p->end; t = token_after(t))
            if (token_in(t, "& && :: <"))
                fail(place_of(r->macro), "the row %.*s has %s", TOKEN_TEXT(&r->name),
                     *t->start == '&' ? "a reference, which C cannot spell. Write a pointer in its place"
                                      : "a template or a namespace in a type, which C cannot spell");
}

/* One message for them all, at the first row that has one. */
static void check_types(const rows *all, const c_types *types) {
    enum { MOST_NAMED = 20 };
    const row *first = NULL;
    name_map unknown = {0};
    text list = {0};
    EACH (const row, r, *all) {
        EACH (const declarator, p, r->types) {
            const char *name = find_unknown_type(types, p);
            if (name && add_name(&unknown, WHOLE(name), r) && unknown.count <= MOST_NAMED)
                text_printf(&list, "%s`%s`", list.length ? ", " : "", name);
            first = name && !first ? r : first;
        }
    }
    if (first)
        fail(place_of(first->macro),
             "unknown type%s %s%s in the rows. Define each type in a C header, and list that header under HEADERS. C "
             "needs `struct` or `enum` before a name that has no typedef",
             unknown.count > 1 ? "s" : "", list.bytes, unknown.count > MOST_NAMED ? " and more" : "");
}

static void check_specializing(const row *r) {
    if (!r->kernel)
        fail(place_of(r->macro), "CUK_SPECIALIZE names %.*s, but no kernel row of the source %.*s has that name",
             TOKEN_TEXT(&r->name), TOKEN_TEXT(&r->stem));
    if (r->list->partner == r->list + 1)
        fail(place_of(r->macro), "the CUK_SPECIALIZE row of %.*s names no parameter", TOKEN_TEXT(&r->name));
    for (const token *t = r->list + 1; t < r->list->partner; t += 1 + token_is(t + 1, ","))
        if (find_parameter(r->kernel, t) == r->kernel->types.count)
            fail(place_of(t), "CUK_SPECIALIZE names %.*s, but the kernel's row has no parameter of that name",
                 TOKEN_TEXT(t));
}

void check_rows(const rows *all, const name_map *stems, const c_types *types) {
    name_map ids = {0};
    EACH (const row, r, *all) {
        const row *earlier = find_name(&ids, WHOLE(r->id));
        check_spelling(r);
        if (!find_word(stems, &r->stem))
            fail(place_of(r->macro), "the row %.*s names %.*s, which is the stem of no file in SOURCES or GPU_SOURCES",
                 TOKEN_TEXT(&r->name), TOKEN_TEXT(&r->stem));
        if (earlier)
            fail(place_of(r->macro), "two %.*s rows have the name %.*s. The other is on line %u", TOKEN_TEXT(r->macro),
                 TOKEN_TEXT(&r->name), earlier->macro->line);
        if (r->kind == ROW_SPECIALIZE)
            check_specializing(r);
        add_name(&ids, WHOLE(r->id), r);
    }
    check_types(all, types);
}
