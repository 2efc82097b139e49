#include "device_code.h"

#include "syntax.h"

bool next_device_function(device_function *f) {
    for (const token *t = f->end; t->kind; t++) {
        if (!token_begins(t, "__") || !token_in(t, "__global__ __device__"))
            continue;
        *f = (device_function){.keyword = t};
        for (; t->kind && !token_in(t, "; } )") && (!token_is(t, "=") || token_is(t - 1, "operator"));
             t = token_after(t)) {
            if (opens(t, "(") && !f->parameters && !takes_operand(t - 1) && !token_is(t - 1, "__launch_bounds__") &&
                !(token_is(t - 1, "operator") && opens(t + 2, "(")))
                f->parameters = t;
            /* A constructor's initializers may have braces too. */
            if (opens(t, "{") && !(token_in(t->partner + 1, "{ ,") && !token_in(t - 1, ") mutable"))) {
                f->body = t;
                break;
            }
        }
        f->end = f->body ? token_after(t) : t;
        if (f->parameters)
            return true;
        t = f->end - 1;
    }
    return false;
}

static bool is_gcc(const token_list *tokens) {
    bool is_gnu = false, is_clang = false;
    for (const token *t = tokens->first; t->kind == TOKEN_DIRECTIVE; t++) {
        is_gnu |= token_begins(t, "#define __GNUC__ ");
        is_clang |= token_begins(t, "#define __clang__ ");
    }
    return is_gnu && !is_clang;
}

void erase_restrict(edits *e) {
    if (is_gcc(e->tokens))
        return;
    for (device_function f = {.end = e->tokens->first}; next_device_function(&f);)
        for (const token *t = f.parameters; t < f.end; t++)
            if (token_begins(t, "__restrict") && token_in(t, "__restrict__ __restrict") && !token_in(t + 1, "* &"))
                erase(e, t, t + 1);
}

/* Such as a logger's member function, which a bare call might mean. */
static bool has_own_printf(const token_list *tokens) {
    for (const token *t = tokens->first; t->kind; t++)
        if (token_is(t, "printf") && !t->in_system_header && token_in(t - 1, "void int") && t[-2].kind != TOKEN_STRING)
            return true;
    return false;
}

void redirect_printf(edits *e) {
    if (has_own_printf(e->tokens))
        return;
    for (device_function f = {.end = e->tokens->first}; next_device_function(&f);) {
        for (const token *t = f.body; t && t < f.end; t++) {
            if (!token_is(t, "printf") || !opens(t + 1, "(") || token_in(t - 1, ". ->"))
                continue;
            if (!token_is(t - 1, "::") || token_is(t - 2, "std") || !is_name(t - 2))
                text_add(replace(e, t), "cuk__printf");
        }
    }
}
