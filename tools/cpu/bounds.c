#include "bounds.h"

enum { BOUNDED = 1, SPECIALIZED = 2, KNOWN = 4 };

/* The opening parenthesis of its __launch_bounds__, or null. */
static const token *find_own_bounds(const declaration *kernel) {
    const token *word = find_token(kernel->first, kernel->body ? kernel->body : kernel->end, "__launch_bounds__");
    return word && opens(word + 1, "(") ? word + 1 : NULL;
}

kernel_bounds find_bounds(const declarations *all) {
    kernel_bounds bounds = {0};
    EACH (const declaration *, item, *all) {
        const declaration *d = *item;
        qualified_name name;
        if (token_is(d->first, "using") && read_qualified_name(d->first + 1, d->end - 1, &name) &&
            name.last_word == d->end - 2 && find_number(&bounds.by_name, TOKEN_NAME(name.last_word)))
            (void)APPEND(bounds.all, d);
        if (!d->list || !has_specifier(d, "__global__ __launch_bounds__") || has_specifier(d, "template typedef"))
            continue;
        size_t *known = place_number(&bounds.by_name, TOKEN_NAME(d->name));
        *known |= KNOWN | (is_specialization(d) ? SPECIALIZED : 0) | (find_own_bounds(d) ? BOUNDED : 0);
        (void)APPEND(bounds.all, d);
    }
    return bounds;
}

static size_t known_of(const kernel_bounds *bounds, const token *name) {
    return find_number(&bounds->by_name, TOKEN_NAME(name));
}

const char *write_bounds_query(const kernel_bounds *bounds, const char *qualifier, const token *name,
                               const char *instance) {
    if (!(known_of(bounds, name) & BOUNDED))
        return "nullptr";
    return format("[](auto &&...cuk__all) -> decltype(%s cuk__bounds_%.*s%s(cuk__all...)) { return {}; }", qualifier,
                  TOKEN_TEXT(name), instance);
}

static void rewrite_query(const kernel_bounds *bounds, edits *e, const token *t) {
    const token *first = t + 2, *close = t[1].partner;
    qualified_name kernel;
    text_add(before(e, t), read_qualified_name(first + token_is(first, "&"), close, &kernel)
                               ? write_bounds_query(bounds, spell(kernel.first, kernel.last_word), kernel.last_word,
                                                    spell(kernel.last_word + 1, kernel.end))
                               : "nullptr");
    erase(e, t, close + 1);
}

static const char *spell_bound(const declaration *kernel) {
    const token *open = find_own_bounds(kernel);
    return format("::cuk__cpu::first(%s)", open ? spell(open + 1, open->partner) : "0");
}

/* A specialization must have its template's type, unless that is deduced from its body. */
static void declare_echo(edits *e, const declaration *kernel, const declaration *bounded, bool is_deduced) {
    text *to = before(e, kernel->head);
    const char *answer = format("::cuk__cpu::bound<%s>", spell_bound(is_deduced ? bounded : kernel));
    text_add(to, "extern \"C++\" { ");
    copy_tokens(e, to, kernel->head, kernel->first);
    text_printf(to, " [[maybe_unused]] %s cuk__bounds_", is_deduced ? "inline auto" : answer);
    copy_tokens(e, to, kernel->name, kernel->list - token_is(kernel->list - 1, ")"));
    text_printf(to, "(::cuk__cpu::%sbounded", is_deduced || find_own_bounds(kernel) ? "" : "un");
    const token *first = kernel->list + 1, *end = kernel->list->partner;
    if (first + token_is(first, "void") < end) {
        text_add(to, ", ");
        copy_tokens(e, to, first, end);
    }
    text_add(to, is_deduced && kernel->body ? format(") { return %s(); } } ", answer) : "); } ");
}

/* An earlier declaration may have given the bounds. */
static const declaration *find_bounded(const kernel_bounds *bounds, const declaration *kernel) {
    const char *head = spell(kernel->head, kernel->first), *list = spell(kernel->list, kernel->list->partner);
    for (const declaration *const *d = bounds->all.items; *d != kernel && !find_own_bounds(kernel); d++)
        if ((*d)->list && !(*d)->body && tokens_equal((*d)->name, kernel->name) && (*d)->outer == kernel->outer &&
            find_own_bounds(*d) && equal(spell((*d)->head, (*d)->first), head) &&
            equal(spell((*d)->list, (*d)->list->partner), list))
            return *d;
    return kernel;
}

void finish_bounds(const kernel_bounds *bounds, edits *e) {
    for (const token *t = e->tokens->first; t->kind; t++)
        if (token_is(t, "cuk__bounds_of") && opens(t + 1, "(") && !is_erased(e, t))
            rewrite_query(bounds, e, t);
    EACH (const declaration *, item, bounds->all) {
        const declaration *d = *item;
        const token *name = d->list ? d->name : d->end - 2;
        const size_t known = known_of(bounds, name);
        if (!(known & BOUNDED))
            continue;
        if (!d->list)
            text_printf(before(e, d->head), "%s cuk__bounds_%.*s; ", spell(d->first, name), TOKEN_TEXT(name));
        const declaration *bounded = d->list ? find_bounded(bounds, d) : NULL;
        /* A specialization with no bounds of its own has its template's. */
        if (bounded && !find_owner(d) && (!is_specialization(d) || find_own_bounds(bounded)))
            declare_echo(e, d, bounded, known & SPECIALIZED);
        if (bounded && d->body && find_own_bounds(bounded))
            text_printf(prologue_of(e, d), " ::cuk__cpu::require_bound(%s);", spell_bound(bounded));
    }
}
