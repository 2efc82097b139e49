#include "gpu.h"

#include "../read/reach.h"

enum { HAS_RESTRICT = 1, NEVER_WAITS = 2 };

static bool is_wait(const token *t) {
    return t->kind == TOKEN_STRING ? token_holds(t, "griddepcontrol.wait")
                                   : token_is(t, "cudaGridDependencySynchronize");
}

static bool is_device_function(const declaration *d) {
    return d->list && has_specifier(d, "device __device__") && !has_specifier(d, "device_builtin cudart_builtin") &&
           !token_begins(d->name, "__");
}

/* A kernel is launched, not called, and a host function cannot be part of a kernel. A row is no code at all. */
static bool can_run_in_kernel(const declaration *d) {
    return d->list ? !is_kernel(d) && has_specifier(d, "device __device__ constexpr") : !token_is(d->first, "cuk__row");
}

/* Not of a struct or a function, whose own members or parameters may be __restrict__. */
static bool is_pointer_alias(const declaration *d) {
    return has_specifier(d, "typedef using") && !find_token(d->first, d->end, "( {");
}

static declarations those_that(const declarations *all, bool (*is_wanted)(const declaration *)) {
    declarations wanted = {0};
    EACH (const declaration *, d, *all)
        if (is_wanted(*d))
            (void)APPEND(wanted, *d);
    return wanted;
}

static bool takes_address(const reach *waits, const declarations *functions, const declarations *all) {
    name_map waiting = {0};
    EACH (const declaration *, d, *functions)
        if (find_word(&waits->names, (*d)->name))
            keep_word(&waiting, (*d)->name);
    for (size_t i = 0; waiting.count && i < all->count; i++)
        for (const token *t = all->items[i]->first; t < all->items[i]->end; t++)
            if (t->kind == TOKEN_WORD && token_in(t + 1, "; , ) }") && token_in(t - 1, "= & , ( { return") &&
                find_word(&waiting, t))
                return true;
    return false;
}

static unsigned find_traits(const reach *waiting, const reach *restricted, const row *r) {
    /* A template's arguments, given, default or deduced, may be what waits. */
    bool waits = !r->definitions.count || reaches(waiting, r->macro, r->end);
    bool restricts = reaches(restricted, r->target, r->target->partner);
    EACH (const declaration *, d, r->definitions) {
        waits = waits || reaches(waiting, (*d)->head, (*d)->end);
        restricts = restricts || reaches(restricted, (*d)->list, (*d)->list->partner);
    }
    return (restricts ? HAS_RESTRICT : 0u) | (waits ? 0u : NEVER_WAITS);
}

/* Most kernels never wait, so only the others are named. */
strings define_traits(const declarations *all, const rows *own, bool is_linked, bool restricts_all) {
    reach waiting = {.is_origin = is_wait}, restricted = {.is_origin = is_restrict, .everywhere = restricts_all};
    const declarations functions = those_that(all, is_device_function), callable = those_that(all, can_run_in_kernel),
                       aliases = those_that(all, is_pointer_alias);
    if (is_linked)
        add_undefined(&waiting, &functions, "device __device__");
    spread(&waiting, &callable);
    waiting.everywhere |= takes_address(&waiting, &functions, all);
    spread(&restricted, &aliases);

    strings options = {0};
    add_word(&options, format("-DCUK__USUAL_TRAITS=%d", NEVER_WAITS));
    EACH (const row, r, *own) {
        const unsigned traits = find_traits(&waiting, &restricted, r);
        if (r->kind == ROW_KERNEL && !(traits & NEVER_WAITS))
            add_word(&options, format("-DCUK__TRAITS_%s=%u", r->id, traits));
    }
    return options;
}
