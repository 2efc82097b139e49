/* Running another program, with no shell in between. */
#ifndef CUK_TOOLS_PROCESS_H
#define CUK_TOOLS_PROCESS_H

#include "text.h"

/* Starts zeroed. It owns copies of its words, of which the first is the program. */
typedef struct command {
    char **words;
    size_t count;
} command;

void add_word(command *to, const char *format, ...) PRINTF_LIKE(2, 3);
void add_words(command *to, char *const *words, size_t count);
/* Adds an option as CMake has it: one word, or `SHELL:` and then several. */
void add_option(command *to, const char *option);
void free_command(command *c);

/* Waits for it, and returns its exit status. What it prints on either stream is appended to `output`, or passed on if
   that is null. If it cannot start, this prints why and returns 127. */
int run_command(const command *c, text *output);

/* The folder may exist already. Prints why it failed, and returns false. */
bool make_folder(const char *path);

#endif
