#include "host_calls.h"

#include <stdlib.h>

/* By the position of the argument that is the kernel. */
static const char *const takes_kernel[] = {
    "cudaLaunchKernel cudaLaunchCooperativeKernel",
    ("cudaLaunchKernelEx cudaLaunchKernelExC cudaFuncGetAttributes cudaOccupancyMaxActiveBlocksPerMultiprocessor "
     "cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags"),
    "cudaOccupancyMaxPotentialBlockSize cudaOccupancyMaxPotentialBlockSizeVariableSMem"};

/* How the names that the API declares start. */
static const char *const api_prefixes[] = {
    "cuda", "CUDA", "CU", "make_cuda", "libraryProperty", "MAJOR_VERSION", "MINOR_VERSION", "PATCH_LEVEL"};

/* The comma or parenthesis after the argument that starts at `t`. */
static const token *end_of_argument(const token *t, const token *close) {
    while (t < close && !token_is(t, ","))
        t = token_after(t);
    return t;
}

/* Returns the token after `void *` or `const void *`, or null. */
static const token *after_void_pointer(const token *t) {
    t += token_is(t, "const");
    if (!token_is(t, "void"))
        return NULL;
    t += 1 + token_is(t + 1, "const");
    return token_is(t, "*") ? t + 1 : NULL;
}

static const token *after_cast(const token *t) {
    const bool is_c_style = opens(t, "(");
    if (!is_c_style && !(token_is(t, "reinterpret_cast") && token_is(t + 1, "<")))
        return t;
    const token *close = after_void_pointer(is_c_style ? t + 1 : t + 2);
    return close && token_is(close, is_c_style ? ")" : ">") ? close + 1 : t;
}

/* Reads k, &k or (&k), where k may have template arguments. Returns the token after it, or null. */
static const token *read_kernel(const token *t, const token *close, qualified_name *name) {
    const token *end = t;
    if (opens(t, "("))
        return read_qualified_name(t + 1 + token_is(t + 1, "&"), t->partner, name) ? t->partner + 1 : NULL;
    while (end && end < close && !token_is(end, ","))
        end = token_is(end, "<") ? after_angles(end, close) : token_after(end);
    return end && read_qualified_name(t + token_is(t, "&"), end, name) ? end : NULL;
}

/* Returns the last token that it has dealt with. */
static const token *rewrite_call(edits *e, const kernel_bounds *bounds, const token *open, size_t position) {
    const token *close = open->partner, *first = open + 1;
    for (; position && first < close; position--)
        first = end_of_argument(first, close) + 1;
    if (first >= close)
        return close;
    const token *kernel = after_cast(first);
    qualified_name name;
    const token *end = read_kernel(kernel, close, &name);
    if (!end || (end != close && !token_is(end, ",")))
        return close;
    text spelling = {0};
    spell_tokens(&spelling, name.first, name.end);
    text *head = before(e, first);
    text_add(head, " ::cuk__cpu::by_address(");
    text_quote(head, spelling.bytes);
    text_add(head, ", ");
    text query = {0};
    write_bounds_query(bounds, e, &query, &name, "auto &...cuk__all", "cuk__all...");
    text_add(head, strcmp(query.bytes, "nullptr") ? query.bytes : "[] {}");
    text_add(head, ", ");
    erase(e, first, kernel);
    text_add(before(e, end), ")");
    free(spelling.bytes);
    free(query.bytes);
    return end;
}

/* As against a declaration, or a member of the same name. */
static bool is_call(const token *t) {
    return opens(t + 1, "(") && !is_name(t - 1) && !token_in(t - 1, ". ->");
}

static bool needs_api(const token *t) {
    if (t->kind != TOKEN_WORD)
        return starts_launch(t);
    for (size_t i = 0; i < COUNT_OF(api_prefixes); i++)
        if (*t->start == *api_prefixes[i] && token_begins(t, api_prefixes[i]))
            return !token_begins(t, "CUK_");
    return token_is(t, "runtime") && token_is(t - 1, "::");
}

static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && path[length - 1] != '/' && path[length - 1] != '\\')
        length--;
    return length;
}

/* A system header that the API is the first to include must stay. So only these go: our own headers, and those that are
   beside the one that declares cudaSuccess. */
static void erase_api(edits *e, const token *first, const token *end) {
    const token *code = first;
    while (code < end && !token_is(code, "cudaSuccess"))
        code++;
    const size_t length = folder_length(code->file);
    bool is_api = false;
    for (const token *t = first; t < end; t++) {
        if (t == first || t->file != t[-1].file)
            is_api = strstr(t->file, "cuk_cpu") ||
                     (length && folder_length(t->file) == length && !strncmp(t->file, code->file, length));
        if (is_api && t->kind != TOKEN_DIRECTIVE)
            erase(e, t, t + 1);
    }
}

void rewrite_host_calls(edits *e, const kernel_bounds *bounds) {
    const token *api = e->tokens->first;
    while (api->kind && !token_is(api, "cuk__host_api_starts"))
        api++;
    const token *api_end = api;
    bool is_ours = false; /* the toolkit's functions take the plain address */
    for (; api_end->kind && !token_is(api_end, "cuk__host_api_ends"); api_end++)
        is_ours |= token_is(api_end, "by_address");
    if (!api_end->kind || !token_is(api - 1, "namespace") || !opens(api_end + 1, "{"))
        return;

    bool is_needed = false;
    for (const token *t = api_end; t->kind && !e->failed; t++) {
        if (!needs_api(t))
            continue;
        is_needed = true;
        for (size_t position = 0; is_ours && position < COUNT_OF(takes_kernel); position++)
            if (token_in(t, takes_kernel[position]) && is_call(t))
                t = rewrite_call(e, bounds, t + 1, position);
    }
    if (!is_needed)
        erase_api(e, api - 1, api_end[1].partner + 1); /* with both `namespace NAME {}` */
}
