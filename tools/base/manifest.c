#include "manifest.h"

#include <ctype.h>

manifest read_manifest(const char *path) {
    manifest lines = {0};
    for (char *line = strtok(read_file(path).bytes, "\r\n"); line; line = strtok(NULL, "\r\n"))
        add_word(&lines, line);
    return lines;
}

strings settings(const manifest *m, const char *key) {
    strings values = {0};
    const size_t length = strlen(key);
    EACH (const char *, line, *m) {
        const char *value = starts_with(*line, key) && (*line)[length] == ' ' ? *line + length + 1 : "";
        if (starts_with(value, "SHELL:"))
            add_split(&values, value + strlen("SHELL:"));
        else if (*value)
            add_word(&values, value);
    }
    return values;
}

const char *setting(const manifest *m, const char *key) {
    const strings values = settings(m, key);
    return values.count ? values.items[values.count - 1] : "";
}

/* Warning and language options mean nothing to a C++ or GPU compiler, or something else. Fast math would part the
   CPU's answers from the GPU's. */
static bool is_for_c_alone(const char *option) {
    return starts_with_any(option, "-W /W -pedantic -ansi -std=iso -fexcess-precision -ffast-math -ffinite-math "
                                   "-funsafe-math /fp:fast") ||
           (starts_with(option, "-O") && !isdigit((unsigned char)option[2])) ||
           (starts_with_any(option, "-std=c -std=gnu /std:c") && !strchr(option, '+'));
}

/* As in nvcc's `-Xcompiler -Wall` and `-Werror reorder`. */
static bool is_in_pair(const strings *words, size_t i) {
    return (i && equal(words->items[i - 1], "-Xcompiler")) ||
           (equal(words->items[i], "-Werror") && i + 1 < words->count && islower((unsigned char)*words->items[i + 1]));
}

/* An option that the table's C file gets too was not given to a language by name. */
static void drop_c_options(compilation *c) {
    const strings options = settings(c->table, "c_option");
    EACH (const char *, option, options) {
        size_t after = is_for_c_alone(*option) ? c->words.count : 0;
        while (after && (!equal(c->words.items[after - 1], *option) || is_in_pair(&c->words, after - 1)))
            after--;
        if (after)
            memmove((void *)&c->words.items[after - 1], (void *)&c->words.items[after],
                    (c->words.count-- - after) * sizeof(char *));
    }
}

/* For a custom command, which CMake gives no options. */
static void add_options_from(strings *to, const char *path) {
    const manifest lines = read_manifest(path);
    const strings options = settings(&lines, "cpu_word");
    add_words(to, &options);
}

bool read_compilation(const manifest *m, const strings *words, const char *compiler, const char *ending,
                      compilation *c) {
    *c = (compilation){.table = m};
    const char *name = file_name(setting(m, compiler));
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (!c->words.count && !equal(file_name(word), name))
            add_word(&c->launchers, word);
        else if (equal(word, "--options-file") && i + 1 < words->count && is_readable(words->items[i + 1]))
            add_split(&c->words, read_file(words->items[++i]).bytes);
        else if (starts_with(word, "--options-from="))
            add_options_from(&c->words, strchr(word, '=') + 1);
        else if (*word == '@' && is_readable(word + 1))
            add_split(&c->words, read_file(word + 1).bytes);
        else
            add_word(&c->words, word);
    }
    EACH (const char *, word, c->words)
        c->glue = ends_with(*word, ending) ? *word : c->glue;
    if (!c->glue)
        return false;
    c->stem = format("%.*s", (int)strcspn(file_name(c->glue), "."), file_name(c->glue));
    drop_c_options(c);
    return true;
}
