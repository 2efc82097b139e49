#include "fallbacks.h"

#include "../common/declarations.h"
#include "../common/names.h"
#include "conditions.h"
#include "flatten.h"

#include <stdint.h>
#include <stdlib.h>

/* A #define, an #undef or a function's declaration, for one of CUDA's names. */
typedef struct redefinition {
    token name;
    const token *first, *end;
    bool is_fallback, is_used; /* the second only if that is certain */
    const token *space;        /* the namespace of one that has the name of a function of CUDA's; else null */
} redefinition;

typedef struct redefinitions {
    redefinition *items;
    size_t count;
} redefinitions;

#define EACH_REDEFINITION(r, list) for (redefinition *r = (list)->items; r && r < (list)->items + (list)->count; r++)

typedef struct cuda_names {
    name_map names;
    name_map arities; /* of the names that are functions and no macros: see arities_of */
    text folder;      /* that of our headers */
} cuda_names;

/* Without these the kernels still give the right answers. */
static const char harmless[] = "__host__ __device__ __global__ __constant__ __managed__ __grid_constant__ __noinline__ "
                               "__forceinline__ __inline__ __inline_hint__ __restrict__ __launch_bounds__ __maxnreg__";

static bool is_ours(const cuda_names *cuda, const token *t) {
    return cuda->folder.length && !strncmp(t->file, cuda->folder.bytes, cuda->folder.length);
}

static bool is_macro(const redefinition *r) {
    return r->first->kind == TOKEN_DIRECTIVE;
}

/* The host API, such as cudaMalloc, is not among them, and nor are constants. */
static void add_cuda_name(cuda_names *cuda, token name) {
    bool has_lower_case = false;
    for (size_t i = 0; i < name.length; i++)
        has_lower_case |= name.start[i] >= 'a' && name.start[i] <= 'z';
    if (has_lower_case && !token_in(&name, "assert operator") &&
        (!token_begins(&name, "cu") || token_begins(&name, "cuk__")))
        add_name(&cuda->names, name.start, name.length, cuda);
}

/* Bit n is set if the function can be called with n arguments. */
static size_t arities_of(const declaration *d) {
    if (!d->list->partner)
        return SIZE_MAX;
    const parameter_list list = read_parameters(d->list);
    size_t arities = list.count < 32 ? (size_t)1 << list.count : SIZE_MAX;
    for (size_t i = 0; i < list.count && i < 32; i++) {
        arities |= token_is(list.items[i].end, "=") ? (size_t)1 << i : 0;
        for (const token *t = list.items[i].first; t < list.items[i].end; t++)
            arities |= token_is(t, "...") ? SIZE_MAX : 0;
    }
    free(list.items);
    return arities;
}

/* The glue's last declaration before the source. */
static const token *end_of_prelude(const token_list *tokens) {
    const token *t = tokens->first;
    while (t->kind && !token_is(t, "cuk__entry"))
        t++;
    return t;
}

static cuda_names find_cuda_names(const token_list *tokens, const declaration_list *declarations) {
    static const char *const others[] = {"threadIdx", "blockIdx",   "blockDim", "gridDim",
                                         "warpSize",  "__shared__", "__align__"};
    cuda_names cuda = {0};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        add_name(&cuda.names, others[i], strlen(others[i]), others);
    for (const token *t = tokens->first; t->kind && !cuda.folder.length; t++) {
        const char *end = token_is(t, "cuk__cpu") ? strstr(t->file, "cuk_cpu") : NULL;
        if (end && (size_t)(end - t->file) > strlen("include/"))
            text_append(&cuda.folder, t->file, (size_t)(end - t->file) - strlen("include/"));
    }
    for (const token *t = tokens->first; t->kind; t++)
        if (token_begins(t, "#define") && is_ours(&cuda, t))
            add_cuda_name(&cuda, directive_word(t, 1));

    /* The C library's math headers come before the source does. */
    const token *source = end_of_prelude(tokens);
    for (const declaration *d = declarations->items; d && d < declarations->items + declarations->count; d++) {
        if (!d->name || d->scope || !(is_ours(&cuda, d->name) || (d->name < source && strstr(d->name->file, "math"))))
            continue;
        size_t *arities = place_number(&cuda.arities, d->name->start, d->name->length);
        if (*arities || !find_word(&cuda.names, d->name))
            *arities |= arities_of(d);
        add_cuda_name(&cuda, *d->name);
    }
    return cuda;
}

/* An overload for a source's own type, for float4 or for more arguments adds to CUDA's functions and replaces none. */
static bool could_replace(const cuda_names *cuda, const declaration *d) {
    const size_t arities = find_number(&cuda->arities, d->name->start, d->name->length);
    if (token_is(d->name - 1, "::") || (arities && !(arities & arities_of(d))))
        return false;
    if (d->is_template)
        return token_begins(d->name, "__") || token_begins(d->name, "atomic");
    parameter_list list = read_parameters(d->list);
    bool takes_numbers = true;
    for (size_t i = 0; i < list.count; i++)
        for (const token *t = list.items[i].first; t < list.items[i].end; t++)
            takes_numbers &= t == list.items[i].name || is_type_keyword(t) || is_qualifier(t) ||
                             token_in(t, "* & std :: uint size_t int32_t uint32_t int64_t uint64_t");
    free(list.items);
    return takes_numbers;
}

