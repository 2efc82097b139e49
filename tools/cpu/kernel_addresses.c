#include "launches.h"

/* By the position of the argument that is the kernel. */
static const char *const takes_kernel[] = {
    "cudaLaunchKernel cudaLaunchCooperativeKernel",
    ("cudaLaunchKernelEx cudaLaunchKernelExC cudaFuncGetAttributes cudaOccupancyMaxActiveBlocksPerMultiprocessor "
     "cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags"),
    "cudaOccupancyMaxPotentialBlockSize cudaOccupancyMaxPotentialBlockSizeVariableSMem"};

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
        end = token_is(end, "<") ? skip_angles(end, close) : token_after(end);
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
    const char *query = write_bounds_query(bounds, e, &name, "auto &...cuk__all", "cuk__all...");
    text_printf(before(e, first), " ::cuk__cpu::by_address(%s, %s, ", quote(spell(name.first, name.end)),
                query ? query : "[] {}");
    erase(e, first, kernel);
    text_add(before(e, end), ")");
    return end;
}

/* As against a declaration, or a member of the same name. */
static bool is_call(const token *t) {
    return opens(t + 1, "(") && !is_name(t - 1) && !token_in(t - 1, ". ->");
}

void rewrite_kernel_addresses(edits *e, const kernel_bounds *bounds) {
    for (const token *t = e->tokens->source; t->kind; t++)
        for (size_t position = 0; token_begins(t, "cuda") && position < COUNT_OF(takes_kernel); position++)
            if (token_in(t, takes_kernel[position]) && is_call(t))
                t = rewrite_call(e, bounds, t + 1, position);
}
