#include "pass.h"

#include "../common/findings.h"
#include "device_code.h"
#include "directives.h"
#include "host_calls.h"
#include "launches.h"
#include "lockstep.h"
#include "shared.h"

#include <stdlib.h>

typedef struct pass {
    edits edits;
    scopes scopes;
    shared_variables shared;
    kernel_bounds bounds;
    name_map device_names;
} pass;

/* The standard library writes __attribute__((__noinline__)). */
static bool is_attribute(const scope *in, const token *t) {
    return token_is(t - 1, "::") || (in->kind == SCOPE_GROUP && token_in(in->open - 1, "( [ __declspec"));
}

static void take_keyword(pass *p, scope *in, const token *t) {
    unsigned *keywords = &in->statement.keywords;
    const token *end = t + 1;
    if (token_is(t, "__shared__") && (in->kind == SCOPE_BLOCK || in->kind == SCOPE_NAMESPACE)) {
        *keywords |= KEYWORD_SHARED;
    } else if (token_is(t, "__global__")) {
        *keywords |= KEYWORD_KERNEL;
    } else if (token_in(t, "__device__ __constant__")) {
        *keywords |= KEYWORD_DEVICE;
    } else if (token_in(t, "__host__ __managed__")) {
        *keywords |= KEYWORD_HOST;
    } else if (token_in(t, "__launch_bounds__ __maxnreg__") && opens(t + 1, "(")) {
        *keywords |= KEYWORD_KERNEL;
        end = token_after(t + 1);
    } else if (!token_in(t, "__shared__ __grid_constant__ __inline_hint__") &&
               (!token_is(t, "__noinline__") || is_attribute(in, t))) {
        return;
    }
    if (!is_erased(&p->edits, t))
        erase(&p->edits, t, end);
}

/* A name with no mangling that only device code can use must not stand for the C library's, or the program's own. So
   the object gets a mark for `isolate`: cuk__device_function_NAME or cuk__device_variable_NAME. */
static void mark_device_names(pass *p, const scope *in, const token *end) {
    const token *t = in->statement.first;
    const bool has_c_linkage = t[1].kind == TOKEN_STRING ? token_is(t + 1, "\"C\"") : in->has_c_linkage;
    for (declarator next; t < end && !token_is(t, "template"); t = next.end + 1) {
        next = read_declarator(t, end);
        if (!next.name || token_is(next.name - 1, "::") ||
            !(has_c_linkage || (!next.parameters && !in->namespace_hash)))
            continue;
        if (!(*place_number(&p->device_names, next.name->start, next.name->length))++)
            text_printf(before(&p->edits, p->edits.tokens->end),
                        " extern \"C\" { extern char cuk__device_%s_%.*s; char cuk__device_%s_%.*s; }",
                        next.parameters ? "function" : "variable", TOKEN_TEXT(next.name),
                        next.parameters ? "function" : "variable", TOKEN_TEXT(next.name));
    }
}

static void end_declaration(pass *p, const scope *in, const token *end) {
    const statement *s = &in->statement;
    if (s->keywords & KEYWORD_SHARED && token_is(end, ";"))
        declare_shared(&p->shared, &p->edits, in, end);
    else if (s->keywords & KEYWORD_SHARED)
        refuse(&p->edits, s->first, "this __shared__ declaration does not end with a semicolon");
    else if (in->kind != SCOPE_NAMESPACE)
        return;
    else if (s->keywords & KEYWORD_KERNEL)
        declare_kernel(&p->bounds, s->first, end);
    else if (s->keywords == KEYWORD_DEVICE)
        mark_device_names(p, in, end);
    else if (token_is(s->first, "using"))
        declare_using(&p->bounds, s->first, end);
}

static void read_declarations(pass *p) {
    for (const token *t = p->edits.tokens->first; t->kind && !p->edits.failed; t++) {
        if (t->kind == TOKEN_DIRECTIVE)
            continue;
        enter_token(&p->scopes, t);
        scope *in = current_scope(&p->scopes);
        if (t->kind == TOKEN_WORD && token_begins(t, "__"))
            take_keyword(p, in, t);
        p->shared.relocatable |= token_is(t, "cuk__is_relocatable");
        if (token_is(t - 1, "cuk__homes_go_here"))
            p->bounds.homes = t;
        follow_shared(&p->shared, in, t);
        if (t->kind == TOKEN_PUNCTUATION && ends_declaration(in, t))
            end_declaration(p, in, t);
        else if (in->statement.keywords & KEYWORD_SHARED && (t->partner ? t->partner < t : !t[1].kind))
            refuse(&p->edits, in->statement.first, "this __shared__ declaration does not end with a semicolon");
        leave_token(&p->scopes, t);
    }
}

/* The glue asks for a row's bounds with cuk__bounds_of(static_cast<type>(kernel)). */
static void rewrite_bounds_query(pass *p, const token *t) {
    const token *close = t[1].partner;
    qualified_name kernel;
    bool is_named = opens(close - 1, ")");
    if (is_named)
        is_named =
            read_qualified_name(close[-1].partner + 1 + token_is(close[-1].partner + 1, "&"), close - 1, &kernel);
    write_bounds_query(&p->bounds, &p->edits, before(&p->edits, t), is_named ? &kernel : NULL, "auto &...cuk__all",
                       "cuk__all...");
    erase(&p->edits, t, close + 1);
}

static void rewrite_uses_of_kernels(pass *p) {
    const token *previous = p->edits.tokens->first - 1;
    for (const token *t = p->edits.tokens->first; t->kind && !p->edits.failed; t++) {
        if (starts_launch(t)) {
            rewrite_launch(&p->edits, &p->bounds, t, previous);
            previous = t;
        } else if (token_is(t, "cuk__bounds_of") && opens(t + 1, "(")) {
            rewrite_bounds_query(p, t);
            t = t[1].partner;
        }
    }
}

/* Beside a GPU, tools/prepare has done this already. */
static void give_rows_their_traits(pass *p) {
    for (const token *t = p->edits.tokens->first; t->kind; t++) {
        if (token_is(t, "cuk__examine_here")) {
            const finding_list found = examine_kernels(p->edits.tokens, EXAMINE_NAMES, p->edits.messages);
            for (size_t i = 0; i < found.count; i++)
                text_printf(replace(&p->edits, found.items[i].marker), "\"%u\"", found.items[i].traits);
            free(found.items);
            return;
        }
    }
}

bool run_pass(const text *input, const token_list *tokens, text *output, text *messages) {
    pass p = {.edits = start_edits(tokens, messages)};
    warn_of_lockstep(tokens, messages);
    erase_restrict(&p.edits);
    redirect_printf(&p.edits);
    read_declarations(&p);
    rewrite_uses_of_kernels(&p);
    rewrite_host_calls(&p.edits, &p.bounds);
    give_rows_their_traits(&p);
    finish_bounds(&p.bounds, &p.edits);
    finish_shared(&p.shared, &p.edits);
    rewrite_directives(&p.edits);
    finish_edits(&p.edits, input, output);
    free(p.scopes.stack);
    free_names(&p.device_names);
    return !p.edits.failed;
}
