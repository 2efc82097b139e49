/* What CMake tells the tool about one table, and the commands that it gives the tool to run. */
#ifndef CUK_TOOLS_MANIFEST_H
#define CUK_TOOLS_MANIFEST_H

#include "files.h"

/* Each line of the file is a key, a space and a value. cmake/Manifest.cmake lists the keys. */
typedef strings manifest;

manifest read_manifest(const char *path);

/* The key's last value, or "". */
const char *setting(const manifest *m, const char *key);

/* All of them. One line may have `SHELL:` and then several, as in CMake's compiler options. */
strings settings(const manifest *m, const char *key);

static inline bool is_set(const manifest *m, const char *key) {
    return equal(setting(m, key), "1");
}

/* The command that compiles one source's glue. */
typedef struct compilation {
    const manifest *table;
    strings launchers; /* such as ccache */
    strings words;     /* from the compiler on, with what its response files hold */
    const char *glue, *stem;
} compilation;

/* `compiler` is a key. `ending` is that of the glue's file. Returns false if the command compiles no such file.
   The options of a C project that do not suit kernels are taken out. */
bool read_compilation(const manifest *m, const strings *words, const char *compiler, const char *ending,
                      compilation *c);

#endif
