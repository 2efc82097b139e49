#include "lockstep.h"

#include "../read/reach.h"

typedef struct sharing {
    reach memory;    /* shared or volatile */
    reach volatiles; /* what makes a plain read a poll */
    reach atomics;
    bool has_memory, has_volatiles, has_atomics; /* anywhere, so that a template may be given it */
} sharing;

static bool is_volatile(const token *t) {
    return (token_is(t, "volatile") && !token_in(t - 1, "asm __asm __asm__")) ||
           token_in(t, "atomic atomic_ref atomic_flag");
}

static bool is_shared_or_volatile(const token *t) {
    return token_is(t, "__shared__") || is_volatile(t);
}

static bool is_atomic(const token *t) {
    return token_begins(t, "atomic") || token_begins(t, "__nv_atomic") || token_begins(t, "__threadfence") ||
           token_in(t, "__ldcv __ldcg");
}

/* A library's headers would lead everywhere, by way of such names as remove_cv. So only their device code counts. */
static sharing find_sharing(const token_list *tokens, const declarations *all, const pass_options *options) {
    sharing s = {
        .memory.is_origin = is_shared_or_volatile, .volatiles.is_origin = is_volatile, .atomics.is_origin = is_atomic};
    declarations own = {0}, callable = {0};
    EACH (const declaration *, d, *all) {
        const token *head = (*d)->head;
        if (head < tokens->source || (head->in_system_header && !find_token(head, (*d)->end, "__device__ __global__")))
            continue;
        (void)APPEND(own, *d);
        if (!is_kernel(*d) && (!(*d)->list || has_specifier(*d, "__device__ constexpr")))
            (void)APPEND(callable, *d);
        s.has_memory |= reaches(&s.memory, head, (*d)->end);
        s.has_volatiles |= reaches(&s.volatiles, head, (*d)->end);
        s.has_atomics |= reaches(&s.atomics, head, (*d)->end);
    }
    reach *const kinds[] = {&s.memory, &s.volatiles, &s.atomics, NULL};
    for (reach *const *kind = kinds; *kind; kind++) {
        if (options->is_relocatable)
            add_undefined(*kind, &own, "__device__");
        spread(*kind, &callable);
    }
    return s;
}

static bool may_use(const reach *r, bool is_anywhere, const device_function *f) {
    return (is_anywhere && is_template(f->within)) || reaches(r, f->within->head, f->within->end);
}

static const token *end_of_statement(const token *t, const token *end) {
    while (t < end && !token_is(t, ";") && !opens(t, "{"))
        t = token_after(t);
    return t < end ? token_after(t) : end;
}

/* A loop over a range or a counter, which the compiler may vectorize. */
static bool is_counted(const token *keyword) {
    const token *close = keyword[1].partner, *condition = find_token(keyword, close, ";");
    return token_is(keyword, "for") && (!condition || (!token_in(condition + 1, "; !") &&
                                                       find_token(condition, close, "++ -- += -= *= /= <<= >=")));
}

/* Calls `function` at the end of each turn of a loop. The compilers put that code after the body's, and `continue`
   goes there too. */
static void mark_turns(edits *e, const token *keyword, const char *function) {
    const token *open = keyword + 1, *close = open->partner, *last = NULL;
    size_t semicolons = 0;
    for (const token *t = open + 1; t < close; t = token_after(t))
        if (token_is(t, ";"))
            semicolons++, last = t;
    if (token_is(keyword, "for") && semicolons == 2) {
        text_printf(after(e, last), " ::cuk__cpu::%s()%s", function, last + 1 == close ? "" : ",");
    } else if (token_is(keyword, "while") && token_is(close + 1, ";") && !(is_name(open + 1) && is_name(open + 2))) {
        text_printf(after(e, open), "::cuk__cpu::%s(), ", function);
    } else if (token_is(keyword, "while")) {
        text_add(replace(e, keyword), "for");
        text_add(after(e, open), "; ");
        text_printf(before(e, close), "; ::cuk__cpu::%s()", function);
    }
}

