#include "edits.h"

#include "syntax.h"

#include <stdlib.h>

typedef struct edit {
    text before, after;
    bool erased;
} edit;

edits start_edits(const token_list *tokens, text *messages) {
    return (edits){tokens, allocate((size_t)(tokens->end - tokens->first) + 1, sizeof(void *)), messages, false};
}

static edit *edit_of(edits *e, const token *t) {
    edit **place = &e->of_token[t - e->tokens->first];
    if (!*place)
        *place = allocate(1, sizeof **place);
    return *place;
}

text *before(edits *e, const token *t) {
    return &edit_of(e, t)->before;
}

text *after(edits *e, const token *t) {
    return &edit_of(e, t)->after;
}

void erase(edits *e, const token *first, const token *end) {
    for (const token *t = first; t < end; t++)
        edit_of(e, t)->erased = true;
}

bool is_erased(const edits *e, const token *t) {
    const edit *change = e->of_token[t - e->tokens->first];
    return change && change->erased;
}

text *replace(edits *e, const token *t) {
    erase(e, t, t + 1);
    return after(e, t);
}

void copy_tokens(edits *e, text *to, const token *first, const token *end) {
    for (const token *t = first; t < end && !e->failed; t++) {
        /* A copy would escape rewriting, and copies of copies would have no bound on their size. */
        if (starts_launch(t) || token_is(t, "__shared__"))
            refuse(
                e, t,
                "a launch or a __shared__ variable is not supported inside a type, an attribute or a braced argument");
        if (t->kind == TOKEN_DIRECTIVE || is_erased(e, t))
            continue;
        if (t > first && t->start != t[-1].start + t[-1].length)
            text_add(to, " ");
        text_append(to, t->start, t->length);
    }
}

void refuse(edits *e, const token *at, const char *reason) {
    if (!e->failed)
        report(e->messages, at, "error", "%s", reason);
    e->failed = true;
}

void finish_edits(edits *e, const text *input, text *output) {
    const char *copied = input->bytes;
    for (const token *t = e->tokens->first; t <= e->tokens->end; t++) {
        edit *change = e->of_token[t - e->tokens->first];
        if (!change)
            continue;
        text_append(output, copied, (size_t)(t->start - copied));
        text_append(output, change->before.bytes, change->before.length);
        if (!change->erased)
            text_append(output, t->start, t->length);
        for (size_t i = 0; change->erased && i < t->length; i++)
            if (t->start[i] == '\n')
                text_add(output, "\n");
        text_append(output, change->after.bytes, change->after.length);
        /* Or else the neighbours of an erased token might join. */
        if (change->erased && t->kind != TOKEN_DIRECTIVE)
            text_add(output, " ");
        copied = t->start + t->length;
        free(change->before.bytes);
        free(change->after.bytes);
        free(change);
    }
    text_append(output, copied, (size_t)(input->bytes + input->length - copied));
    free(e->of_token);
}
