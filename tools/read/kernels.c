#include "kernels.h"

static const token *next_of_type(const declarator *p, const token *t) {
    for (t = skip_attributes(t); t < p->end && (t == p->name || is_restrict(t) || token_in(t, "struct enum"));)
        t = skip_attributes(t + 1);
    return t < p->end ? t : NULL;
}

static bool spelled_alike(const declarator *a, const declarator *b) {
    const token *s = next_of_type(a, a->first), *t = next_of_type(b, b->first);
    for (; s && t && tokens_equal(s, t); t = next_of_type(b, t + 1))
        s = next_of_type(a, s + 1);
    return !s && !t;
}

static bool same_name(const token *a, const token *b) {
    return a && b && tokens_equal(a, b);
}

/* How well a definition of the row's name fits it; 0 if it cannot be the row's. */
static unsigned fit(const row *r, const declaration *d) {
    const declarators own = read_parameters(d->list);
    bool alike = own.count == r->types.count;
    if (!alike && !find_token(d->list, d->list->partner, "..."))
        return 0;
    for (size_t i = 0; alike && i < own.count; i++)
        alike = spelled_alike(&own.items[i], &r->types.items[i]);
    const token *name = target_name(r), *within = find_owner(d);
    const token *wanted = name != &r->name && token_is(name - 1, "::") && name[-2].kind == TOKEN_WORD ? name - 2 : NULL;
    for (const declaration *space = d->outer; space && !within; space = space->outer)
        within = space->name ? space->body - 1 : NULL;
    const bool in_place = wanted ? same_name(wanted, within) : !within;
    const bool of_its_kind = is_template(d) || !find_token(r->target, r->target->partner, "<");
    return 1u + 4u * of_its_kind + 2u * in_place + (alike && !is_template(d));
}

static declarations best_fits(const row *r, const declarations *namesakes) {
    declarations found = {0};
    unsigned best = 1;
    EACH (const declaration *, d, *namesakes) {
        const unsigned score = fit(r, *d);
        if (score > best)
            best = score, found.count = 0;
        if (score == best)
            (void)APPEND(found, *d);
    }
    return found;
}

/* The first position whose name in the row is another's in the kernel, where the two could be mixed up; or null. */
static const char *describe_moved_name(const row *r, const declaration *d) {
    const declarators own = read_parameters(d->list);
    const declarator *in_row = r->types.items, *in_kernel = own.items;
    for (size_t i = 0; own.count == r->types.count && i < own.count; i++) {
        bool is_exchanged = false;
        for (size_t j = 0; j < own.count; j++)
            is_exchanged |= same_name(in_kernel[i].name, in_row[j].name);
        for (size_t j = 0; in_kernel[i].name && j < own.count; j++)
            if (i != j && same_name(in_row[i].name, in_kernel[j].name) &&
                (is_exchanged || spelled_alike(in_row + i, in_row + j)))
                return format("parameter %zu is `%.*s` in the row, but `%.*s` in the kernel (%s)", i + 1,
                              TOKEN_TEXT(in_row[i].name), TOKEN_TEXT(in_kernel[i].name), place_of(d->name));
    }
    return NULL;
}

void match_kernels(const rows *own, const declarations *all) {
    name_map kernels = {0};
    EACH (const declaration *, d, *all) {
        if ((*d)->body && is_kernel(*d)) {
            declarations *namesakes = place_value(&kernels, TOKEN_NAME((*d)->name), sizeof *namesakes);
            (void)APPEND(*namesakes, *d);
        }
    }
    EACH (row, r, *own) {
        const declarations *namesakes = r->kind == ROW_KERNEL ? find_word(&kernels, target_name(r)) : NULL;
        r->definitions = namesakes ? best_fits(r, namesakes) : (declarations){0};
        const char *moved = NULL;
        for (size_t i = 0; i < r->definitions.count && (moved || !i); i++)
            moved = describe_moved_name(r, r->definitions.items[i]);
        if (moved)
            fail(place_of(r->macro),
                 "the row %.*s has its kernel's parameter names in another order: %s. Arguments are passed by "
                 "position, so give the row the kernel's order",
                 TOKEN_TEXT(&r->name), moved);
    }
}
