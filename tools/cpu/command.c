#include "command.h"

#include "../base/process.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* Whether the word starts with one of the options. Microsoft's compilers take / and - alike. */
static bool is_option(const cpu_command *c, const char *word, const char *options) {
    return (*word == '-' || (*word == '/' && c->is_microsoft)) && starts_with_any(word + 1, options);
}

static const char *system_folder(const cpu_command *c, const char *folder) {
    return format("%s%s", setting(c->build->table, "system_flag"), folder);
}

/* A toolkit's folder must come after our headers, which stand in for some of its own. A project's must come first. */
static bool defer_toolkit(cpu_command *c, const char *folder) {
    const bool is_toolkit =
        is_readable(format("%s/crt/host_defines.h", folder)) || is_readable(format("%s/nv/target", folder));
    if (is_toolkit && !starts_with(folder, setting(c->build->table, "device")))
        add_word(&c->toolkits, system_folder(c, folder));
    return is_toolkit && !starts_with(folder, setting(c->build->table, "device"));
}

static void defer_toolkits_in_cpath(cpu_command *c) {
    for (const char *folder = getenv("CPATH"); folder && *folder;) {
        const size_t length = strcspn(folder, strchr(folder, ';') ? ";" : ":");
        defer_toolkit(c, format("%.*s", (int)length, folder));
        folder += length + (folder[length] != '\0');
    }
}

/* Returns how many words it took. */
static size_t sort_option(cpu_command *c, const char **word, size_t left) {
    const char *with_values =
        c->is_microsoft ? "I D U FI imsvc external:I" : "I D U isystem include imacros iquote MF MT MQ o";
    const size_t count = left > 1 && is_option(c, *word, with_values) && is_one_of(*word + 1, with_values) ? 2 : 1;
    const strings taken = {word, count};
    const char *flag = is_option(c, *word, "isystem") ? "-isystem" : "-I";
    const char *value = count == 2 ? word[1] : strlen(*word) > strlen(flag) ? *word + strlen(flag) : "";
    if (starts_with(*word, "--dependencies=")) {
        c->depfile = strchr(*word, '=') + 1;
    } else if (equal(*word, "-Xclang") && left > 1) {
        add_words(&c->options, &(strings){word, 2});
        return 2;
    } else if (c->is_microsoft ? is_option(c, *word, "Fo") : equal(*word, "-o")) {
        c->object = value + c->is_microsoft;
    } else if (is_option(c, *word, c->is_microsoft ? "showIncludes clang:-M" : "M")) {
        add_words(&c->dependency_options, &taken);
    } else if (is_option(c, *word, with_values)) {
        if (!is_option(c, *word, "I isystem") || !defer_toolkit(c, value))
            add_words(&c->macros_and_folders, &taken);
    } else if (!is_one_of(*word, "-- -c /c") && *word != c->build->glue) {
        add_word(&c->options, *word);
    }
    return count;
}

cpu_command read_cpu_command(const compilation *build) {
    const char *id = setting(build->table, "cpu_compiler_id");
    cpu_command c = {.build = build,
                     .is_clang = strstr(id, "Clang") || strstr(id, "LLVM"),
                     .is_microsoft = is_set(build->table, "microsoft")};
    for (size_t i = 0; i < build->words.count;)
        i += sort_option(&c, build->words.items + i, build->words.count - i);
    defer_toolkits_in_cpath(&c);
    if (!c.object)
        fail("cudakernels", "the compiler's command names no object file");
    return c;
}

/* cl.exe first prints its source's name. Ninja would hide that only once, before the list of headers. */
static const char *skip_echo(const char *output, const char *source) {
    const size_t length = strcspn(output, "\r\n");
    const bool is_echo = length == strlen(file_name(source)) && starts_with(output, file_name(source));
    return is_echo ? output + length + strspn(output + length, "\r\n") : output;
}

static strings start_words(const cpu_command *c, const strings *options, bool preprocesses) {
    strings words = {0};
    add_words(&words, &c->build->launchers);
    add_words(&words, options);
    if (c->is_clang)
        add_word(&words, "-Qunused-arguments");
    if (preprocesses) {
        /* Before any other system folder, since one of those may be the C library's. */
        add_word(&words, system_folder(c, format("%scpu/include", setting(c->build->table, "device"))));
        add_words(&words, &c->macros_and_folders);
        add_words(&words, &c->toolkits);
        add_words(&words, &c->dependency_options);
    }
    return words;
}

