#include "specialize.h"

#include <inttypes.h>

typedef struct specialized {
    const row *row;
    text conditions; /* the body of cuk__specialization.find_unsafe */
    const char *obstacle;
    text inputs; /* an initializer of cuk__link_input for each architecture so far */
} specialized;

typedef struct job {
    const gpu_command *nvcc;
    const rows *own;
    const char *folder; /* beside the object */
    LIST(specialized) kernels;
    text header;
} job;

/* As numbers, since MSVC has no .incbin and limits a string's length. Wide numbers compile faster than bytes. */
static void embed(text *header, const char *architecture, const text *code, const strings *options) {
    text_printf(header, "[[maybe_unused]] static const uint64_t cuk__code_%s[] = {", architecture);
    for (size_t at = 0; at < code->length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, code->bytes + at, code->length - at < sizeof word ? code->length - at : sizeof word);
        text_printf(header, "%s0x%" PRIx64 "u,", at % 64 ? "" : "\n", word);
    }
    text_printf(header, "};\n[[maybe_unused]] static const char *const cuk__options_%s[] = {", architecture);
    EACH (const char *, option, *options)
        text_printf(header, "%s, ", quote(*option));
    text_add(header, "nullptr};\n");
}

static void add_architecture(job *j, const char *architecture) {
    text source = {0};
    if (!preprocess_for_gpu(j->nvcc, architecture, "-DCUK__SPECIALIZING", &source))
        fail_with(string_of(&source));
    const token_list tokens = read_tokens(source.bytes, source.length, j->folder);
    const text opened = open_parameters(&tokens, j->own);
    write_file(format("%s/opened.cup", j->folder), &opened);
    const strings options = compile_to_ir(j->nvcc, architecture, j->folder);
    const token_list ptx = read_token_file(format("%s/opened.ptx", j->folder));
    const text code = read_file(format("%s/opened.ltoir", j->folder));
    embed(&j->header, architecture, &code, &options);
    EACH (specialized, k, j->kernels) {
        const inspection found = inspect_kernel(&ptx, &k->row->name);
        k->obstacle = k->obstacle ? k->obstacle : found.obstacle;
        const int unclear = k->obstacle ? -1 : add_conditions(&k->conditions, &found.reached, k->row->kernel->fixed);
        if (unclear >= 0)
            k->obstacle =
                format("`%.*s` decides a shift count or a divisor in a way that the build cannot follow, such as "
                       "through a loop or an array. Write `count & 31` or `max(divisor, 1)` there, or take the "
                       "parameter out of the row",
                       TOKEN_TEXT(k->row->kernel->types.items[unclear].name));
        if (!k->obstacle)
            text_printf(&k->inputs, "{\"%s\", \"%s\", cuk__code_%s, %zu, cuk__options_%s}, ", architecture, found.entry,
                        architecture, code.length, architecture);
    }
}

static void add_architectures(void *context) {
    job *j = context;
    const strings architectures = list_architectures(j->nvcc);
    EACH (const char *, architecture, architectures)
        add_architecture(j, *architecture);
}

/* nvcc's first line that is no command of its own. */
static const char *blame_nvcc(const char *line) {
    while (*line && strchr("#\r\n", *line))
        line += strcspn(line, "\n") + (strchr(line, '\n') != NULL);
    return format("nvcc cannot compile its source for a link at run time: %.*s", (int)strcspn(line, "\r\n"), line);
}

/* Defines cuk__specialized_KERNEL_x for each row. */
static void write_header(job *j, const char *failure, text *warnings) {
    EACH (const specialized, k, j->kernels) {
        const char *obstacle = failure ? blame_nvcc(failure) : k->obstacle, *id = k->row->kernel->id;
        text_printf(&j->header,
                    "static const cuk__link_input inputs_%s[] = {%s{}};\n"
                    "static int find_unsafe_%s([[maybe_unused]] const uint64_t *values) {\n%s    return -1;\n}\n",
                    id, obstacle ? "" : string_of(&k->inputs), id, obstacle ? "" : string_of(&k->conditions));
        text_printf(&j->header,
                    "static const cuk__specialization cuk__specialized_%s = {0x%" PRIx64 "u, "
                    "__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10, %s, inputs_%s, find_unsafe_%s};\n",
                    id, k->row->kernel->fixed, quote(obstacle ? obstacle : ""), id, id);
        if (obstacle)
            text_printf(warnings, "%s: warning: kernel `%.*s` will not be specialized, because %s\n",
                        place_of(&k->row->name), TOKEN_TEXT(&k->row->name), obstacle);
    }
    /* Ninja 1.12 and later repeat a step whose input is newer than the step's start. */
    write_with_time_of(format("%s/cuk__specialized.h", j->folder), &j->header, j->nvcc->glue);
}

bool prepare_specializing(const gpu_command *nvcc, const rows *own, strings *options, text *warnings) {
    job j = {.nvcc = nvcc, .own = own, .folder = format("%s.specialize", nvcc->object)};
    EACH (const row, r, *own)
        if (r->kernel)
            (void)APPEND(j.kernels, (specialized){.row = r});
    if (!j.kernels.count)
        return false;
    make_folder(j.folder);
    text_add(&j.header, "// Generated by cudakernels-tool.\n");
    write_header(&j, attempt(add_architectures, &j), warnings);
    add_word(options, "-DCUK__SPECIALIZED");
    add_word(options, format("-I%s", j.folder));
    return true;
}