static void add(redefinitions *list, redefinition r) {
    list->items = grow(list->items, list->count, sizeof r);
    list->items[list->count++] = r;
}

static void add_macros(redefinitions *list, const cuda_names *cuda, const token *first) {
    for (const token *t = first; t->kind; t++) {
        /* The glue respells two keywords for the rows, which is no reason to preprocess every source twice. */
        if (t->kind != TOKEN_DIRECTIVE || is_ours(cuda, t) || strstr(t->file, "cudakernels/detail/"))
            continue;
        const token keyword = directive_word(t, 0), name = directive_word(t, 1);
        if (token_in(&keyword, "define undef") && find_word(&cuda->names, &name))
            add(list, (redefinition){.name = name, .first = t, .end = t + 1});
    }
}

static redefinitions find_redefinitions(const cuda_names *cuda, const token_list *tokens,
                                        const declaration_list *declarations) {
    redefinitions list = {0};
    const token *source = end_of_prelude(tokens);
    add_macros(&list, cuda, source);
    for (const declaration *d = declarations->items; d && d < declarations->items + declarations->count; d++) {
        if (d->first < source || !d->name || !d->list->partner || (d->scope && d->name->in_system_header) ||
            is_ours(cuda, d->name) || !find_word(&cuda->names, d->name) || !could_replace(cuda, d))
            continue;
        const token *first = d->first;
        while (d->is_template && first[-1].kind && !token_is(first, "template"))
            first--;
        const token *space =
            d->scope && find_number(&cuda->arities, d->name->start, d->name->length) ? d->scope->name : NULL;
        add(&list, (redefinition){.name = *d->name, .first = first, .end = d->end, .space = space});
    }
    return list;
}

static bool has(const redefinitions *list, const redefinition *wanted) {
    EACH_REDEFINITION (r, list)
        if (tokens_equal(&r->name, &wanted->name) && r->name.line == wanted->name.line &&
            !strcmp(r->name.file, wanted->name.file))
            return true;
    return false;
}

/* If nvcc gets another definition instead, and not from the toolkit, then the name is the source's own. */
static void compare_with_nvcc(redefinitions *own, const redefinitions *nvcc) {
    EACH_REDEFINITION (r, own) {
        r->is_fallback = !has(nvcc, r);
        EACH_REDEFINITION (other, nvcc)
            if (!other->name.in_system_header || !strcmp(other->name.file, r->name.file))
                r->is_fallback &= !tokens_equal(&other->name, &r->name) || has(own, other);
    }
}

/* Preprocessing as nvcc fails if a header is missing that only the GPU's branch includes. Then we read the conditions.
 */
static void mark_fallbacks(const preprocessor *p, const cuda_names *cuda, redefinitions *own) {
    text view = {0};
    if (p->run(p->context, NULL, true, &view)) {
        token_list tokens = read_tokens(view.bytes, view.length, "");
        declaration_list declarations = find_declarations(&tokens);
        redefinitions nvcc = find_redefinitions(cuda, &tokens, &declarations);
        compare_with_nvcc(own, &nvcc);
        for (const token *t = end_of_prelude(&tokens); t->kind; t++)
            EACH_REDEFINITION (r, own)
                r->is_used |= tokens_equal(t, &r->name) && !t->in_system_header;
        free(nvcc.items);
        free_declarations(&declarations);
        free_tokens(&tokens);
    } else {
        EACH_REDEFINITION (r, own) {
            view.length = 0;
            token_list raw = read_raw(r->name.file, &view);
            r->is_fallback = nvcc_skips(&raw, r->name.line);
            free_tokens(&raw);
        }
    }
    free(view.bytes);
}

static void report_macro(text *messages, const redefinition *r, const char *severity) {
    report(messages, r->first, severity,
           "this fallback for host compilers replaces CUDA's `%.*s` on the CPU back end, and kernels that use it would "
           "give "
           "wrong answers. Put `#ifndef %.*s` around it, or list the source under GPU_SOURCES",
           TOKEN_TEXT(&r->name), TOKEN_TEXT(&r->name));
}

