#include "declarations.h"

#include <stdlib.h>

bool is_type_keyword(const token *t) {
    return token_in(t, "void bool _Bool char short int long signed __signed__ unsigned float double _Complex "
                       "__complex__ __int8 __int16 __int32 __int64 __int128");
}

bool is_restrict(const token *t) {
    return token_in(t, "restrict __restrict __restrict__");
}

bool is_qualifier(const token *t) {
    return is_restrict(t) || token_in(t, "const __const volatile __volatile__ register typename _Atomic __extension__ "
                                         "__grid_constant__ __unaligned __ptr64 __cdecl _Nonnull _Nullable");
}

const token *skip_attributes(const token *t) {
    for (;;) {
        if (t->kind == TOKEN_DIRECTIVE || (token_is(t, "[") && token_is(t + 1, "[")))
            t = token_after(t);
        else if (t->kind == TOKEN_WORD && token_is(t + 1, "(") &&
                 token_in(t, "__attribute__ __attribute __declspec alignas _Alignas __align__ "
                             "__launch_bounds__ __cluster_dims__ __block_size__ __maxnreg__"))
            t = token_after(t + 1);
        else
            return t;
    }
}

const token *skip_angles(const token *open, const token *end) {
    size_t depth = 0;
    for (const token *t = open; t < end && !token_is(t, ";"); t = token_after(t)) {
        depth += token_is(t, "<");
        if (token_is(t, ">") && --depth == 0)
            return t + 1;
    }
    return NULL;
}

/* A word whose brackets are not a function's parameters. */
static bool takes_operand(const token *t) {
    return token_in(t, "decltype typeof __typeof__ __typeof noexcept throw requires asm __asm __asm__ static_assert "
                       "_Static_assert sizeof explicit _Atomic");
}

static const token *skip_template_heads(const token *t, const token *end) {
    while (token_is(t, "template") && token_is(t + 1, "<") && skip_angles(t + 1, end))
        t = skip_angles(t + 1, end);
    return t;
}

/* Sets the name and the list if they start at `t`, and returns the next token to look at. */
static const token *read_function_name(declaration *found, const token *t, const token *end) {
    const token *next = t + 1;
    if (token_is(t, "operator")) {
        for (next += next < end; next < end && !token_in(next, "( ;");)
            next = token_after(next);
    } else if (token_is(next, "<") && skip_angles(next, end)) {
        next = skip_angles(next, end);
    }
    if (token_is(next, "(") && next->partner && !token_in(next + 1, "* &") && !takes_operand(t) &&
        !is_type_keyword(t)) {
        found->name = t;
        found->list = next;
    }
    return next;
}

/* Of several names with brackets the last is the function's, since the others can only be unknown macros. */
static declaration read_declaration(const token *t, const token *end) {
    declaration found = {.head = t, .first = skip_template_heads(t, end)};
    found.is_template = found.first != t;
    bool in_value = false, past_name = false;
    for (t = skip_attributes(found.first); t < end && !token_in(t, "; }"); t = skip_attributes(t)) {
        /* A constructor's `: a{1}, b{2}` has braces before its body. */
        if (token_is(t, "{") && found.list && !in_value && !token_in(token_after(t), ", {")) {
            found.body = t->partner ? t : NULL;
            found.end = token_after(t);
            return found;
        }
        in_value |= token_is(t, "=");
        past_name |= in_value || token_in(t, ": -> { requires");
        t = t->kind == TOKEN_WORD && !past_name ? read_function_name(&found, t, end) : token_after(t);
    }
    found.end = t < end ? t : end;
    return found;
}

/* The { of a namespace or of extern "C" that starts at `t`, or null. */
static const token *find_scope_brace(const token *t) {
    if (token_is(t, "extern") && t[1].kind == TOKEN_STRING)
        return token_is(t + 2, "{") ? t + 2 : NULL;
    t += token_is(t, "inline");
    if (!token_is(t, "namespace"))
        return NULL;
    while (t->kind && !token_in(t, "{ ; ="))
        t = token_after(t);
    return token_is(t, "{") ? t : NULL;
}

