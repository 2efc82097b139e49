#include "bounds.h"

enum { BOUNDED = 1, SPECIALIZED = 2, DECLARED = 4, DEFINED = 8, IS_STATIC = 16, HAS_HOME = 32 };

/* The opening parenthesis of its __launch_bounds__, or null. */
static const token *find_own_bounds(const declaration *kernel) {
    const token *word = find_token(kernel->first, kernel->body ? kernel->body : kernel->end, "__launch_bounds__");
    return word && opens(word + 1, "(") ? word + 1 : NULL;
}

kernel_bounds find_bounds(const token_list *tokens, const declarations *all, bool needs_homes) {
    kernel_bounds bounds = {.homes = needs_homes && token_is(tokens->source + 1, ";") ? tokens->source + 1 : NULL};
    EACH (const declaration *, item, *all) {
        const declaration *d = *item;
        qualified_name name;
        if (token_is(d->first, "using") && read_qualified_name(d->first + 1, d->end - 1, &name) &&
            name.last_word == d->end - 2 && find_number(&bounds.by_name, TOKEN_NAME(name.last_word)))
            (void)APPEND(bounds.all, d);
        if (!d->list || !has_specifier(d, "__global__ __launch_bounds__") || has_specifier(d, "template typedef"))
            continue;
        size_t *known = place_number(&bounds.by_name, TOKEN_NAME(d->name));
        *known |= (d->body ? DEFINED : DECLARED) | (is_specialization(d) ? SPECIALIZED : 0) |
                  (has_specifier(d, "static") ? IS_STATIC : 0) | (find_own_bounds(d) ? BOUNDED : 0);
        (void)APPEND(bounds.all, d);
    }
    return bounds;
}

static size_t known_of(const kernel_bounds *bounds, const token *name) {
    return find_number(&bounds->by_name, TOKEN_NAME(name));
}

static bool is_elsewhere(const kernel_bounds *bounds, const token *name) {
    return bounds->homes && (known_of(bounds, name) & (DECLARED | DEFINED | IS_STATIC)) == DECLARED;
}

const char *write_bounds_query(const kernel_bounds *bounds, const edits *e, const qualified_name *kernel,
                               const char *parameters, const char *arguments) {
    text query = {0};
    if (kernel && known_of(bounds, kernel->last_word) & BOUNDED) {
        text_printf(&query, "[](auto cuk__rank%s%s) -> decltype(", *parameters ? ", " : "", parameters);
        copy_tokens(e, &query, kernel->first, kernel->last_word);
        text_add(&query, " cuk__bounds_");
        copy_tokens(e, &query, kernel->last_word, kernel->end);
        text_printf(&query, "(cuk__rank%s%s)) { return {}; }", *arguments ? ", " : "", arguments);
    }
    if (kernel && is_elsewhere(bounds, kernel->last_word))
        return format("::cuk__cpu::elsewhere<&::cuk__home_%.*s>(%s)", TOKEN_TEXT(kernel->last_word),
                      query.length ? query.bytes : "[] {}");
    return query.bytes;
}

static void write_home(kernel_bounds *bounds, edits *e, const token *name) {
    size_t *known = place_number(&bounds->by_name, TOKEN_NAME(name));
    if (!bounds->homes || *known & (HAS_HOME | IS_STATIC))
        return;
    *known |= HAS_HOME;
    text_printf(after(e, bounds->homes), " extern \"C\" const cuk__cpu_kernel *const cuk__home_%.*s;",
                TOKEN_TEXT(name));
    if (*known & DEFINED)
        text_printf(before(e, e->tokens->end), " const cuk__cpu_kernel *const cuk__home_%.*s = ::cuk__cpu::home<>;",
                    TOKEN_TEXT(name));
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
    copy_tokens(e, to, kernel->name, kernel->list);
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

void finish_bounds(kernel_bounds *bounds, edits *e) {
    EACH (const declaration *, item, bounds->all) {
        const declaration *d = *item;
        const token *name = d->list ? d->name : d->end - 2;
        const size_t known = known_of(bounds, name);
        if (d->list && !find_owner(d))
            write_home(bounds, e, name);
        if (!(known & BOUNDED))
            continue;
        if (!d->list)
            text_printf(before(e, d->head), "%s cuk__bounds_%.*s; ", spell(d->first, name), TOKEN_TEXT(name));
        const declaration *bounded = d->list ? find_bounded(bounds, d) : NULL;
        /* A specialization with no bounds of its own has its template's. */
        if (bounded && !find_owner(d) && (!is_specialization(d) || find_own_bounds(bounded)))
            declare_echo(e, d, bounded, known & SPECIALIZED);
        if (bounded && d->body && find_own_bounds(bounded))
            text_printf(after(e, d->body), " ::cuk__cpu::require_bound(%s);", spell_bound(bounded));
    }
}
