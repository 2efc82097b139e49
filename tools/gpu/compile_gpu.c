#include "specialize.h"

#include <ctype.h>
#include <stdio.h>

static bool reaches_gpu(const token *t) {
    static const char *const libraries[] = {"cuda",  "hip",    "cu",       "cublas",  "cudnn",
                                            "cufft", "curand", "cusolver", "cusparse"};
    for (size_t i = 0; i < COUNT_OF(libraries) && opens(t + 1, "("); i++)
        if (token_begins(t, libraries[i]) && isupper((unsigned char)t->start[strlen(libraries[i])]))
            return !token_holds(t, "Error");
    return starts_launch(t);
}

/* The toolkit declares its functions ahead of the source, or with one of these words. */
static bool host_code_calls_gpu(const token_list *tokens, const declarations *all) {
    name_map defined = {0};
    bool calls = false;
    EACH (const declaration *, item, *all) {
        const declaration *d = *item;
        if (!d->list || !d->body)
            continue;
        const bool is_projects = d->head > tokens->source && !d->name->in_system_header;
        const bool runs_on_device = is_kernel(d) || has_specifier(d, "device __device__");
        if (is_projects || runs_on_device)
            keep_word(&defined, d->name);
        for (const token *t = d->body; is_projects && !runs_on_device && !calls && t < d->end; t++)
            calls = reaches_gpu(t) && !find_word(&defined, t);
    }
    return calls;
}

int compile_for_gpu(const compilation *c) {
    const gpu_command compiler = read_gpu_command(c);
    strings command = {0}, options = {0};
    text source = {0}, warnings = {0};
    token_list tokens = {0};
    bool is_specialized = false;
    /* This text is only read. So it does without the C library that nvcc includes unasked, which is most of the time,
     * unless the source insists on one of its macros. If the preprocessor still fails, so will the compiler, which then
     * says why. */
    if ((compiler.is_nvcc &&
         preprocess_for_gpu(&compiler, compiler.architecture, "-DCUK__READ_BY_TOOL -D__CUDA_RUNTIME_H__", &source)) ||
        preprocess_for_gpu(&compiler, compiler.architecture, "-DCUK__READ_BY_TOOL", &source)) {
        tokens = read_tokens(source.bytes, source.length, c->glue);
        const declarations all = list_declarations(read_declarations(&tokens));
        const rows own = read_rows(&tokens, c->stem);
        match_kernels(&own, &all);
        if (equal(setting(c->table, "gpu"), "cuda")) {
            options = define_traits(&all, &own, is_set(c->table, "relocatable"), compiler.restricts_all);
            is_specialized = prepare_specializing(&compiler, &own, &options, &warnings);
        }
        if (is_set(c->table, "cpu") && host_code_calls_gpu(&tokens, &all))
            add_word(&options, "-DCUK__CALLS_GPU");
    }
    /* ccache sees only what the device's compiler does, and would miss a change in the embedded code. */
    if (!is_specialized)
        add_words(&command, &c->launchers);
    add_words(&command, &compiler.whole);
    add_words(&command, &options);
    const int status = run_command(&command, NULL);
    if (!status)
        drop_table_from_depfile(&compiler, c, &tokens);
    fputs(status ? "" : string_of(&warnings), stderr);
    return status;
}
