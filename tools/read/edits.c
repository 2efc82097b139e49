#include "edits.h"

#include "syntax.h"

typedef struct edit {
    text before, after;
    bool is_erased;
} edit;

edits start_edits(const token_list *tokens) {
    return (edits){tokens, (edit *)allocate((size_t)(tokens->end - tokens->first) + 2, sizeof(edit)) + 1};
}

text *before(edits *e, const token *t) {
    return &e->of_token[t - e->tokens->first].before;
}

text *after(edits *e, const token *t) {
    return &e->of_token[t - e->tokens->first].after;
}

void erase(edits *e, const token *first, const token *end) {
    for (const token *t = first; t < end; t++)
        e->of_token[t - e->tokens->first].is_erased = true;
}

bool is_erased(const edits *e, const token *t) {
    return e->of_token[t - e->tokens->first].is_erased;
}

text *replace(edits *e, const token *t) {
    erase(e, t, t + 1);
    return after(e, t);
}

void copy_tokens(const edits *e, text *to, const token *first, const token *end) {
    for (const token *t = first; t < end; t++) {
        /* A copy would escape rewriting, and copies of copies would have no bound on their size. */
        if (starts_launch(t) || token_is(t, "__shared__"))
            fail(place_of(t),
                 "a launch or a __shared__ variable is not supported inside a type, an attribute or a braced argument");
        if (t->kind == TOKEN_DIRECTIVE || is_erased(e, t))
            continue;
        if (t > first && !is_joined(t))
            text_add(to, " ");
        text_append(to, t->start, t->length);
    }
}

void add_edited(text *to, const edits *e, const token *first, const token *last) {
    const char *copied = first->start;
    for (const token *t = first; t <= last; t++) {
        const edit *added = &e->of_token[t - e->tokens->first];
        const bool is_gone = added->is_erased, has_text = added->before.length || added->after.length;
        if (!has_text && !is_gone)
            continue;
        text_append(to, copied, (size_t)(t->start - copied));
        text_append(to, added->before.bytes, added->before.length);
        text_append(to, t->start, is_gone ? 0 : t->length);
        for (size_t i = 0; is_gone && i < t->length; i++)
            if (t->start[i] == '\n')
                text_add(to, "\n");
        text_append(to, added->after.bytes, added->after.length);
        /* Or else the neighbours of an erased token might join. */
        if (is_gone && t->kind != TOKEN_DIRECTIVE && (has_text || t == last || !is_erased(e, t + 1)))
            text_add(to, " ");
        copied = t->start + t->length;
    }
    text_append(to, copied, (size_t)(last->start + last->length - copied));
}

text finish_edits(const edits *e) {
    text output = {0};
    add_edited(&output, e, e->tokens->first - 1, e->tokens->end);
    return output;
}
