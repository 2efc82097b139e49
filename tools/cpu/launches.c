#include "launches.h"

/* `t` is a >. Returns its <, or null. */
static const token *opening_angle(const token *t, const token *limit) {
    for (size_t depth = 0; t > limit && !token_is(t, ";"); t = (t->partner && t->partner < t ? t->partner : t) - 1)
        if (token_is(t, ">"))
            depth++;
        else if (token_is(t, "<") && --depth == 0)
            return t;
    return NULL;
}

static bool ends_operand(const token *t) {
    if (opens(t, ")"))
        return !token_in(t->partner - 1, "if while for switch constexpr") && !token_is(t - 1, "void");
    return is_name(t) || token_in(t, "] >");
}

/* Returns the first token of the kernel that ends at `t`, which must come after `limit`; or null. */
static const token *start_of_kernel(const token *t, const token *limit) {
    while (t && t > limit) {
        if (token_is(t, ">")) {
            t = opening_angle(t, limit);
            t = t ? t - 1 : NULL;
        } else if (opens(t, ")") || opens(t, "]")) {
            if (!ends_operand(t->partner - 1))
                return t->partner > limit ? t->partner : NULL;
            t = t->partner - 1;
        } else if (is_name(t)) {
            const token *joint = t - 1 - token_is(t - 1, "template");
            if (!token_in(joint, ":: . ->"))
                return t;
            if (!ends_operand(joint - 1))
                return joint;
            t = joint - 1;
        } else {
            return NULL;
        }
    }
    return NULL;
}

/* Returns the parenthesis after >>>, or null. It is the last such, since template arguments can end the same way. */
static const token *find_arguments(const token *t) {
    const token *found = NULL;
    for (size_t angles = 0; t->kind && !token_in(t, "; ) ] }") && !starts_launch(t); t = token_after(t)) {
        if (angles >= 3 && opens(t, "("))
            found = t;
        if (t->kind != TOKEN_DIRECTIVE)
            angles = token_is(t, ">") ? angles + 1 : 0;
    }
    return found;
}

/* `previous` starts the launch before, or is the edge before the first token. */
static void rewrite_launch(edits *e, const token *open, const token *previous) {
    const token *kernel = start_of_kernel(open - 1, previous), *configuration = open + 1 + token_is(open, "<<");
    const token *call = find_arguments(configuration);
    if (!kernel || !call)
        fail(place_of(open), kernel ? "this launch does not have the form kernel<<<grid, block>>>(arguments)"
                                    : "no kernel's name comes before this <<<");
    /* A kernel knows its own name, but not how its template arguments are written. */
    qualified_name name;
    const bool names_instance = read_qualified_name(kernel, open, &name) && token_is(name.end - 1, ">");
    text_printf(before(e, kernel), " (::cuk__cpu::configure(%s, ",
                names_instance ? quote(spell(name.first, name.end)) : "nullptr");
    const token *close = call;
    for (int angles = 0; angles < 3; angles += close->kind != TOKEN_DIRECTIVE)
        close--;
    text_add(before(e, close), "), ");
    copy_tokens(e, before(e, close), kernel, open);
    erase(e, kernel, configuration);
    erase(e, close, call);
    text_add(after(e, call->partner), ", ::cuk__cpu::require_launched())");
}

void rewrite_launches(edits *e) {
    const token *previous = e->tokens->first - 1;
    for (const token *t = e->tokens->first; t->kind; t++) {
        if (starts_launch(t) && !is_erased(e, t)) {
            rewrite_launch(e, t, previous);
            previous = t;
        }
    }
}

/* What makes a kernel's name, in its own body, mean this instance. Those after a pack can only be deduced. */
static const char *spell_template_arguments(edits *e, const declaration *kernel) {
    if (!is_template(kernel))
        return "";
    if (is_specialization(kernel))
        return token_is(kernel->name + 1, "<") ? spell(kernel->name + 1, kernel->list) : "<>";
    text arguments = {0};
    for (const token *t = kernel->head + 2; t < kernel->first && !ends_with(string_of(&arguments), "...");) {
        declarator p = read_declarator(t, kernel->first - 1, false);
        if (p.end[-1].kind == TOKEN_WORD && token_in(p.end - 2, "class typename ..."))
            p.name = p.end - 1;
        text_printf(&arguments, "%s%s%s", arguments.length ? ", " : "", name_parameter(e, &p), dots_of(&p));
        t = p.next + 1;
    }
    return format("<%s>", string_of(&arguments));
}

/* The runtime reads a list as C, where each comma ends a parameter. */
static const char *spell_for_messages(const declaration *kernel) {
    const declarators parameters = read_parameters(kernel->list);
    text list = {0};
    EACH (const declarator, p, parameters)
        text_printf(&list, "%s,", find_token(p->first, p->end, "<") ? "template" : spell(p->first, p->end));
    return string_of(&list);
}

void write_stubs(edits *e, const device_functions *functions, const kernel_bounds *bounds) {
    EACH (const device_function, f, *functions) {
        const declaration *kernel = f->within;
        if (!f->declared.body || !has_specifier(&f->declared, "__global__"))
            continue;
        if (!kernel->list || kernel->body != f->declared.body)
            fail(place_of(kernel->head),
                 "this declaration's < has no >. If it compares, put the comparison in parentheses");
        const char *name = spell(kernel->name, kernel->name + 1), *instance = spell_template_arguments(e, kernel);
        const bool is_hidden = find_token(kernel->list, kernel->body, name) != NULL;
        const forwarded parameters = forward_parameters(e, kernel);
        text_printf(prologue_of(e, kernel),
                    " if (!::cuk__cpu::this_block) return ::cuk__cpu::stub<::cuk__cpu::signature<%s>, "
                    "%s%s>::launch(%s, \"%s\", %s%s);",
                    parameters.types, is_hidden ? format("::%s", qualified_name_of(kernel)) : name, instance,
                    write_bounds_query(bounds, "", kernel->name, instance), name, quote(spell_for_messages(kernel)),
                    parameters.arguments);
    }
}
