/* This must be decided before the link. The linker replaces a variable that no kernel writes by its first value, and
   leaves no trace of it, although the host may write it. */
#include "ptx.h"

#include "opening.h"

#include <stdlib.h>

typedef struct symbol {
    const token *name;
    const token *first, *end; /* its body or initialiser; null if it is only declared */
    bool is_function, has_linkage, reached;
} symbol;

typedef struct module {
    symbol *symbols;
    size_t count;
} module;

static bool is_directive(const token *t, const char *words) {
    return token_is(t - 1, ".") && token_in(t, words);
}

/* Not a directive, a register, an instruction or a label. */
static bool is_name(const token *t) {
    return t->kind == TOKEN_WORD && !token_in(t - 1, ". % ; { } :") &&
           !(token_is(t + 1, ".") && t[1].start == t->start + t->length);
}

static symbol *find_symbol(const module *m, const token *name) {
    for (symbol *s = m->symbols; s < m->symbols + m->count; s++)
        if (tokens_equal(s->name, name))
            return s;
    return NULL;
}

/* `t` is the directive that begins it. Returns its last token. */
static const token *read_symbol(module *m, const token *t) {
    symbol read = {.is_function = token_in(t, "entry func"), .has_linkage = token_in(t - 2, "visible extern")};
    while (t->kind && !is_name(t))
        t = token_after(t);
    read.name = t;
    while (t->kind && !token_in(t, "= {") && !(token_is(t, ";") && t[-1].kind != TOKEN_STRING))
        t = token_after(t);
    if (token_is(t, "=")) {
        for (read.first = t; t->kind && !token_is(t, ";");)
            read.end = ++t;
    } else if (t->partner) {
        read.first = t;
        read.end = t = t->partner;
    }
    symbol *known = find_symbol(m, read.name);
    if (!known) {
        m->symbols = grow(m->symbols, m->count, sizeof *m->symbols);
        m->symbols[m->count++] = read;
    } else if (read.first) {
        *known = read;
    }
    return t->kind ? t : t - 1;
}

/* Strings, the first values of local arrays and the math library's tables. They are constant, and have no name.
   A variable that the user has named like one is visible to other sources. */
static bool is_literal(const symbol *s) {
    return !s->has_linkage && (token_begins(s->name, "$") || token_begins(s->name, "__unnamed_") ||
                               token_begins(s->name, "__const_") || token_begins(s->name, "__cudart_"));
}

/* The driver supplies these to every module of a context. */
static bool is_system_call(const token *name) {
    return token_in(name, ARGUMENT_FUNCTION " vprintf malloc free __assertfail __nv_aligned_device_malloc") ||
           token_begins(name, "__cuda_");
}

/* `taps`, of __nv_static_5_abcde_taps or of _ZN4blur4tapsE. What is not understood stays as it is. */
static void add_plain_name(text *to, const token *name) {
    const char *start = name->start, *end = start + name->length;
    char *after = NULL;
    if (token_begins(name, "__nv_static_")) {
        size_t skipped = strtoul(start + strlen("__nv_static_"), &after, 10) + strlen("__");
        start = skipped < (size_t)(end - after) ? after + skipped : start;
    }
    size_t length = (size_t)(end - start);
    for (const char *at = strncmp(start, "_Z", 2) ? end : start; at < end; at++) {
        size_t part = *at >= '1' && *at <= '9' ? strtoul(at, &after, 10) : 0;
        if (part && part <= (size_t)(end - after)) {
            start = after, length = part;
            at = after + part - 1;
        }
    }
    text_append(to, start, length);
}

static void blame(text *obstacle, const char *before, const token *name, const char *after) {
    text_add(obstacle, before);
    add_plain_name(obstacle, name);
    text_add(obstacle, after);
}

static void follow(const module *m, symbol *from, text *obstacle) {
    bool in_call = false;
    from->reached = true;
    for (const token *t = from->first; t != from->end && !obstacle->length; t++) {
        in_call = token_is(t, "call") || (in_call && !token_is(t, ";"));
        if (is_directive(t, "callprototype calltargets"))
            text_add(obstacle, "it calls through a function pointer or a virtual function, and a specialized version "
                               "is in another module");
        bool may_be_symbol = from->is_function ? is_name(t) : t->kind == TOKEN_WORD;
        symbol *used = may_be_symbol ? find_symbol(m, t) : NULL;
        if (!used)
            continue;
        if (!used->is_function && !is_literal(used))
            blame(obstacle, "it uses the device variable `", t,
                  "`, and a specialized version would have a second copy. Pass the variable's address as an argument");
        else if (used->is_function && !in_call)
            text_add(obstacle, "it takes the address of a function or launches a kernel, and a specialized version is "
                               "in another module");
        else if (used->is_function && !used->first && !is_system_call(t))
            text_printf(obstacle, "it calls %.*s, which is not defined in its source", TOKEN_TEXT(t));
        else if (!used->reached)
            follow(m, used, obstacle);
    }
}

static symbol *find_named(const module *m, const char *name) {
    return find_symbol(m, &(token){.start = name, .length = strlen(name)});
}

void inspect_kernel(const text *ptx, const char *id, text *entry, text *obstacle) {
    token_list tokens = read_tokens(ptx->bytes, ptx->length, "");
    module m = {0};
    for (const token *t = tokens.first; t->kind; t = token_after(t))
        if (is_directive(t, "entry func global const"))
            t = read_symbol(&m, t);

    text pointer_name = {0};
    text_printf(&pointer_name, KERNEL_POINTER "%s", id);
    const symbol *pointer = find_named(&m, pointer_name.bytes), *argument = find_named(&m, ARGUMENT_FUNCTION);
    symbol *kernel = pointer && pointer->first ? find_symbol(&m, pointer->first + 1) : NULL;
    if (kernel && kernel->first) {
        text_append(entry, kernel->name->start, kernel->name->length);
        follow(&m, kernel, obstacle);
    }
    if (!obstacle->length && !(entry->length && argument && argument->reached))
        text_add(obstacle, "its source has no definition of it that gives a name to any of these parameters");
    free(pointer_name.bytes);
    free(m.symbols);
    free_tokens(&tokens);
}
