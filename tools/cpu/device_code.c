#include "device_code.h"

device_functions find_device_functions(const declarations *all) {
    device_functions found = {0};
    EACH (const declaration *, d, *all) {
        for (const token *t = (*d)->head; t < (*d)->end; t++) {
            if (!token_begins(t, "__") || !token_in(t, "__global__ __device__"))
                continue;
            const declaration function = read_declaration(t, (*d)->end);
            if (function.kind != DECLARES_CLASS && (function.list || function.body))
                (void)APPEND(found, (device_function){function, *d});
            t = function.kind == DECLARES_CLASS || function.end <= t ? t : function.end - 1;
        }
    }
    return found;
}

/* It gets braces of its own, since some pragmas must come first in theirs. */
text *prologue_of(edits *e, const declaration *kernel) {
    text *prologue = before(e, kernel->body);
    if (!prologue->length) {
        text_add(prologue, "{");
        text_add(after(e, kernel->body->partner), "}");
    }
    return prologue;
}

const char *name_parameter(edits *e, const declarator *p) {
    const token *own = p->name ? p->name : find_token(p->first, p->end, "restrict"); /* no keyword in C++ */
    if (own)
        return spell(own, own + 1);
    const token *place = p->first;
    while (place < p->end && !token_in(place, "[ )"))
        place = opens(place, "(") && !token_in(place + 1, "* &") ? token_after(place) : place + 1;
    const char *name = format(" cuk__%td", place - e->tokens->first);
    if (!ends_with(string_of(before(e, place)), name))
        text_add(before(e, place), name);
    return name;
}

forwarded forward_parameters(edits *e, const declaration *kernel) {
    const declarators parameters = read_parameters(kernel->list);
    text types = {0}, arguments = {0};
    EACH (const declarator, p, parameters) {
        const char *name = name_parameter(e, p);
        text_printf(&types, "%sdecltype(%s)%s", types.length ? ", " : "", name, dots_of(p));
        text_printf(&arguments, ", %s%s", name, dots_of(p));
    }
    return (forwarded){string_of(&types), string_of(&arguments)};
}

/* To clang and cl, __restrict__ promises that no other thread touches the memory during the call, even at a barrier.
   g++ moves nothing across a barrier, and so keeps it, except in a pack, where it would stay in the kernel's type. */
static void erase_restrict(edits *e, const declaration *function, bool keeps) {
    for (const token *t = function->first; t < function->end; t++)
        if (token_in(t, "__restrict__ __restrict") && !token_in(t + 1, "* &") && (!keeps || token_is(t + 1, "...")))
            erase(e, t, t + 1);
}

/* Such as a logger's member function, which a bare call might mean. */
static bool has_own_printf(const token_list *tokens) {
    for (const token *t = tokens->first; t->kind; t++)
        if (token_is(t, "printf") && !t->in_system_header && token_in(t - 1, "void int") && t[-2].kind != TOKEN_STRING)
            return true;
    return false;
}

static bool calls_printf(const token *t) {
    return token_is(t, "printf") && opens(t + 1, "(") && !token_in(t - 1, ". ->") &&
           (!token_is(t - 1, "::") || token_is(t - 2, "std") || !is_name(t - 2));
}

/* PTX ends each instruction with a semicolon, and has braces. An empty statement is a barrier for the compiler alone.
 */
static void replace_ptx(edits *e, const token *keyword) {
    const token *open = keyword + 1 + token_in(keyword + 1, "volatile __volatile__ __volatile");
    bool is_ptx = false;
    for (const token *t = open + 1; opens(open, "(") && t->kind == TOKEN_STRING; t++)
        is_ptx |= token_holds(t, ";") || token_holds(t, "{") || token_holds(t, "}") || token_holds(t, "//");
    if (!is_ptx)
        return;
    erase(e, keyword, open->partner + 1);
    text_printf(after(e, keyword),
                "::cuk__cpu::fail(\"it reached inline PTX, which only a GPU can run. Write the same in "
                "C++ under #ifdef CUK_CPU, or list the source under GPU_SOURCES\", {%s, %u})",
                quote(keyword->file), keyword->line);
}

void rewrite_device_code(edits *e, const declarations *all, const device_functions *functions,
                         const pass_options *options) {
    const bool redirects_printf = !has_own_printf(e->tokens);
    EACH (const device_function, f, *functions) {
        erase_restrict(e, &f->declared, !options->is_clang && !options->is_microsoft);
        EACH_DEVICE_TOKEN (t, f) {
            if (token_in(t, "asm __asm __asm__"))
                replace_ptx(e, t);
            else if (redirects_printf && calls_printf(t) && !is_erased(e, t))
                text_add(replace(e, t), "cuk__printf");
        }
    }
    rewrite_shifts(e, all, functions);
}
