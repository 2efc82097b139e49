/* cudakernels-tool does what cudakernels_add_library cannot leave to a compiler, in three steps. docs/design.md follows
   a source through them. Under the name cudakernels-rows, it writes a table for some sources. */
#include "gpu/gpu.h"
#include "object/side.h"
#include "table/prepare.h"
#include "table/rows_writer.h"

#ifdef CUK__WITH_CPU
#include "cpu/cpu.h"
#endif

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#endif

/* A file that is no glue is compiled as it would be without us. */
static int compile(const manifest *m, const strings *words) {
    compilation c;
    if (read_compilation(m, words, "gpu_compiler", ".gpu.cu", &c))
        return compile_for_gpu(&c);
#ifdef CUK__WITH_CPU
    if (read_compilation(m, words, "cpu_compiler", ".cpu.cpp", &c))
        return compile_for_cpu(&c);
#endif
    return run_command(words, NULL);
}

/* After a dot, a suffix leaves a mangled name readable to debuggers. */
static side read_side(const manifest *m, const char *name) {
    side s = {name, setting(m, "name"), setting(m, "prefix"), .is_relocatable = is_set(m, "relocatable")};
    s.suffix = format(".%s_%s", name, s.table);
    const strings stems = settings(m, "stem"), objects = settings(m, "object");
    EACH (const char *, stem, stems) {
        const char *start = format("%s.%s.", *stem, name);
        EACH (const char *, path, objects)
            if (starts_with(file_name(*path), start))
                add_unit(&s, *stem, *path);
    }
    index_definitions(&s);
    return s;
}

static void keep_names_apart(const manifest *m) {
#ifdef _WIN32
    setlocale(LC_CTYPE, ".UTF8"); /* as CMake writes its paths */
#endif
    side sides[] = {read_side(m, "gpu"), read_side(m, "cpu")};
#ifdef CUK__WITH_CPU
    mark_cpu_objects(&sides[0], &sides[1]);
#endif
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        choose_renames(&sides[i]);
        write_side(&sides[i]);
    }
}

int main(int argc, char **argv) {
    if (starts_with(file_name(argv[0]), "cudakernels-rows"))
        return print_rows(&(strings){(const char **)argv + 1, (size_t)argc - 1});
    if (argc < 3 || !is_one_of(argv[1], "prepare compile link") || equal(argv[1], "compile") != (argc > 3))
        fail_with("usage: cudakernels-tool prepare MANIFEST             checks the table, and splits it by source\n"
                  "       cudakernels-tool compile MANIFEST COMMAND...  is the compiler launcher of the sources\n"
                  "       cudakernels-tool link MANIFEST                keeps the objects' names apart\n");
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY); /* a compiler's lines have their carriage returns already */
#endif
    const manifest m = read_manifest(argv[2]);
    if (equal(argv[1], "compile"))
        return compile(&m, &(strings){(const char **)argv + 3, (size_t)argc - 3});
    (equal(argv[1], "prepare") ? prepare_table : keep_names_apart)(&m);
    return EXIT_SUCCESS;
}
