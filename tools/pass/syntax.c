#include "syntax.h"

bool is_name(const token *t) {
    return t->kind == TOKEN_WORD && !token_in(t, "return else do case goto throw new delete sizeof and or not xor "
                                                 "bitand bitor compl not_eq co_return if while for switch");
}

bool takes_operand(const token *t) {
    return token_in(t, "alignas __attribute__ __attribute __declspec decltype typeof __typeof __typeof__ "
                       "sizeof alignof noexcept __launch_bounds__ __maxnreg__ __cluster_dims__");
}

const token *after_angles(const token *t, const token *end) {
    for (size_t depth = 0; t < end; t = token_after(t))
        if (token_is(t, "<"))
            depth++;
        else if (token_is(t, ">") && --depth == 0)
            return t + 1;
    return NULL;
}

const token *after_template_head(const token *t, const token *end) {
    const token *rest = t < end && token_is(t, "template") && token_is(t + 1, "<") ? after_angles(t + 1, end) : NULL;
    return rest ? rest : t;
}

/* The name in `(*name)` or `(*name[4])`. */
static const token *name_in_parentheses(const token *open) {
    const token *name = NULL;
    for (const token *t = open + 1; t < open->partner && !t->partner; t++)
        if (t->kind == TOKEN_WORD)
            name = t;
    return name;
}

declarator read_declarator(const token *t, const token *end) {
    declarator found = {0};
    bool settled = false;
    for (size_t angles = 0; t < end && (angles || !token_is(t, ",")); t = token_after(t)) {
        if (token_is(t, "<") && !settled) {
            angles++;
        } else if (angles) {
            angles -= token_is(t, ">");
        } else if (settled || takes_operand(t) || takes_operand(t - 1)) {
            continue;
        } else if (t->kind == TOKEN_WORD) {
            found.name = t;
        } else if (opens(t, "(") && (token_in(t + 1, "* &") || token_is(t->partner + 1, "["))) {
            found.name = name_in_parentheses(t);
            settled = true;
        } else if (opens(t, "(")) {
            found.parameters = t;
            settled = true;
        } else {
            settled = token_is(t, "=") || (token_is(t, "[") && !token_is(t + 1, "["));
        }
    }
    found.end = t < end ? t : end;
    return found;
}

bool read_qualified_name(const token *t, const token *end, qualified_name *name) {
    while (t < end && opens(t, "(") && t->partner == end - 1)
        t++, end--;
    *name = (qualified_name){t, NULL, end};
    for (t += token_is(t, "::"); t < end; t++) {
        t += token_is(t, "template");
        if (t >= end || t->kind != TOKEN_WORD)
            return false;
        name->last_word = t++;
        if (t < end && token_is(t, "<"))
            t = after_angles(t, end);
        if (t == end || !t || !token_is(t, "::"))
            return t == end;
    }
    return false;
}
