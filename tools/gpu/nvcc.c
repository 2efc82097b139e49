#include "nvcc.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_DEPENDENT_ARCHITECTURE = 90 };

/* nvcc preprocesses for one architecture. The oldest that has dependent launches is the likeliest to lack the wait. */
static void note_architectures(gpu_command *c, const char *value) {
    for (const char *at = value; (at = strchr(at, '_')) != NULL; at++) {
        const unsigned long version = strtoul(at + 1, NULL, 10);
        const unsigned long best = c->architecture ? strtoul(c->architecture, NULL, 10) : 0;
        if (best < FIRST_DEPENDENT_ARCHITECTURE ? version > best
                                                : version >= FIRST_DEPENDENT_ARCHITECTURE && version < best)
            c->architecture = format("%.*s", (int)strspn(at + 1, "0123456789af"), at + 1);
    }
}

/* Puts a backslash before each `special` that has none. */
static const char *escape(const char *word, char special) {
    text escaped = {0};
    for (const char *c = word; *c; c++)
        text_printf(&escaped, "%s%c", *c == special && (c == word || c[-1] != '\\') ? "\\" : "", *c);
    return escaped.bytes;
}

/* nvcc gives its paths to a shell, which would expand a $ in the build folder's. It splits a folder at its commas,
   unless that is in quotes. */
static const char *spell_path(const char *flag, const char *path) {
    const char *here = getenv("PWD");
    for (const char *twice; (twice = strstr(path, "$$")) != NULL;) /* as CMake writes it in a response file for make */
        path = format("%.*s%s", (int)(twice - path), path, twice + 1);
    const bool is_one_folder = *flag && strchr(path, ',') && (*path == '/' || path[1] == ':') && !strstr(path, ",/");
    if (here && strchr(here, '$') && starts_with(path, format("%s/", here)))
        path += strlen(here) + 1;
    if (here && strchr(path, '$'))
        fail(path, "nvcc cannot take the '$' in this path. Rename the folder");
    return format(is_one_folder ? "%s\"%s\"" : "%s%s", flag, path);
}

/* nvcc splits a definition at its commas. CMake puts a target's definitions ahead of its folders and options, among
   which -DA,B is nvcc's way to define two. And nvcc would take an option of MSVC's, such as /utf-8, for a file. */
static strings spell_for_nvcc(const compilation *c) {
    const strings options = settings(c->table, "c_option");
    strings words = {0};
    bool past_definitions = false;
    EACH (const char *, word, c->words) {
        bool is_msvcs = false;
        EACH (const char *, option, options)
            is_msvcs |= **word == '/' && equal(*word, *option) && is_set(c->table, "microsoft");
        past_definitions |= starts_with(*word, "-I");
        const size_t flag = starts_with(*word, "-I") ? 2 : starts_with(*word, "-isystem=") ? strlen("-isystem=") : 0;
        add_word(&words, is_msvcs                   ? format("-Xcompiler=%s", *word)
                         : flag || *word == c->glue ? spell_path(format("%.*s", (int)flag, *word), *word + flag)
                         : !past_definitions && starts_with(*word, "-D") ? escape(*word, ',')
                                                                         : *word);
    }
    return words;
}

gpu_command read_gpu_command(const compilation *build) {
    gpu_command c = {.glue = build->glue, .is_nvcc = !equal(setting(build->table, "platform"), "amd")};
    c.whole = c.is_nvcc ? spell_for_nvcc(build) : build->words;
    for (size_t i = 0; i < c.whole.count; i++) {
        const char *word = c.whole.items[i], *next = i + 1 < c.whole.count ? c.whole.items[i + 1] : "";
        const size_t length = strcspn(word, "=");
        c.restricts_all |= is_one_of(word, "--restrict -restrict");
        if (is_one_of(word, "-Xcompiler -Xptxas -Xclang --compiler-options -x")) {
            add_words(equal(word, "-x") ? &c.input : &c.common, &(strings){c.whole.items + i++, *next ? 2 : 1});
        } else if (is_among(word, length, "-gencode --generate-code -arch --gpu-architecture -code --gpu-code")) {
            note_architectures(&c, word[length] ? word + length : next);
            i += !word[length];
        } else if (is_one_of(word, "-o -MF -MT")) {
            c.object = word[1] == 'o' ? next : c.object;
            c.depfile = equal(word, "-MF") ? next : c.depfile;
            i++;
        } else if (equal(file_name(word), file_name(build->glue))) {
            add_word(&c.input, word);
        } else if (!is_one_of(word, "-c -MD -MMD -dlto --keep -keep --save-temps -save-temps")) {
            add_word(&c.common, equal(word, "-dc") ? "-rdc=true" : word);
        }
    }
    if (!c.object)
        fail("cudakernels", "the compiler's command names no object file");
    c.architecture = c.architecture ? c.architecture : "90";
    return c;
}

