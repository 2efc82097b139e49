#include "rows.h"

static const struct row_form {
    const char *macro;
    row_kind kind;
    size_t groups; /* of the arguments after the name, how many have parentheses of their own */
    const char *example;
} forms[] = {{"CUK_KERNEL", ROW_KERNEL, 1, "CUK_KERNEL(stem, name, (int n, float *x))"},
             {"CUK_KERNEL_AS", ROW_KERNEL, 2, "CUK_KERNEL_AS(stem, name, (kernel<float>), (int n, float *x))"},
             {"CUK_VARIABLE", ROW_VARIABLE, 0, "CUK_VARIABLE(stem, name, float[9])"},
             {"CUK_VARIABLE_AS", ROW_VARIABLE, 1, "CUK_VARIABLE_AS(stem, name, (space::variable), float[9])"},
             {"CUK_SPECIALIZE", ROW_SPECIALIZE, 1, "CUK_SPECIALIZE(stem, name, (count, width))"}};

static const struct row_form *find_form(const token *word) {
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (token_is(word, forms[i].macro))
            return &forms[i];
    return NULL;
}

bool is_row_macro(const token *word) {
    return token_begins(word, "CUK_") && find_form(word);
}

static token unquote(const token *string) {
    token inside = *string;
    inside.start++;
    inside.length -= inside.length < 2 ? inside.length : 2;
    return inside;
}

static bool is_one_word(const token *quoted) {
    for (size_t i = 0; i < quoted->length; i++)
        if (strchr(" ()*<:.-\\", quoted->start[i]))
            return false;
    return quoted->length > 0;
}

static const char *check_parameters(const row *r) {
    EACH (const declarator, p, r->types) {
        if (p->first == p->end)
            return token_is(p->end, ")") ? "has a trailing comma in its parameter list" : "has an empty parameter";
        if (token_is(p->end, "="))
            return "has a default argument, which C does not have";
    }
    return r->types.count > MAX_PARAMETERS ? "has more than 64 parameters" : NULL;
}

/* Reads what follows the name, and returns what is wrong with it, if anything. */
static const char *read_arguments(row *r, const struct row_form *form) {
    const token *open = r->macro + 1, *close = open->partner, *t = open + 5;
    if (!is_one_word(&r->stem) || !is_one_word(&r->name))
        return "must start with a stem and a name, each one word";
    if (t < close && token_is(close - 1, ","))
        return "has a trailing comma";
    for (size_t i = 0; i < form->groups; i++, t = token_after(t) + 1) {
        *(i == 0 && ends_with(form->macro, "_AS") ? &r->target : &r->list) = t;
        if (t >= close || !opens(t, "(") || !token_in(token_after(t), ", )"))
            return "lacks inner parentheses";
    }
    if (token_is(r->end, ","))
        return "has a trailing comma after it";
    if (form->kind != ROW_VARIABLE && t <= close)
        return "has too many arguments";
    if (form->kind == ROW_VARIABLE) {
        (void)APPEND(r->types, (declarator){.first = t, .end = close, .next = close});
        return t < close ? check_parameters(r) : "has no type";
    }
    if (form->kind == ROW_KERNEL)
        r->types = read_parameters(r->list);
    return check_parameters(r);
}

size_t find_parameter(const row *kernel, const token *name) {
    size_t i = 0;
    while (i < kernel->types.count && !(kernel->types.items[i].name && tokens_equal(kernel->types.items[i].name, name)))
        i++;
    return i;
}

static void join_to_kernel(row *specialize, const rows *all) {
    EACH (row, r, *all) {
        if (r->kind != ROW_KERNEL || !tokens_equal(&r->name, &specialize->name) ||
            !tokens_equal(&r->stem, &specialize->stem))
            continue;
        specialize->kernel = r;
        for (const token *t = specialize->list + 1; t < specialize->list->partner; t++)
            r->fixed |= find_parameter(r, t) < r->types.count ? (uint64_t)1 << find_parameter(r, t) : 0;
    }
}

rows read_rows(const token_list *tokens, const char *stem) {
    static const char *const kinds[] = {"KERNEL", "VARIABLE", "SPECIALIZE"};
    rows found = {0};
    for (const token *t = tokens->first; t->kind; t++) {
        if (!token_is(t - 1, "cuk__row") || !is_row_macro(t) || !opens(t + 1, "(") || t[1].partner < t + 5 ||
            t[2].kind != TOKEN_STRING || t[4].kind != TOKEN_STRING || !opens(t[1].partner + 1, "(") ||
            !token_is(token_after(t[1].partner + 1), ";"))
            continue;
        const struct row_form *form = find_form(t);
        row r = {t,
                 token_after(t[1].partner + 1) + 1,
                 unquote(t + 2),
                 unquote(t + 4),
                 .kind = form->kind,
                 .target = t[1].partner + 1};
        r.id = format("%s_%.*s", kinds[r.kind], TOKEN_TEXT(&r.name));
        const char *mistake = read_arguments(&r, form);
        if (mistake)
            fail(place_of(t), "the row %.*s %s. A row looks like %s", TOKEN_TEXT(&r.name), mistake, form->example);
        if (!stem || token_is(&r.stem, stem))
            (void)APPEND(found, r);
    }
    EACH (row, r, found)
        if (r->kind == ROW_SPECIALIZE)
            join_to_kernel(r, &found);
    return found;
}

const token *target_name(const row *r) {
    const token *name = &r->name;
    for (const token *t = r->target + 1; t && t < r->target->partner;
         t = token_is(t, "<") ? skip_angles(t, r->target->partner) : t + 1)
        name = t->kind == TOKEN_WORD ? t : name;
    return name;
}
