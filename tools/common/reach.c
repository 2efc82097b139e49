#include "reach.h"

#include <stdlib.h>

bool reaches(const reach *r, const token *first, const token *end) {
    for (const token *t = first; t < end; t++)
        if (r->is_origin(t) || (t->kind == TOKEN_WORD && find_word(&r->names, t)))
            return true;
    return r->everywhere;
}

/* A class is one whole: whatever uses a member has to name the class, or something else that does. */
static void add_declared_names(reach *r, const declaration *d) {
    if (d->name && token_is(d->name, "operator")) {
        const token *owner = token_is(d->name - 1, "::") ? d->name - 2 : NULL;
        if (owner && owner->kind == TOKEN_WORD)
            keep_word(&r->names, owner);
        else
            r->everywhere = true;
        return;
    }
    if (d->name)
        keep_word(&r->names, d->name);
    for (const token *t = d->first; !d->name && t < d->end && !token_is(t, "="); t = token_after(t)) {
        const token *word = token_in(t, "struct class union") ? skip_attributes(t + 1) : NULL;
        if (token_is(t, "(") && token_is(t + 1, "*"))
            word = t + 2;
        else if (token_in(t + 1, "= ; , [ {"))
            word = t;
        if (word && word->kind == TOKEN_WORD && !is_type_keyword(word))
            keep_word(&r->names, word);
    }
}

/* Returns, for each declaration, whether it was reached. */
static bool *spread(reach *r, const declaration_list *all, bool (*carries)(const declaration *)) {
    bool *reached = allocate(all->count, sizeof *reached);
    for (size_t known = (size_t)-1; known != r->names.count && !r->everywhere;) {
        known = r->names.count;
        for (size_t i = 0; i < all->count && !r->everywhere; i++) {
            const declaration *d = &all->items[i];
            if (!reached[i] && carries(d) && reaches(r, d->head, d->end)) {
                reached[i] = true;
                add_declared_names(r, d);
            }
        }
    }
    return reached;
}

static bool is_wait(const token *t) {
    return t->kind == TOKEN_STRING ? token_holds(t, "griddepcontrol.wait")
                                   : token_is(t, "cudaGridDependencySynchronize");
}

static bool has_attribute(const declaration *function, const char *spellings) {
    for (const token *t = function->first; function->name && t < function->name; t++)
        if (token_in(t, spellings))
            return true;
    return false;
}

static bool is_device_function(const declaration *d) {
    return has_attribute(d, "device __device__") && !has_attribute(d, "device_builtin cudart_builtin") &&
           !token_begins(d->name, "__");
}

/* A kernel is launched, not called, and a host function cannot be part of a kernel. */
static bool can_run_in_kernel(const declaration *d) {
    return !d->name || (!is_kernel(d) && has_attribute(d, "device __device__ constexpr"));
}

static void add_undefined_functions(reach *r, const declaration_list *all) {
    name_map defined = {0};
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].body)
            keep_word(&defined, all->items[i].name);
    for (size_t i = 0; i < all->count; i++)
        if (is_device_function(&all->items[i]) && !find_word(&defined, all->items[i].name))
            keep_word(&r->names, all->items[i].name);
    free_names(&defined);
}

static bool takes_address(const name_map *functions, const declaration_list *all) {
    for (size_t i = 0; functions->count && i < all->count; i++)
        for (const token *t = all->items[i].first; t < all->items[i].end; t++)
            if (t->kind == TOKEN_WORD && token_in(t + 1, "; , ) }") && token_in(t - 1, "= & , ( { return") &&
                find_word(functions, t))
                return true;
    return false;
}

reach find_waits(const declaration_list *all, bool is_linked) {
    reach r = {.is_origin = is_wait};
    if (is_linked)
        add_undefined_functions(&r, all);
    bool *reached = spread(&r, all, can_run_in_kernel);
    name_map functions = {0};
    for (size_t i = 0; i < all->count; i++)
        if (reached[i] && is_device_function(&all->items[i]))
            keep_word(&functions, all->items[i].name);
    r.everywhere |= takes_address(&functions, all);
    free_names(&functions);
    free(reached);
    return r;
}

/* Not of a struct or a function, whose own members or parameters may be __restrict__. */
static bool is_pointer_alias(const declaration *d) {
    bool is_alias = false;
    for (const token *t = d->first; t < d->end; t++) {
        if (token_in(t, "( {"))
            return false;
        is_alias |= token_in(t, "typedef using");
    }
    return is_alias;
}

reach find_restricts(const declaration_list *all) {
    reach r = {.is_origin = is_restrict};
    free(spread(&r, all, is_pointer_alias));
    return r;
}
