#include "specialize.h"

#include "../common/files.h"
#include "opening.h"
#include "ptx.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct job {
    const compilation *nvcc;
    const char *folder; /* beside the object */
    specialized_rows rows;
    text header, *warnings;
} job;

/* glue/expand_specialized.hpp gives a row this obstacle until it has the header. */
bool needs_link_inputs(const token_list *tokens) {
    for (const token *t = tokens->first; t->kind; t++)
        if (t->kind == TOKEN_STRING && token_begins(t, "\"its source was compiled without cudakernels-prepare"))
            return true;
    return false;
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

/* As numbers, since MSVC has no .incbin and limits a string's length. Wide numbers compile faster than bytes. */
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
    for (specialized_row *r = j->rows.rows; r < j->rows.rows + j->rows.count; r++) {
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
    for (specialized_row *r = j->rows.rows; r < j->rows.rows + j->rows.count; r++)
        if (!r->obstacle.length)
            text_printf(&r->obstacle, "nvcc cannot compile its source for a link at run time: %.*s",
                        (int)strcspn(line, "\r\n"), line);
}

static bool open_source(job *j, const char *architecture) {
    text path = path_in(j, "opened.cup"), output = {0}, source = {0}, opened = {0};
    bool done = preprocess(j->nvcc, architecture, path.bytes, &output) && read_file(path.bytes, &source);
    if (done) {
        open_parameters(&source, &opened, &j->rows);
        done = write_file(path.bytes, &opened);
    } else {
        text_add(j->warnings, output.bytes);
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
    if (done && !compile_to_ir(j->nvcc, architecture, j->folder, &options, &output)) {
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
    for (const specialized_row *r = j->rows.rows; r < j->rows.rows + j->rows.count; r++) {
        text_printf(&rows, "static const char cuk__obstacle_%s[] = ", r->id);
        text_quote(&rows, r->obstacle.length ? r->obstacle.bytes : "");
        text_printf(&rows, ";\nstatic const cuk__link_input cuk__inputs_%s[] = {%s{}};\n", r->id,
                    r->obstacle.length ? "" : r->inputs.bytes);
        needs_code |= !r->obstacle.length;
        if (r->obstacle.length)
            text_printf(j->warnings, "%s: warning: kernel `%s` will not be specialized, because %s\n", r->place,
                        r->id + strlen("KERNEL_"), r->obstacle.bytes);
    }
    text_add(&whole, "// Generated by cudakernels-prepare.\n");
    text_add(&whole, needs_code ? j->header.bytes : "");
    text_append(&whole, rows.bytes, rows.length);
    bool written = write_backdated(path.bytes, &whole);
    free(rows.bytes);
    free(whole.bytes);
    free(path.bytes);
    return written;
}

void write_link_inputs(const compilation *nvcc, command *options, text *warnings) {
    text folder = {0}, output = {0};
    command architectures = {0};
    text_printf(&folder, "%s.specialize", nvcc->object);
    job j = {.nvcc = nvcc, .folder = folder.bytes, .warnings = warnings};
    bool done = list_architectures(nvcc, &architectures, &output);
    if (!done)
        text_add(warnings, output.bytes);
    done = done && make_folder(j.folder);
    for (size_t i = 0; done && i < architectures.count; i++)
        done = add_architecture(&j, architectures.words[i]);
    if (done && write_header(&j)) {
        add_word(options, "-DCUK__SPECIALIZED");
        add_word(options, "-I%s", j.folder);
    } else {
        text_printf(warnings, "%s: warning: no kernel will be specialized, because of the failure above\n",
                    nvcc->object);
    }
    free_command(&architectures);
    free_specialized_rows(&j.rows);
    free(j.header.bytes);
    free(folder.bytes);
    free(output.bytes);
}