static void run_compiler(cpu_command *c, strings *words, const char *source, const char *output, bool compiles) {
    add_word(words, compiles ? "-c" : c->is_microsoft ? "-P" : "-E");
    if (!c->is_microsoft)
        add_word(words, "-o");
    add_word(words, c->is_microsoft ? format("-F%c%s", compiles ? 'o' : 'i', output) : output);
    if (c->is_clang && c->is_microsoft)
        add_word(words, "--");
    add_word(words, source);
    text printed = {0};
    const int status = run_command(words, &printed);
    const char *news = c->is_microsoft ? skip_echo(string_of(&printed), source) : string_of(&printed);
    if (status)
        fail_with(*news ? news : "the C++ compiler failed\n");
    text_add(&c->printed, news);
}

/* A source may blank a CUDA keyword, which redefines our macro: that is no cause for a warning. */
token_list preprocess_for_cpu(cpu_command *c, const strings *options) {
    const char *path = format("%s.preprocessed", c->object);
    strings words = start_words(c, options, true);
    add_word(&words, "-DCUK__SOURCE_PASS");
    add_word(&words, c->is_clang ? "-Wno-macro-redefined" : c->is_microsoft ? "-wd4005" : "-w");
    run_compiler(c, &words, c->build->glue, path, false);
    const token_list tokens = read_token_file(path);
    remove(path);
    if (c->depfile)
        write_depfile(c->depfile, c->object, &tokens.files);
    c->depfile = NULL;
    c->dependency_options.count = 0;
    return tokens;
}

/* The CPU's compiler has warnings that nvcc's has not, and a project's -Werror must not trip over its headers. In
   `# 12 "file" 1 3`, 1 enters a file, 2 returns to one, and 3 marks a system header. The source is at depth 1. */
static text mark_system_headers(const text *preprocessed) {
    text marked = {0};
    const char *copied = preprocessed->bytes, *const last = copied + preprocessed->length;
    long depth = 0;
    for (const char *line = copied, *end; (end = memchr(line, '\n', (size_t)(last - line))) != NULL; line = end + 1) {
        if (!starts_with(line, "# ") || !isdigit((unsigned char)line[2]) || !memchr(line, '"', (size_t)(end - line)))
            continue;
        const char *flags = end;
        while (flags[-1] != '"')
            flags--;
        const int move = starts_with(flags, " 1") - starts_with(flags, " 2");
        depth += move;
        flags += move ? 2 : 0;
        if (depth > 1 && *flags != ' ') {
            text_append(&marked, copied, (size_t)(flags - copied));
            text_add(&marked, " 3");
            copied = flags;
        }
    }
    text_append(&marked, copied, (size_t)(last - copied));
    return marked;
}

void compile_preprocessed(cpu_command *c, const strings *options, const text *source, const char *object) {
    /* cl.exe does not know the extension .ii. */
    const char *path = format("%s.%s", object, c->is_microsoft ? "ii.cpp" : "ii");
    strings words = start_words(c, options, false);
    /* These warnings would be new, since a compiler keeps quiet about macros, and reads "fall through" in a comment. A
     * stub also gives its kernel's types to a template. */
    if (c->is_clang)
        add_split(&words, "-Wno-unknown-warning-option -Wno-gnu-line-marker -Wno-parentheses-equality -Wno-self-assign "
                          "-Wno-tautological-compare -Wno-unused-value -Wno-constant-logical-operand");
    else if (!c->is_microsoft)
        add_split(&words, "-Wno-implicit-fallthrough -Wno-ignored-attributes -Wno-deprecated-declarations");
    const text marked = mark_system_headers(source);
    write_file(path, &marked);
    run_compiler(c, &words, path, object, true);
    remove(path);
}

void compile_glue(cpu_command *c, const char *definition) {
    strings words = start_words(c, &c->options, true);
    add_word(&words, definition);
    run_compiler(c, &words, c->build->glue, c->object, true);
    if (c->depfile)
        write_depfile(c->depfile, c->object, &(strings){0});
}

void link_objects(cpu_command *c, const char *first, const char *second) {
    strings words = {0};
    add_words(&words, &c->options);
    add_split(&words, "-w -fno-sanitize=all -r -nostdlib -o");
    add_word(&words, c->object);
    add_word(&words, first);
    add_word(&words, second);
    run_or_fail(&words);
}
