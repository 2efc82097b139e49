#include "pass.h"

#include "device_code.h"
#include "launches.h"
#include "lockstep.h"
#include "shared.h"

/* The standard library writes __attribute__((__noinline__)). */
static bool is_attribute(const scope *in, const token *t) {
    return token_is(t - 1, "::") || (in->kind == SCOPE_GROUP && token_in(in->open - 1, "( [ __declspec"));
}

static void take_keyword(edits *e, scope *in, const token *t) {
    if (token_is(t, "__shared__") && (in->kind == SCOPE_BLOCK || in->kind == SCOPE_NAMESPACE))
        in->statement.is_shared = true;
    if (token_in(t, CUDA_BOUNDS) && opens(t + 1, "("))
        erase(e, t, token_after(t + 1));
    else if (token_in(t, CUDA_SPECIFIERS " " HOST_SIDE) || (token_is(t, "__noinline__") && !is_attribute(in, t)))
        erase(e, t, t + 1);
}

static bool opens_body(const token *t) {
    return *t->start == '{' && opens(t - 1, ")") && !takes_operand(t[-1].partner - 1);
}

static void take_keywords(edits *e, shared_variables *shared) {
    scopes open = {0};
    for (const token *t = e->tokens->first; t->kind; t++) {
        /* clang leaves the macros in a pragma for its compiler to expand. g++ ignores most of these hints too. */
        if (token_begins(t, "#pragma unroll") || token_begins(t, "#pragma clang loop") ||
            token_begins(t, "#pragma GCC unroll"))
            erase(e, t, t + 1);
        if (t->kind == TOKEN_DIRECTIVE)
            continue;
        enter_token(&open, t);
        scope *in = current_scope(&open);
        if (t->kind == TOKEN_WORD && token_begins(t, t->start[0] == '_' ? "__" : HOST_SIDE))
            take_keyword(e, in, t);
        follow_shared(shared, in, t);
        if (in->statement.is_shared && token_is(t, ";"))
            declare_shared(shared, e, in, t);
        else if (in->statement.is_shared && (t->partner ? t->partner < t || opens_body(t) : !t[1].kind))
            fail(place_of(in->statement.first), "this __shared__ declaration does not end with a semicolon");
        leave_token(&open, t);
    }
}

static bool has_c_linkage(const declaration *d) {
    for (; d; d = d->outer)
        if (token_is(d->first, "extern") && d->first[1].kind == TOKEN_STRING)
            return token_is(d->first + 1, "\"C\"");
    return false;
}

/* nvcc reads a template's body only for an instance. So a library may say `using ::name;` where there is none. */
static void erase_absent_usings(edits *e, const declarations *all, const device_functions *functions) {
    name_map globals = {0};
    EACH (const declaration *, d, *all) {
        const token_set names = *scope_of(*d) ? (token_set){0} : declared_names(*d);
        EACH (const token *, name, names)
            keep_word(&globals, *name);
    }
    EACH (const device_function, f, *functions)
        EACH_DEVICE_TOKEN (t, f)
            if (token_is(t, "using") && token_is(t + 1, "::") && token_is(t + 3, ";") && !find_word(&globals, t + 2))
                erase(e, t, t + 3);
}

/* A name with no mangling that only device code can use must not stand for the C library's, or the program's own. So
   the object gets a mark for cpu_objects.c: cuk__device_function_NAME or cuk__device_variable_NAME. */
static void mark_device_names(edits *e, const declarations *all) {
    name_map marked = {0};
    EACH (const declaration *, item, *all) {
        const declaration *d = *item;
        if (is_template(d) || !has_specifier(d, "__device__ __constant__") ||
            has_specifier(d, "__host__ __managed__ __global__ __shared__ template") ||
            !(has_c_linkage(d) || (!d->list && !*scope_of(d))))
            continue;
        const token_set names = declared_names(d);
        EACH (const token *, name, names) {
            const char *mark = format("cuk__device_%s_%.*s", d->list ? "function" : "variable", TOKEN_TEXT(*name));
            if (!token_is(*name - 1, "::") && keep_word(&marked, *name))
                text_printf(before(e, e->tokens->end), " extern \"C\" { extern char %s; char %s; }", mark, mark);
        }
    }
}

pass_result run_pass(const token_list *tokens, const pass_options *options) {
    edits e = start_edits(tokens);
    const declarations all = list_declarations(read_declarations(tokens));
    const device_functions functions = find_device_functions(&all);
    const kernel_bounds bounds = find_bounds(&all);
    shared_variables shared = {.is_relocatable = options->is_relocatable};

    rewrite_launches(&e);
    rewrite_device_code(&e, &all, &functions, options);
    erase_absent_usings(&e, &all, &functions);
    take_keywords(&e, &shared);
    mark_device_names(&e, &all);
    if (!options->is_beside_gpu)
        write_stubs(&e, &functions, &bounds);
    finish_bounds(&bounds, &e);
    const bool may_need_lockstep = rewrite_for_lockstep(&e, &all, &functions, options);
    finish_shared(&shared, &e);
    return (pass_result){finish_edits(&e), may_need_lockstep};
}
