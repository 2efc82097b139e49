/* A compiler launcher for a table's GPU sources. It runs the command that follows it, and that is all unless the object
   has a CUK_SPECIALIZE row. Then it compiles the source to LTO IR for each architecture, writes that as a header, and
   runs the command again with the header. A kernel that cannot be specialized gets a warning, and runs as built. */
#include "nvcc.h"
#include "ptx.h"
#include "rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct job {
    compilation nvcc;
    const char *folder; /* beside the object */
    row_list rows;
    text header;
} job;

/* glue/expand_specialized.hpp gives a row this obstacle until it has the header. */
static bool has_rows(const char *object_path) {
    static const char mark[] = "compiled without cudakernels-specialize";
    text object = {0};
    bool found = false;
    if (read_file(object_path, &object)) {
        const char *at = object.bytes, *end = at + object.length;
        for (; !found && (at = memchr(at, *mark, (size_t)(end - at))) != NULL; at++)
            found = !strncmp(at, mark, strlen(mark));
    }
    free(object.bytes);
    return found;
}

static text path_in(const job *j, const char *name) {
    text path = {0};
    text_printf(&path, "%s/%s", j->folder, name);
    return path;
}

static bool read_from(const job *j, const char *name, text *to) {
    text path = path_in(j, name);
    bool read = read_file(path.bytes, to);
    free(path.bytes);
    return read;
}

/* As numbers, since MSVC has no .incbin and limits a string's length. Eight bytes to a number compile faster than one.
 */
static void embed(text *header, const char *architecture, const text *code, const command *options) {
    text_printf(header, "static const uint64_t cuk__code_%s[] = {", architecture);
    for (size_t at = 0; at < code->length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, code->bytes + at, code->length - at < sizeof word ? code->length - at : sizeof word);
        text_printf(header, "%s0x%" PRIx64 "u,", at % 64 ? "" : "\n", word);
    }
    text_printf(header, "};\nstatic const char *const cuk__options_%s[] = {", architecture);
    for (size_t i = 0; i < options->count; i++) {
        text_quote(header, options->words[i]);
        text_add(header, ", ");
    }
    text_add(header, "nullptr};\n");
}

static void add_inputs(job *j, const char *architecture, const text *ptx, size_t code_bytes) {
    for (row *r = j->rows.rows; r < j->rows.rows + j->rows.count; r++) {
        text entry = {0};
        if (!r->obstacle.length)
            inspect_kernel(ptx, r->id, &entry, &r->obstacle);
        if (!r->obstacle.length)
            text_printf(&r->inputs, "{\"%s\", \"%s\", cuk__code_%s, %zu, cuk__options_%s}, ", architecture, entry.bytes,
                        architecture, code_bytes, architecture);
        free(entry.bytes);
    }
}

/* Gives every row nvcc's first error as its obstacle. */
static void blame_nvcc(job *j, const char *output) {
    const char *line = output;
    while (*line && (!strncmp(line, "#", 1) || strchr("\r\n", *line)))
        line += strcspn(line, "\n") + (strchr(line, '\n') != NULL);
    for (row *r = j->rows.rows; r < j->rows.rows + j->rows.count; r++)
        if (!r->obstacle.length)
            text_printf(&r->obstacle, "nvcc cannot compile its source for a link at run time: %.*s",
                        (int)strcspn(line, "\r\n"), line);
}

static bool open_source(job *j, const char *architecture) {
    text path = path_in(j, "opened.cup"), output = {0}, source = {0}, opened = {0};
    bool done = preprocess(&j->nvcc, architecture, path.bytes, &output) && read_file(path.bytes, &source);
    if (done) {
        open_parameters(&source, &opened, &j->rows);
        done = write_file(path.bytes, &opened);
    } else {
        fputs(output.bytes, stderr);
    }
    free(path.bytes);
    free(output.bytes);
    free(source.bytes);
    free(opened.bytes);
    return done;
}