static const scope *enter_scope(declaration_list *list, const token *t, const token *brace, const scope *inner) {
    for (; t < brace; t = skip_attributes(token_after(t))) {
        if (t->kind == TOKEN_WORD && !token_in(t, "extern inline namespace")) {
            scope *added = allocate(1, sizeof *added);
            *added = (scope){t, inner, list->scopes};
            inner = list->scopes = added;
        }
    }
    return inner;
}

static void read_scope(declaration_list *list, const token *t, const token *end, const scope *within, unsigned depth) {
    enum { DEEPEST = 256 };
    while (t < end) {
        const token *brace = find_scope_brace(t);
        if (t->kind == TOKEN_DIRECTIVE || token_in(t, "; }")) {
            t++;
        } else if (brace && brace->partner && depth < DEEPEST) {
            read_scope(list, brace + 1, brace->partner, enter_scope(list, t, brace, within), depth + 1);
            t = brace->partner + 1;
        } else {
            declaration found = read_declaration(t, end);
            found.scope = within;
            list->items = grow(list->items, list->count, sizeof *list->items);
            list->items[list->count++] = found;
            t = found.end > t ? found.end : t + 1;
        }
    }
}

declaration_list find_declarations(const token_list *tokens) {
    declaration_list list = {0};
    read_scope(&list, tokens->first, tokens->end, NULL, 0);
    return list;
}

void free_declarations(declaration_list *list) {
    for (scope *next; list->scopes; list->scopes = next) {
        next = list->scopes->next;
        free(list->scopes);
    }
    free(list->items);
}

bool is_kernel(const declaration *function) {
    for (const token *t = function->first; function->name && t < function->name; t++)
        if (token_is(t, "__global__") || (token_is(t, "global") && token_is(t - 1, "(")))
            return true;
    return false;
}

/* The name is the first word, after the type, that is not a keyword. */
const token *find_declared_name(const token *first, const token *end, bool after_type) {
    for (const token *t = skip_attributes(first); t < end; t = skip_attributes(t)) {
        if (token_is(t, "<") && skip_angles(t, end)) {
            t = skip_angles(t, end);
        } else if (t->kind != TOKEN_WORD) {
            if (!token_in(t, "* & && :: ... { ("))
                break;
            after_type |= token_is(t, "{");
            t = token_is(t, "{") ? token_after(t) : t + 1;
        } else if (takes_operand(t) && token_is(t + 1, "(")) {
            after_type = true;
            t = token_after(t + 1);
        } else if (is_qualifier(t) || token_in(t, "struct class union enum") || token_is(t + 1, "::")) {
            t++;
        } else if (after_type && !is_type_keyword(t) && !token_is(t - 1, "::")) {
            return t;
        } else {
            after_type = true;
            t++;
        }
    }
    return NULL;
}

/* In a default argument, < opens a template's arguments only if they are followed as a template's would be. */
static const token *skip_default(const token *t, const token *end) {
    while (t < end && !token_is(t, ",")) {
        const token *closed = token_is(t, "<") ? skip_angles(t, end) : NULL;
        t = closed && (closed == end || token_in(closed, "( { :: ,")) ? closed : token_after(t);
    }
    return t;
}

parameter_list read_parameters(const token *open) {
    parameter_list list = {0};
    const token *close = open->partner;
    if (open + 1 == close || (open + 2 == close && token_is(open + 1, "void")))
        return list;
    for (const token *t = open; t < close;) {
        parameter found = {.first = ++t};
        while (t < close && !token_in(t, ", ="))
            t = token_is(t, "<") && skip_angles(t, close) ? skip_angles(t, close) : token_after(t);
        found.end = t;
        found.name = find_declared_name(found.first, found.end, false);
        list.items = grow(list.items, list.count, sizeof *list.items);
        list.items[list.count++] = found;
        t = skip_default(t, close);
    }
    return list;
}
