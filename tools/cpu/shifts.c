/* x << n becomes x << by << n, and x <<= n becomes x <<= by = n. The compiler then finds both operands, and a shift by
   the type's width or more gives what a GPU gives. One that is left as it is faults instead. */
#include "device_code.h"

/* The source's own template would take `by` for an operand. */
static bool is_shift_template(const declaration *d) {
    return d->name && token_is(d->name, "operator") && is_template(d) &&
           (token_in(d->name + 1, "<< <<=") || (token_is(d->name + 1, ">") && token_in(d->name + 2, "> >=")));
}

/* No reference binds to a bit-field or to a packed member. */
static bool is_unbindable(const declaration *d) {
    if (d->kind == DECLARES_CLASS)
        return find_token(d->first, d->end, "packed __packed__") != NULL;
    return d->kind == DECLARES_OTHER && d->outer->kind == DECLARES_CLASS && !has_specifier(d, "enum") &&
           has_specifier(d, ":");
}

static bool project_has(const declarations *all, bool (*is_wanted)(const declaration *d)) {
    EACH (const declaration *, d, *all)
        if (!(*d)->head->in_system_header && (is_wanted(*d) || project_has(&(*d)->members, is_wanted)))
            return true;
    return false;
}

static void rewrite_shift(edits *e, const token *first, const token *last, bool may_assign) {
    const bool assigns = token_holds(last, "=");
    const bool is_constant = last[1].kind == TOKEN_NUMBER && !token_in(last + 2, "+ - * / %");
    if (is_constant || (assigns && !may_assign) || is_erased(e, first) || token_in(first - 1, "operator ...") ||
        token_is(last + 1, "...") || last[1].kind == TOKEN_STRING)
        return;
    text_printf(after(e, last), " ::cuk__cpu::by %s", assigns ? "=" : *first->start == '<' ? "<<" : ">>");
}

/* >> closes two lists of template arguments only if so many may be open within these brackets. */
static void rewrite_within(edits *e, const token *open, bool may_assign) {
    size_t angles = 0;
    for (const token *t = open + 1; t < open->partner; t = token_after(t)) {
        const bool is_pair = token_is(t, ">") && token_in(t + 1, "> >=") && is_joined(t + 1);
        if (token_is(t, HOST_SIDE)) {
            t++;
        } else if (t->partner) {
            rewrite_within(e, t, may_assign);
        } else if (starts_launch(t)) {
            angles += 3;
        } else if (token_in(t, "<< <<=")) {
            rewrite_shift(e, t, t, may_assign);
        } else if (is_pair && angles < 2) {
            rewrite_shift(e, t, t + 1, may_assign);
            t++;
        } else {
            angles = token_is(t, ";") ? 0 : angles + token_is(t, "<") - (angles && token_is(t, ">"));
        }
    }
}

void rewrite_shifts(edits *e, const declarations *all, const device_functions *functions) {
    if (project_has(all, is_shift_template))
        return;
    const bool may_assign = !project_has(all, is_unbindable);
    EACH (const device_function, f, *functions)
        if (f->declared.body)
            rewrite_within(e, f->declared.body, may_assign);
}
