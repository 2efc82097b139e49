/* Changes to a list of tokens, which are gathered and then written out together. Every token stays on its line. */
#ifndef CUK_TOOLS_EDITS_H
#define CUK_TOOLS_EDITS_H

#include "tokens.h"

typedef struct edits {
    const token_list *tokens;
    struct edit *of_token; /* with room for both edges */
} edits;

edits start_edits(const token_list *tokens);
text finish_edits(const edits *e);

/* Appends the edited text from `first` to the end of `last`, with its line breaks and line markers. */
void add_edited(text *to, const edits *e, const token *first, const token *last);

/* The text that goes before or after a token, to append to. The list's end can have text before it. */
text *before(edits *e, const token *t);
text *after(edits *e, const token *t);

void erase(edits *e, const token *first, const token *end);
bool is_erased(const edits *e, const token *t);

/* Erases the token, and returns the text that takes its place. */
text *replace(edits *e, const token *t);

/* Appends those of the tokens that are not erased, on one line. */
void copy_tokens(const edits *e, text *to, const token *first, const token *end);

#endif
