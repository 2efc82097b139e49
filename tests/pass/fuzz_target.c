#include "fuzz_target.h"

#include <pass/pass.h>

#include <stdio.h>
#include <stdlib.h>

/* A short declaration or pragma can grow by much, but a longer input by no more for each byte. */
enum { MOST_GROWTH = 512 };

static void require(bool holds, const char *promise, const text *input) {
    if (holds)
        return;
    fprintf(stderr, "broken: %s. The input starts:\n%.2000s\n", promise, input->bytes);
    abort();
}

bool pass_with_promises(const void *bytes, size_t length, text *output) {
    text input = {0}, messages = {0};
    text_append(&input, bytes, length);
    text_add(&messages, "");
    token_list tokens = read_tokens(input.bytes, input.length, "input.cu");
    for (const token *t = tokens.first; t->kind; t++) {
        require(t->length && t->start >= t[-1].start + t[-1].length, "tokens do not overlap", &input);
        require(!t->partner || t->partner->partner == t, "brackets come in pairs", &input);
    }
    const bool passed = run_pass(&input, &tokens, output, &messages);
    require(passed || strstr(messages.bytes, ": error: "), "a failure has a message", &input);
    require(output->length + messages.length <= MOST_GROWTH * (length + 1), "the output is in proportion", &input);
    free_tokens(&tokens);
    free(input.bytes);
    free(messages.bytes);
    return passed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    text output = {0};
    pass_with_promises(bytes, length, &output);
    free(output.bytes);
    return 0;
}