static bool add_architecture(job *j, const char *architecture) {
    command options = {0};
    text output = {0}, ptx = {0}, code = {0};
    bool done = open_source(j, architecture);
    if (done && !compile_to_ir(&j->nvcc, architecture, j->folder, &options, &output)) {
        blame_nvcc(j, output.bytes);
    } else if (done && (done = read_from(j, "opened.ptx", &ptx) && read_from(j, "opened.ltoir", &code)) != false) {
        embed(&j->header, architecture, &code, &options);
        add_inputs(j, architecture, &ptx, code.length);
    }
    free_command(&options);
    free(output.bytes);
    free(ptx.bytes);
    free(code.bytes);
    return done;
}

/* Defines cuk__obstacle_KERNEL_x and cuk__inputs_KERNEL_x for each row. */
static bool write_header(job *j) {
    text rows = {0}, whole = {0}, path = path_in(j, "cuk__specialized.h");
    bool needs_code = false;
    for (const row *r = j->rows.rows; r < j->rows.rows + j->rows.count; r++) {
        text_printf(&rows, "static const char cuk__obstacle_%s[] = ", r->id);
        text_quote(&rows, r->obstacle.length ? r->obstacle.bytes : "");
        text_printf(&rows, ";\nstatic const cuk__link_input cuk__inputs_%s[] = {%s{}};\n", r->id,
                    r->obstacle.length ? "" : r->inputs.bytes);
        needs_code |= !r->obstacle.length;
        if (r->obstacle.length)
            fprintf(stderr, "%s: warning: kernel `%s` will not be specialized, because %s\n", r->place,
                    r->id + strlen("KERNEL_"), r->obstacle.bytes);
    }
    text_add(&whole, "// Generated by cudakernels-specialize.\n");
    text_add(&whole, needs_code ? j->header.bytes : "");
    text_append(&whole, rows.bytes, rows.length);
    bool written = write_file(path.bytes, &whole);
    free(rows.bytes);
    free(whole.bytes);
    free(path.bytes);
    return written;
}

/* The first run has shown the source's warnings. This one leaves out ccache, which sees only what the device's compiler
   does, and so would give the first run's object again. */
static bool compile_again(job *j) {
    command *build = &j->nvcc.whole;
    text output = {0};
    add_word(build, "-DCUK__SPECIALIZED");
    add_word(build, "-I%s", j->folder);
    bool compiled = run_command(build, &output) == 0;
    if (!compiled)
        fputs(output.bytes, stderr);
    free(output.bytes);
    return compiled;
}

static bool specialize(job *j) {
    text folder = {0}, output = {0};
    command architectures = {0};
    text_printf(&folder, "%s.specialize", j->nvcc.object);
    j->folder = folder.bytes;
    bool done = list_architectures(&j->nvcc, &architectures, &output);
    if (!done)
        fprintf(stderr, "%sCUK_SPECIALIZE: nvcc --dryrun names no architecture\n", output.bytes);
    done = done && make_folder(j->folder);
    for (size_t i = 0; done && i < architectures.count; i++)
        done = add_architecture(j, architectures.words[i]);
    done = done && write_header(j) && compile_again(j);
    free_command(&architectures);
    free(folder.bytes);
    free(output.bytes);
    return done;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: cudakernels-specialize nvcc ARGUMENT...\n", stderr);
        return 2;
    }
    command build = {0};
    job j = {0};
    add_words(&build, argv + 1, (size_t)argc - 1);
    int status = run_command(&build, NULL);
    if (status == 0 && read_compilation(argv + 1, build.count, &j.nvcc) && has_rows(j.nvcc.object) && !specialize(&j)) {
        remove(j.nvcc.object);
        status = EXIT_FAILURE;
    }
    free_command(&build);
    free_compilation(&j.nvcc);
    free_rows(&j.rows);
    free(j.header.bytes);
    return status;
}