static bool starts_loop(const token *t) {
    return token_in(t, "for while") && opens(t + 1, "(") && !(token_in(t + 2, "0 false") && t + 3 == t[1].partner) &&
           !(t[-1].kind == TOKEN_DIRECTIVE && token_holds(t - 1, " omp "));
}

/* In lockstep every loop has turns. Otherwise only those do that may wait for another thread. */
static void rewrite_loops(edits *e, const sharing *s, const device_function *f, bool is_copy) {
    const char *function = is_copy ? "turn" : "spin";
    const bool marks_all = is_copy || may_use(&s->volatiles, s->has_volatiles, f);
    const bool has_atomics = may_use(&s->atomics, s->has_atomics, f);
    EACH_DEVICE_TOKEN (t, f) {
        if ((!marks_all && !has_atomics) || t->kind != TOKEN_WORD || is_erased(e, t))
            continue;
        /* The body of a `while` that ends a `do` comes before it. */
        if (starts_loop(t) &&
            (marks_all || !is_counted(t) || reaches(&s->atomics, t, end_of_statement(t + 1, f->declared.end)))) {
            mark_turns(e, t, function);
        } else if (token_is(t, "goto") && token_is(t + 2, ";")) {
            text_printf(before(e, t), "{ ::cuk__cpu::%s(); ", function);
            text_add(after(e, t + 2), " }");
        }
    }
}

static void ask_for_twin(edits *e, const declaration *kernel) {
    const forwarded parameters = forward_parameters(e, kernel);
    text_printf(prologue_of(e, kernel),
                " static ::cuk__cpu::twin " TWIN " = ::cuk__cpu::no_twin; if (::cuk__cpu::runs_in_lockstep(" TWIN
                ")) return ::cuk__cpu::call_twin<%s>(" TWIN "%s);",
                parameters.types, parameters.arguments);
}

/* The optimizer must leave a variable whole, since the second copy uses it too. clang would also split threadIdx. */
static void keep_variables_whole(edits *e, const declarations *all, const device_functions *functions, bool is_clang) {
    EACH (const declaration *, d, *all) {
        if (is_clang && !(*d)->list && !(*d)->body && has_specifier(*d, "thread_local") && !has_specifier(*d, "extern"))
            text_add(after(e, find_token((*d)->first, (*d)->end, "thread_local")), " __attribute__((__used__))");
        const token *keyword = find_token((*d)->first, (*d)->end, "__device__ __constant__ __managed__");
        if (!(*d)->list && !(*d)->body && has_specifier(*d, "__device__ __constant__ __managed__") &&
            !has_specifier(*d, "extern __shared__ const constexpr typedef using"))
            text_add(after(e, keyword), " __attribute__((__used__))");
    }
    EACH (const device_function, f, *functions)
        EACH_DEVICE_TOKEN (t, f)
            if (token_is(t, "static") && !is_erased(e, t) && !token_in(t + 1, "const constexpr") &&
                !token_in(t - 1, "const constexpr"))
                text_add(after(e, t), " __attribute__((__used__))");
}

bool rewrite_for_lockstep(edits *e, const declarations *all, const device_functions *functions,
                          const pass_options *options) {
    const sharing s = find_sharing(e->tokens, all, options);
    bool needs_copy = false;
    EACH (const device_function, f, *functions) {
        if (!f->declared.body)
            continue;
        rewrite_loops(e, &s, f, options->is_lockstep_copy);
        const bool is_entry = f->declared.list && (is_kernel(&f->declared) || is_kernel(f->within)) &&
                              f->declared.body == f->within->body;
        const bool shares = options->has_lockstep && may_use(&s.memory, s.has_memory, f);
        if (shares && is_entry)
            ask_for_twin(e, &f->declared);
        /* Another source's kernel may call a function here, with shared memory of its own. */
        needs_copy |= (shares && is_entry) || (options->has_lockstep && options->is_relocatable && !is_entry);
    }
    if (needs_copy)
        keep_variables_whole(e, all, functions, options->is_clang);
    return needs_copy;
}
