#include "bounds.h"

#include <stdlib.h>

/* A specialization cannot have another type than its template's twin, so then the name's bounds stay unknown. */
enum { BOUNDED = 1, SPECIALIZED = 2, DECLARED = 4, DEFINED = 8, IS_STATIC = 16, HAS_HOME = 32 };

typedef struct kernel_declaration {
    const token *first, *after_head, *name;
    const token *parameters; /* null in a using-declaration */
    const token *bounds;     /* its opening parenthesis, or null */
} kernel_declaration;

static void add(kernel_bounds *bounds, kernel_declaration declaration) {
    bounds->all = grow(bounds->all, bounds->count, sizeof *bounds->all);
    bounds->all[bounds->count++] = declaration;
}

void declare_kernel(kernel_bounds *bounds, const token *first, const token *end) {
    const token *after_head = after_template_head(first, end);
    const declarator function = read_declarator(after_head, end);
    const bool is_instantiation = token_is(after_head + token_is(after_head, "extern"), "template");
    if (!function.name || !function.parameters || is_instantiation || token_is(first, "typedef"))
        return;
    size_t *facts = place_number(&bounds->by_name, function.name->start, function.name->length);
    *facts |= token_is(end, ";") ? DECLARED : DEFINED;
    if (after_head == first + 3)
        *facts |= SPECIALIZED;
    if (token_is(function.name - 1, "::"))
        return;
    kernel_declaration declaration = {first, after_head, function.name, function.parameters, NULL};
    for (const token *t = after_head; t < end; t = token_after(t))
        if (token_is(t, "static")) {
            *facts |= IS_STATIC;
        } else if (token_is(t, "__launch_bounds__") && opens(t + 1, "(")) {
            declaration.bounds = t + 1;
            *facts |= BOUNDED;
        }
    add(bounds, declaration);
}

void declare_using(kernel_bounds *bounds, const token *first, const token *end) {
    qualified_name name;
    if (read_qualified_name(first + 1, end, &name) && name.last_word == end - 1 &&
        find_number(&bounds->by_name, end[-1].start, end[-1].length))
        add(bounds, (kernel_declaration){.first = first, .name = end - 1});
}

static bool has_twin(const kernel_bounds *bounds, const token *name) {
    return (find_number(&bounds->by_name, name->start, name->length) & (BOUNDED | SPECIALIZED)) == BOUNDED;
}

static bool is_elsewhere(const kernel_bounds *bounds, const token *name) {
    return bounds->homes &&
           (find_number(&bounds->by_name, name->start, name->length) & (DECLARED | DEFINED | IS_STATIC)) == DECLARED;
}

static void write_call_of_twin(edits *e, text *to, const qualified_name *kernel, const char *parameters,
                               const char *arguments) {
    text_printf(to, "[](auto cuk__rank%s%s) -> decltype(", *parameters ? ", " : "", parameters);
    copy_tokens(e, to, kernel->first, kernel->last_word);
    text_add(to, " cuk__bounds_");
    copy_tokens(e, to, kernel->last_word, kernel->end);
    text_printf(to, "(cuk__rank%s%s)) { return {}; }", *arguments ? ", " : "", arguments);
}

void write_bounds_query(const kernel_bounds *bounds, edits *e, text *to, const qualified_name *kernel,
                        const char *parameters, const char *arguments) {
    const bool has_home = kernel && is_elsewhere(bounds, kernel->last_word);
    if (has_home)
        text_printf(to, "::cuk__cpu::elsewhere<&::cuk__home_%.*s>(", TOKEN_TEXT(kernel->last_word));
    if (kernel && has_twin(bounds, kernel->last_word))
        write_call_of_twin(e, to, kernel, parameters, arguments);
    else
        text_add(to, has_home ? "[] {}" : "nullptr");
    text_add(to, has_home ? ")" : "");
}

static void write_home(kernel_bounds *bounds, edits *e, const token *name) {
    size_t *facts = place_number(&bounds->by_name, name->start, name->length);
    if (!bounds->homes || *facts & (HAS_HOME | IS_STATIC))
        return;
    *facts |= HAS_HOME;
    text_printf(after(e, bounds->homes), " extern \"C\" const cuk__cpu_kernel *const cuk__home_%.*s;",
                TOKEN_TEXT(name));
    if (*facts & DEFINED)
        text_printf(before(e, e->tokens->end), " const cuk__cpu_kernel *const cuk__home_%.*s = ::cuk__cpu::home<>;",
                    TOKEN_TEXT(name));
}

static void declare_twin(edits *e, const kernel_declaration *kernel) {
    text *to = before(e, kernel->first);
    if (!kernel->parameters) {
        copy_tokens(e, to, kernel->first, kernel->name);
        text_printf(to, " cuk__bounds_%.*s; ", TOKEN_TEXT(kernel->name));
        return;
    }
    text_add(to, "extern \"C++\" { ");
    copy_tokens(e, to, kernel->first, kernel->after_head);
    text_add(to, " [[maybe_unused]] ::cuk__cpu::bound<::cuk__cpu::first(");
    if (kernel->bounds)
        spell_tokens(to, kernel->bounds + 1, kernel->bounds->partner);
    text_printf(to, "%s)> cuk__bounds_%.*s(::cuk__cpu::%sbounded", kernel->bounds ? "" : "0", TOKEN_TEXT(kernel->name),
                kernel->bounds ? "" : "un");
    const token *first = kernel->parameters + 1, *end = kernel->parameters->partner;
    if (first + token_is(first, "void") < end) {
        text_add(to, ", ");
        copy_tokens(e, to, first, end);
    }
    text_add(to, "); } ");
}

void finish_bounds(kernel_bounds *bounds, edits *e) {
    for (size_t i = 0; i < bounds->count; i++) {
        write_home(bounds, e, bounds->all[i].name);
        if (has_twin(bounds, bounds->all[i].name))
            declare_twin(e, &bounds->all[i]);
    }
    free(bounds->all);
    free_names(&bounds->by_name);
}
