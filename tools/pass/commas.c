#include "commas.h"

#include "../common/process.h"

#include <stdlib.h>
#include <string.h>

static void add_escaped(command *to, const char *definition) {
    text escaped = {0};
    for (const char *c = definition; *c; c++) {
        text_add(&escaped, *c == ',' && c[-1] != '\\' ? "\\" : "");
        text_append(&escaped, c, 1);
    }
    add_word(to, "%s", escaped.bytes);
    free(escaped.bytes);
}

/* CMake puts a target's definitions together, ahead of its options. Among those, -DA,B is nvcc's way to define two. */
int run_with_whole_definitions(char **words, size_t count) {
    command c = {0};
    bool past_definitions = false;
    for (size_t i = 0; i < count; i++) {
        past_definitions |= !strncmp(words[i], "-I", 2) || !strcmp(words[i], "--options-file");
        if (!past_definitions && !strncmp(words[i], "-D", 2))
            add_escaped(&c, words[i]);
        else
            add_words(&c, words + i, 1);
    }
    const int status = run_command(&c, NULL);
    free_command(&c);
    return status;
}
