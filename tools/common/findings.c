#include "findings.h"

#include "reach.h"

#include <stdlib.h>

/* As in detail/rows.h. */
enum { HAS_RESTRICT = 1, NEVER_WAITS = 2, MOVED_FROM_SHIFT = 8, MOVED_TO_SHIFT = 16 };

/* The glue has `static_cast<void (*)(parameters)>(kernel)` before each marker. */
typedef struct glued_row {
    const token *cast, *marker, *kernel, *name;
    parameter_list parameters;
} glued_row;

typedef struct examiner {
    declaration_list all;
    const declaration **kernels;
    size_t kernel_count;
    reach waits, restricts;
    examination extent;
    text *messages;
} examiner;

static bool is_row_cast(const token *t) {
    return token_is(t, "static_cast") && token_is(t + 1, "<") && token_is(t + 2, "void") && token_is(t + 3, "(") &&
           token_is(token_after(t + 3), "(") && token_after(t + 3)->partner;
}

static glued_row read_row(const token *cast, const token *marker) {
    const token *list = token_after(cast + 3);
    glued_row r = {cast, marker, .kernel = token_after(list) + 1, .parameters = read_parameters(list)};
    for (const token *t = r.kernel + 1; r.kernel->partner && t < r.kernel->partner && !token_is(t, "<"); t++)
        r.name = t->kind == TOKEN_WORD ? t : r.name;
    return r;
}

static const token *next_of_type(const parameter *p, const token *t) {
    for (t = skip_attributes(t); t < p->end && (t == p->name || is_restrict(t) || token_in(t, "struct enum"));)
        t = skip_attributes(t + 1);
    return t < p->end ? t : NULL;
}

static bool spelled_alike(const parameter *a, const parameter *b) {
    const token *s = next_of_type(a, a->first), *t = next_of_type(b, b->first);
    for (; s && t && tokens_equal(s, t); t = next_of_type(b, t + 1))
        s = next_of_type(a, s + 1);
    return !s && !t;
}

static bool same_name(const token *a, const token *b) {
    return a && b && tokens_equal(a, b);
}

/* How well a definition fits the row; 0 if it cannot be the row's. Overloads that fit equally well all count. */
static unsigned fit(const glued_row *r, const declaration *d) {
    if (!same_name(d->name, r->name))
        return 0;
    const parameter_list own = read_parameters(d->list);
    bool has_pack = false, alike = own.count == r->parameters.count;
    for (const token *t = d->list; t < d->list->partner; t++)
        has_pack |= token_is(t, "...");
    for (size_t i = 0; alike && i < own.count; i++)
        alike = spelled_alike(&own.items[i], &r->parameters.items[i]);
    free(own.items);
    if (own.count != r->parameters.count && !has_pack)
        return 0;
    const token *wanted = token_is(r->name - 1, "::") && r->name[-2].kind == TOKEN_WORD ? r->name - 2 : NULL;
    const token *within = token_is(d->name - 1, "::") ? d->name - 2 : d->scope ? d->scope->name : NULL;
    const bool in_place = wanted ? same_name(wanted, within) : !within;
    const bool of_its_kind = d->is_template || !token_is(r->name + 1, "<");
    return 1u + 4u * of_its_kind + 2u * in_place + (alike && !d->is_template);
}

/* Finds a name that the row has in one place and the kernel in another, where the two could be mixed up. */
static unsigned find_moved_name(const glued_row *r, const declaration *d, text *warning) {
    const parameter_list own = read_parameters(d->list);
    const parameter *row = r->parameters.items, *kernel = own.items;
    unsigned moved = 0;
    for (unsigned i = 0; own.count == r->parameters.count && i < own.count && !moved; i++) {
        bool is_exchanged = false;
        for (unsigned j = 0; j < own.count; j++)
            is_exchanged |= same_name(kernel[i].name, row[j].name);
        for (unsigned j = 0; kernel[i].name && j < own.count && !moved; j++) {
            if (i == j || !same_name(row[i].name, kernel[j].name) || !(is_exchanged || spelled_alike(row + i, row + j)))
                continue;
            moved = (i + 1) << MOVED_FROM_SHIFT | (j + 1) << MOVED_TO_SHIFT;
            report(warning, r->marker, "warning",
                   "the row of %.*s has its parameter names in another order: parameter %u is `%.*s` in the row, but "
                   "`%.*s` in the kernel (%s:%u). Arguments are passed by position, so give the row the kernel's order",
                   TOKEN_TEXT(r->name), i + 1, TOKEN_TEXT(row[i].name), TOKEN_TEXT(kernel[i].name), d->name->file,
                   d->name->line);
        }
    }
    free(own.items);
    return moved;
}

static unsigned examine_row(const examiner *e, const glued_row *r) {
    unsigned best = 0, moved = 0;
    for (size_t i = 0; i < e->kernel_count; i++) {
        const unsigned score = fit(r, e->kernels[i]);
        best = score > best ? score : best;
    }
    if (!best)
        return 0;
    const bool whole = e->extent != EXAMINE_NAMES;
    bool in_order = false, waits = !whole || reaches(&e->waits, r->kernel, r->kernel->partner);
    bool restricts = whole && reaches(&e->restricts, r->kernel, r->kernel->partner);
    text warning = {0};
    for (size_t i = 0; i < e->kernel_count; i++) {
        const declaration *d = e->kernels[i];
        if (fit(r, d) != best)
            continue;
        warning.length = 0;
        moved = find_moved_name(r, d, &warning);
        in_order |= !moved;
        /* A template's parameters, default or deduced, may be what waits. */
        waits = waits || reaches(&e->waits, d->head, d->end) || reaches(&e->waits, r->cast, r->kernel);
        restricts = restricts || (whole && reaches(&e->restricts, d->list, d->list->partner));
    }
    text_add(e->messages, in_order ? "" : warning.bytes);
    free(warning.bytes);
    return (in_order ? 0 : moved) | (restricts ? HAS_RESTRICT : 0u) | (waits ? 0u : NEVER_WAITS);
}

static examiner start_examiner(const token_list *tokens, examination extent, text *messages) {
    examiner e = {.all = find_declarations(tokens), .extent = extent, .messages = messages};
    for (size_t i = 0; i < e.all.count; i++) {
        if (e.all.items[i].body && is_kernel(&e.all.items[i])) {
            e.kernels = grow((void *)e.kernels, e.kernel_count, sizeof(const declaration *));
            e.kernels[e.kernel_count++] = &e.all.items[i];
        }
    }
    if (extent != EXAMINE_NAMES) {
        e.waits = find_waits(&e.all, extent == EXAMINE_RELOCATABLE);
        e.restricts = find_restricts(&e.all);
    }
    return e;
}

finding_list examine_kernels(const token_list *tokens, examination extent, text *messages) {
    examiner e = start_examiner(tokens, extent, messages);
    finding_list found = {0};
    const token *cast = NULL;
    for (const token *t = tokens->first; t->kind; t++) {
        cast = is_row_cast(t) ? t : cast;
        if (!cast || t->kind != TOKEN_STRING || !token_begins(t, "\"CUK__FOUND_"))
            continue;
        const glued_row r = read_row(cast, t);
        const unsigned traits = examine_row(&e, &r);
        free(r.parameters.items);
        if (traits) {
            found.items = grow(found.items, found.count, sizeof *found.items);
            found.items[found.count++] = (finding){t, traits};
        }
    }
    free_names(&e.waits.names);
    free_names(&e.restricts.names);
    free((void *)e.kernels);
    free_declarations(&e.all);
    return found;
}
