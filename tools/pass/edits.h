/* Changes to a list of tokens, which are gathered and then written out together. */
#ifndef CUK_TOOLS_EDITS_H
#define CUK_TOOLS_EDITS_H

#include "../common/tokens.h"

typedef struct edits {
    const token_list *tokens;
    struct edit **of_token;
    text *messages;
    bool failed;
} edits;

edits start_edits(const token_list *tokens, text *messages);
/* Appends the edited `input` to `output`, and releases the edits. */
void finish_edits(edits *e, const text *input, text *output);

/* The text that goes before or after a token, to append to. The list's end can have text before it. */
text *before(edits *e, const token *t);
text *after(edits *e, const token *t);
void erase(edits *e, const token *first, const token *end);
bool is_erased(const edits *e, const token *t);
/* Erases the token, and returns the text that takes its place. */
text *replace(edits *e, const token *t);

/* Appends those of the tokens that are not erased, on one line. */
void copy_tokens(edits *e, text *to, const token *first, const token *end);

/* Stops the build. Only the first reason is shown. */
void refuse(edits *e, const token *at, const char *reason);

#endif
