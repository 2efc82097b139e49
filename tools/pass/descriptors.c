#include "descriptors.h"

static bool defines(const token_list *tokens, const char *line) {
    /* The compiler's and the command line's macros come first. */
    for (const token *t = tokens->first; t->kind == TOKEN_DIRECTIVE; t++)
        if (token_begins(t, line))
            return true;
    return false;
}

static bool has_own_thread_locals(const token_list *tokens) {
    for (const token *t = tokens->first; t->kind; t++)
        if ((token_is(t, "thread_local") || token_is(t, "__thread")) && !strstr(t->file, "/cuk_cpu/"))
            return true;
    return false;
}

void choose_tls_descriptors(command *compile, const token_list *tokens) {
    for (size_t i = 0; i < compile->count; i++)
        if (strstr(compile->words[i], "-mtls-dialect") || strstr(compile->words[i], "-fprofile"))
            return;
    if (defines(tokens, "#define __x86_64__ ") && defines(tokens, "#define __ELF__ ") &&
        defines(tokens, "#define __PIC__ ") && !defines(tokens, "#define __PIE__ ") &&
        (defines(tokens, "#define CUK__BESIDE_GPU ") || !has_own_thread_locals(tokens)))
        add_word(compile, "-mtls-dialect=gnu2");
}
