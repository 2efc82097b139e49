#include "conditions.h"

#include "flatten.h"

#include <stdio.h>

/* Whether the condition of this #if or its like is known to be `outcome` for nvcc. */
static bool is_for_nvcc(const token *directive, bool outcome) {
    token_list words = read_tokens(directive->start + 1, directive->length - 1, "");
    bool is_known = false, is_mixed = false;
    for (const token *t = words.first; t->kind; t++) {
        is_mixed |= token_is(t, outcome ? "&&" : "||");
        if (token_in(t, "__CUDACC__ __NVCC__")) {
            const token *sign = t - 1 - token_is(t - 1, "(");
            sign -= token_is(sign, "defined");
            is_known |= token_in(sign, "! ifndef") != outcome;
        }
    }
    free_tokens(&words);
    return is_known && !is_mixed;
}

bool nvcc_skips(const token_list *raw, unsigned line) {
    enum { DEEPEST = 64 };
    struct {
        bool skips, has_taken;
    } open[DEEPEST + 1] = {{false, false}};
    size_t depth = 0;
    for (const token *t = raw->first; t->kind && t->line < line; t++) {
        const token keyword = t->kind == TOKEN_DIRECTIVE ? directive_word(t, 0) : (token){.start = ""};
        if (token_in(&keyword, "if ifdef ifndef") && depth < DEEPEST)
            open[++depth].has_taken = false;
        if (token_is(&keyword, "endif")) {
            depth -= depth > 0;
        } else if (token_in(&keyword, "if ifdef ifndef elif else") && depth) {
            open[depth].skips = open[depth - 1].skips || open[depth].has_taken || is_for_nvcc(t, false);
            open[depth].has_taken |= is_for_nvcc(t, true);
        }
    }
    return open[depth].skips;
}

token_list read_raw(const char *path, text *source) {
    FILE *exists = fopen(path, "rb");
    text_add(source, "");
    if (exists && fclose(exists) == 0)
        read_file(path, source);
    const bool matters = strstr(source->bytes, "__CUDACC__") || strstr(source->bytes, "__NVCC__");
    return read_tokens(source->bytes, matters ? source->length : 0, path);
}