/* For cl.exe, which does not say what was defined. */
static void warn_of_macros(const cuda_names *cuda, const token_list *tokens, text *messages) {
    name_map seen = {0};
    for (size_t i = 0; i < tokens->file_count; i++) {
        const char *path = tokens->files[i];
        text source = {0};
        if (add_name(&seen, path, strlen(path), path)) {
            token_list raw = read_raw(path, &source);
            redefinitions macros = {0};
            add_macros(&macros, cuda, raw.first);
            EACH_REDEFINITION (r, &macros) {
                const token guard = directive_word(r->first - 1, 1);
                if (!token_in(&r->name, harmless) && !tokens_equal(&guard, &r->name) && nvcc_skips(&raw, r->name.line))
                    report_macro(messages, r, "warning");
            }
            free(macros.items);
            free_tokens(&raw);
        }
        free(source.bytes);
    }
    free_names(&seen);
}

/* A macro has been expanded already, so the source must be preprocessed again without it. `again` stays empty if there
   is no need. */
static bool omit_macros(const preprocessor *p, const text *input, const redefinitions *own, text *again,
                        text *messages) {
    const token **omitted = allocate(own->count, sizeof(const token *));
    const redefinition *harmful = NULL;
    size_t count = 0;
    EACH_REDEFINITION (r, own) {
        if (r->is_fallback && is_macro(r)) {
            omitted[count++] = r->first;
            if (!token_in(&r->name, harmless) && (!harmful || r->is_used))
                harmful = r;
        }
    }
    text flat = {0};
    const bool done = !count || (flatten(input, omitted, count, &flat) && p->run(p->context, &flat, false, again));
    if (!done && harmful)
        report_macro(messages, harmful, harmful->is_used ? "error" : "warning");
    free(flat.bytes);
    free((void *)omitted);
    return done || !harmful || !harmful->is_used;
}

/* Whether `space::name` is written somewhere, and would be left with nothing to mean. */
static bool needs_substitute(const redefinitions *own, const redefinition *omitted) {
    if (!omitted->space)
        return false;
    EACH_REDEFINITION (r, own)
        if (!r->is_fallback && tokens_equal(&r->name, &omitted->name))
            return false;
    for (const token *t = omitted->end; t->kind; t++)
        if (tokens_equal(t, &omitted->name) && token_is(t - 1, "::") && tokens_equal(t - 2, omitted->space))
            return true;
    return false;
}

/* Blanks the functions. A namespace that needs it gets CUDA's function in place of its own. */
static bool omit_functions(text *input, const redefinitions *own) {
    text output = {0};
    const char *copied = input->bytes;
    bool any = false;
    EACH_REDEFINITION (r, own) {
        if (!r->is_fallback || is_macro(r))
            continue;
        any = true;
        if (needs_substitute(own, r)) {
            text_append(&output, copied, (size_t)(r->first->start - copied));
            text_printf(&output, "using ::%.*s;", TOKEN_TEXT(&r->name));
            copied = r->first->start;
        }
        for (const token *t = r->first; t < r->end; t++)
            if (t->kind != TOKEN_DIRECTIVE)
                blank_token(input, t);
    }
    if (output.length) {
        text_append(&output, copied, input->length - (size_t)(copied - input->bytes));
        free(input->bytes);
        *input = output;
    }
    return any;
}

static void read_again(const text *input, token_list *tokens) {
    const char *name = tokens->first[-1].file;
    free_tokens(tokens);
    *tokens = read_tokens(input->bytes, input->length, name);
}

static void warn_if_kept(const redefinitions *own, text *warnings) {
    EACH_REDEFINITION (r, own)
        if (r->is_fallback && !token_in(&r->name, harmless))
            report(
                warnings, r->first, "warning",
                "this fallback for host compilers replaces CUDA's `%.*s` on the CPU back end, because the source does "
                "not compile without its fallbacks. Kernels that use it can give wrong answers. Give the code that "
                "needs a fallback another name for it",
                TOKEN_TEXT(&r->name));
}

/* With `if_kept`, it removes macros too. It may then replace the text, and call itself for the functions, which those
   macros may have renamed or hidden. */
static bool remove_from(const preprocessor *p, text *input, token_list *tokens, text *messages, text *if_kept) {
    declaration_list declarations = find_declarations(tokens);
    cuda_names cuda = find_cuda_names(tokens, &declarations);
    redefinitions own = find_redefinitions(&cuda, tokens, &declarations);
    if (!p->shows_macros)
        warn_of_macros(&cuda, tokens, messages);
    if (own.count)
        mark_fallbacks(p, &cuda, &own);

    text again = {0};
    if (if_kept)
        warn_if_kept(&own, if_kept);
    const bool done = !if_kept || omit_macros(p, input, &own, &again, messages);
    const bool changed = omit_functions(input, &own);
    free(own.items);
    free(cuda.folder.bytes);
    free_names(&cuda.arities);
    free_names(&cuda.names);
    free_declarations(&declarations);

    if (again.length) {
        free(input->bytes);
        *input = again;
    }
    if (again.length || changed)
        read_again(input, tokens);
    return again.length && changed ? remove_from(p, input, tokens, messages, NULL) : done;
}

bool remove_fallbacks(const preprocessor *p, text *input, token_list *tokens, text *messages, text *if_kept) {
    return remove_from(p, input, tokens, messages, if_kept);
}
