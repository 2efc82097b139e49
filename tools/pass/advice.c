#include "advice.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct feature {
    const char *name;
    const char *words[12];  /* how words of an error about it start */
    const char *folders[4]; /* in the paths of the toolkit's headers for it */
} feature;

static const feature features[] = {
    {"textures or surfaces",
     {"tex1D", "tex2D", "tex3D", "texCubemap", "surf1D", "surf2D", "surf3D", "surfCubemap", "cudaTextureObject_t",
      "cudaSurfaceObject_t", "cudaTextureDesc", "cudaResourceDesc"},
     {"/texture_", "/surface_"}},
    {"CUB", {"cub/", "cub'", "cub\xe2"}, {"/cub/"}},
    {"Thrust", {"thrust/", "thrust'", "thrust\xe2"}, {"/thrust/"}},
    {"tensor cores", {"mma.h", "nvcuda", "wmma"}, {"/mma.h"}},
    {"libcu++", {"cuda/", "cuda_pipeline", "cuda_awbarrier", "__pipeline_"}, {"/cuda/std/", "/cccl/", "/cuda/__"}},
    {"cuRAND's device functions", {"curand_kernel.h", "curand_init", "curandState"}, {"/curand_"}},
    {"thread block clusters", {"__cluster_dims__", "this_cluster", "cluster_group"}, {NULL}},
};

static const feature ptx = {"inline PTX", {"asm", "constraint"}, {NULL}};

static bool has_word(const char *message, const feature *f) {
    for (size_t i = 0; i < COUNT_OF(f->words) && f->words[i]; i++)
        for (const char *at = message; (at = strstr(at + 1, f->words[i])) != NULL;)
            if (!isalnum((unsigned char)at[-1]) && at[-1] != '_' && at[-1] != '/')
                return true;
    return false;
}

static bool has_folder(const char *place, const feature *f) {
    for (size_t i = 0; i < COUNT_OF(f->folders) && f->folders[i]; i++)
        if (strstr(place, f->folders[i]))
            return true;
    return false;
}

/* Whether the file at `place` is a system header. A user's own folder may be called cub too. */
static bool is_in_system_header(const char *place, const token_list *tokens) {
    for (const token *t = tokens ? tokens->first : NULL; t && t->kind; t++)
        if (t->file != t[-1].file && !strncmp(place, t->file, strlen(t->file)))
            return t->in_system_header;
    return !tokens;
}

/* A statement, as against the assembler name in a declaration. */
static bool has_assembly(const token_list *tokens) {
    for (const token *t = tokens ? tokens->first : NULL; t && t->kind; t++)
        if (token_in(t, "asm __asm __asm__") && (token_in(t - 1, "; { } else") || !t->in_system_header))
            return true;
    return false;
}

const char *gpu_feature_in(const char *compilers_output, const token_list *tokens) {
    const char *error = NULL, *found = NULL;
    static const char *const marks[] = {": error", ": fatal error", ": Error"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *at = strstr(compilers_output, marks[i]);
        error = at && (!error || at < error) ? at : error;
    }
    if (!error)
        return NULL;
    const char *start = error;
    while (start > compilers_output && start[-1] != '\n')
        start--;
    text place = {0}, message = {0};
    text_append(&place, start, (size_t)(error - start));
    text_append(&message, error, strcspn(error, "\n"));
    const bool in_toolkit = is_in_system_header(place.bytes, tokens);
    for (char *c = place.bytes; (c = strchr(c, '\\')) != NULL;)
        *c = '/';

    for (const feature *f = features; f < features + COUNT_OF(features) && !found; f++)
        if (has_word(message.bytes, f) || (in_toolkit && has_folder(place.bytes, f)))
            found = f->name;
    const bool is_assemblers =
        strstr(compilers_output, "Assembler messages") || strstr(compilers_output, "<inline asm>");
    if (!found && has_assembly(tokens) && (is_assemblers || has_word(message.bytes, &ptx)))
        found = ptx.name;
    free(place.bytes);
    free(message.bytes);
    return found;
}