static strings extend(const strings *start, const char *options) {
    strings words = {0};
    add_words(&words, start);
    add_split(&words, options);
    return words;
}

bool preprocess_for_gpu(const gpu_command *c, const char *architecture, const char *options, text *result) {
    const char *path = format("%s.ii", c->object);
    const char *target = c->is_nvcc ? format("-arch=compute_%s", architecture) : "--cuda-host-only";
    strings words = extend(&c->common, format("%s %s -w -E -o", target, options));
    add_word(&words, path);
    add_words(&words, &c->input);
    if (run_command(&words, result) || !is_readable(path))
        return false;
    *result = read_file(path);
    remove(path);
    return true;
}

static void blank_path(text *rule, const char *path) {
    const char *word = format(" %s", escape(path, ' '));
    for (char *at = rule->bytes; (at = strstr(at, word)) != NULL; at++)
        if (strchr(" \r\n", at[strlen(word)]))
            memset(at, ' ', strlen(word));
}

void drop_table_from_depfile(const gpu_command *c, const compilation *build, const token_list *tokens) {
    const char *name = format("cuk__rows_%s.def", build->stem);
    if (!c->depfile)
        return;
    const text own = read_file(format("%s/%s", setting(build->table, "folder"), name));
    if (strstr(own.bytes, format("#include \"%s\"", setting(build->table, "table"))))
        return;
    text rule = read_file(c->depfile);
    name_map included = {0};
    bool in_rows = false;
    EACH (const char *, path, tokens->files) {
        in_rows |= equal(file_name(*path), name);
        if (!in_rows)
            add_name(&included, WHOLE(file_name(*path)), *path);
        else if (!find_name(&included, WHOLE(file_name(*path))) && strstr(own.bytes, format(" %s\n", quote(*path))) &&
                 !strstr(own.bytes, format("#include %s", quote(*path))))
            blank_path(&rule, *path);
    }
    write_file(c->depfile, &rule);
}

/* nvcc itself says what `all-major` and `native` stand for. */
strings list_architectures(const gpu_command *c) {
    static const char option[] = " -arch compute_";
    const strings dry_run = extend(&c->whole, "--dryrun");
    strings architectures = {0};
    for (const char *at = run_or_fail(&dry_run).bytes; (at = strstr(at, option)) != NULL;) {
        at += strlen(option);
        add_word(&architectures, format("%.*s", (int)strcspn(at, " "), at));
    }
    return architectures;
}

/* The words between the quotes that follow `option`, in the last command of `log` that has it. */
static strings quoted_words(const char *log, const char *option) {
    const char *at = "";
    for (const char *found = log; (found = strstr(found, option)) != NULL;)
        at = found += strlen(option);
    return extend(&(strings){0}, format("%.*s", (int)strcspn(at, "\""), at));
}

/* nvcc records both of its back ends' options in a fatbin, however they were spelled, and whatever implied them. */
static strings read_link_options(const char *log) {
    static const char *const renamed[][2] = {{"-ftz=", "-ftz="},
                                             {"-prec_div=", "-prec-div="},
                                             {"-prec_sqrt=", "-prec-sqrt="},
                                             {"-fmad=", "-fma="},
                                             {"-generate-line-info", "-lineinfo"}};
    const strings optimizer = quoted_words(log, " --cicc-cmdline=\""), assembler = quoted_words(log, " --cmdline=\"");
    strings options = {0};
    EACH (const char *, word, optimizer)
        for (size_t k = 0; k < COUNT_OF(renamed); k++)
            if (starts_with(*word, renamed[k][0]))
                add_word(&options, format("%s%s", renamed[k][1], *word + strlen(renamed[k][0])));
    EACH (const char *, word, assembler)
        if (!is_one_of(*word, "--compile-only --generate-line-info"))
            add_word(&options, starts_with(*word, "-maxrregcount=") ? *word : format("-Xptxas=%s", *word));
    return options;
}

strings compile_to_ir(const gpu_command *c, const char *architecture, const char *folder) {
    strings words = extend(&c->common, format("-gencode=arch=compute_%s,code=[lto_%s,compute_%s] -rdc=true -fatbin -w "
                                              "--verbose --keep --keep-dir",
                                              architecture, architecture, architecture));
    add_word(&words, folder);
    add_word(&words, format("%s/opened.cup", folder));
    add_word(&words, "-o");
    add_word(&words, format("%s/opened.fatbin", folder));
    return read_link_options(run_or_fail(&words).bytes);
}
