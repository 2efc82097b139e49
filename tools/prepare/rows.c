#include "rows.h"

#include <stdlib.h>

enum { MAX_PARAMETERS = 64 };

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

void spell_id(text *to, const row *r) {
    static const char *const kinds[] = {"KERNEL", "VARIABLE", "SPECIALIZE"};
    text_printf(to, "%s_%.*s", kinds[r->kind], TOKEN_TEXT(&r->name));
}

static token unquote(const token *string) {
    token inside = *string;
    inside.start++;
    inside.length -= 2;
    return inside;
}

static bool is_one_word(const token *quoted) {
    for (size_t i = 0; i < quoted->length; i++)
        if (strchr(" ()*<:.-\\", quoted->start[i]))
            return false;
    return quoted->length > 0;
}

static const char *check_parameters(const row *r) {
    for (const parameter *p = r->types.items; p && p < r->types.items + r->types.count; p++) {
        if (p->first == p->end)
            return token_is(p->end, ")") ? "has a trailing comma in its parameter list" : "has an empty parameter";
        if (token_is(p->end, "="))
            return "has a default argument, which C does not have";
        for (const token *t = p->first; t < p->end; t = token_after(t))
            if (token_in(t, "& && :: <"))
                return "has a reference, a template or a namespace in a type, which C cannot spell";
    }
    return r->types.count > MAX_PARAMETERS ? "has more than 64 parameters" : NULL;
}

/* Reads what follows the name, and returns what is wrong with it, if anything. */
static const char *read_arguments(row *r, const struct row_form *form) {
    const token *open = r->macro + 1, *close = open->partner, *t = open + 5, *group = NULL;
    if (!is_one_word(&r->stem) || !is_one_word(&r->name))
        return "must start with a stem and a name, each one word";
    if (t < close && token_is(close - 1, ","))
        return "has a trailing comma";
    for (size_t i = 0; i < form->groups; i++, t = token_after(group) + 1) {
        group = t;
        if (t >= close || !token_is(t, "(") || !token_in(token_after(t), ", )"))
            return "lacks inner parentheses";
    }
    if (token_is(close + 2, ","))
        return "has a trailing comma after it";
    if (form->kind != ROW_VARIABLE && t <= close)
        return "has too many arguments";
    if (form->kind == ROW_VARIABLE) {
        r->types = (parameter_list){allocate(1, sizeof(parameter)), 1};
        *r->types.items = (parameter){t, close, NULL};
        return t < close ? check_parameters(r) : "has no type";
    }
    if (form->kind == ROW_KERNEL)
        r->types = read_parameters(group);
    return check_parameters(r);
}

static bool check_row(row *r, const struct row_form *form, const name_map *stems, name_map *ids, text *messages) {
    const char *mistake = read_arguments(r, form);
    text id = {0};
    spell_id(&id, r);
    const token *earlier = find_name(ids, id.bytes, id.length);
    add_name(ids, id.bytes, id.length, r->macro);
    free(id.bytes);
    if (mistake)
        report(messages, r->macro, "error", "the row %.*s %s. A row looks like %s", TOKEN_TEXT(&r->name), mistake,
               form->example);
    else if (!find_word(stems, &r->stem))
        report(messages, r->macro, "error",
               "the row %.*s names %.*s, which is the stem of no file in SOURCES or GPU_SOURCES", TOKEN_TEXT(&r->name),
               TOKEN_TEXT(&r->stem));
    else if (earlier)
        report(messages, r->macro, "error", "two %s rows have the name %.*s. The other is on line %u", form->macro,
               TOKEN_TEXT(&r->name), earlier->line);
    else
        return true;
    return false;
}

bool read_rows(const token_list *tokens, const name_map *stems, row_list *rows, text *messages) {
    name_map ids = {0};
    bool well = true;
    for (const token *t = tokens->first; t->kind && well; t++) {
        if (!is_row_macro(t) || !token_is(t - 1, "cuk__row") || !t[1].partner)
            continue;
        const struct row_form *form = find_form(t);
        rows->items = grow(rows->items, rows->count, sizeof *rows->items);
        row *r = &rows->items[rows->count++];
        *r = (row){.macro = t, .stem = unquote(t + 2), .name = unquote(t + 4), .kind = form->kind};
        well = check_row(r, form, stems, &ids, messages);
    }
    free_names(&ids);
    return well;
}

void free_rows(row_list *rows) {
    for (size_t i = 0; i < rows->count; i++)
        free(rows->items[i].types.items);
    free(rows->items);
}
