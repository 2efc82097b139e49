/* This must be decided before the link. The linker replaces a variable that no kernel writes by its first value, and
   leaves no trace of it, although the host may write it. */
#include "specialize.h"

#include <stdlib.h>

static bool is_directive(const token *t, const char *words) {
    return token_is(t - 1, ".") && token_in(t, words);
}

/* Not a directive, a register, an instruction or a label. */
static bool is_symbol(const token *t) {
    return t->kind == TOKEN_WORD && !token_in(t - 1, ". % ; { } :") && !(token_is(t + 1, ".") && is_joined(t + 1));
}

/* `t` is the directive that begins it. Returns its last token. */
static const token *read_symbol(name_map *m, const token *t) {
    ptx_symbol read = {.is_function = token_in(t, "entry func"), .has_linkage = token_in(t - 2, "visible extern")};
    while (t->kind && !is_symbol(t))
        t = token_after(t);
    read.name = t;
    while (t->kind && !token_in(t, "= {") && !(token_is(t, ";") && t[-1].kind != TOKEN_STRING))
        t = token_after(t);
    if (token_is(t, "=")) {
        for (read.first = t; t->kind && !token_is(t, ";");)
            read.end = ++t;
    } else if (opens(t, "{")) {
        read.first = t;
        read.end = t = t->partner;
    }
    ptx_symbol *known = place_value(m, TOKEN_NAME(read.name), sizeof *known);
    if (!known->name || read.first)
        *known = read;
    return t->kind ? t : t - 1;
}

/* Strings, the first values of local arrays and the math library's tables. They are constant, and have no name.
   A variable that the user has named like one is visible to other sources. */
static bool is_literal(const ptx_symbol *s) {
    return !s->has_linkage && (token_begins(s->name, "$") || token_begins(s->name, "__unnamed_") ||
                               token_begins(s->name, "__const_") || token_begins(s->name, "__cudart_"));
}

/* The driver supplies these to every module of a context. */
static bool is_system_call(const token *name) {
    return token_in(name, ARGUMENT_FUNCTION " vprintf malloc free __assertfail __nv_aligned_device_malloc") ||
           token_begins(name, "__cuda_");
}

/* `taps`, of __nv_static_5_abcde_taps or of _ZN4blur4tapsE. What is not understood stays as it is. */
static const char *plain_name(const token *name) {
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
    return format("%.*s", (int)length, start);
}

/* Returns the obstacle, if there is one. Adds to `reached` what `from` is the first to use. */
static const char *follow(const name_map *m, const ptx_symbol *from, ptx_symbols *reached) {
    bool in_call = false;
    for (const token *t = from->first; t != from->end; t++) {
        in_call = token_is(t, "call") || (in_call && !token_is(t, ";"));
        if (is_directive(t, "callprototype calltargets"))
            return "it calls through a function pointer or a virtual function, and a specialized version is in another "
                   "module";
        ptx_symbol *used = (from->is_function ? is_symbol(t) : t->kind == TOKEN_WORD) ? find_word(m, t) : NULL;
        if (!used)
            continue;
        if (!used->is_function && !is_literal(used))
            return format("it uses the device variable `%s`, and a specialized version would have a second copy. Pass "
                          "the variable's address as an argument",
                          plain_name(t));
        if (used->is_function && !in_call)
            return "it takes the address of a function or launches a kernel, and a specialized version is in another "
                   "module";
        if (used->is_function && !used->first && !is_system_call(t))
            return format("it calls %.*s, which is not defined in its source", TOKEN_TEXT(t));
        if (!used->reached)
            (void)APPEND(*reached, used);
        used->reached = true;
    }
    return NULL;
}

inspection inspect_kernel(const token_list *ptx, const token *name) {
    name_map m = {0};
    for (const token *t = ptx->first; t->kind; t = token_after(t))
        if (is_directive(t, "entry func global const"))
            t = read_symbol(&m, t);

    const char *pointer_name = format(KERNEL_POINTER "%.*s", TOKEN_TEXT(name));
    const ptx_symbol *pointer = find_name(&m, WHOLE(pointer_name)), *argument = find_name(&m, WHOLE(ARGUMENT_FUNCTION));
    ptx_symbol *kernel = pointer && pointer->first ? find_word(&m, pointer->first + 1) : NULL;
    inspection found = {0};
    if (kernel && kernel->first) {
        found.entry = spell(kernel->name, kernel->name + 1);
        (void)APPEND(found.reached, kernel);
    }
    for (size_t i = 0; i < found.reached.count && !found.obstacle; i++)
        found.obstacle = follow(&m, found.reached.items[i], &found.reached);
    if (!found.obstacle && !(found.entry && argument && argument->reached))
        found.obstacle = "its source has no definition of it that gives a name to any of these parameters";
    return found;
}
