/* Puts a source and its headers into one text, so that it can be preprocessed again without some of its directives. */
#ifndef CUK_TOOLS_FLATTEN_H
#define CUK_TOOLS_FLATTEN_H

#include "../common/tokens.h"

/* The line markers of `preprocessed` say which files to read. `omitted` are directives in it. Returns false if the
   markers do not match the files, as after a #line. */
bool flatten(const text *preprocessed, const token *const *omitted, size_t omitted_count, text *output);

/* Overwrites a token of `in` with spaces. Its line breaks stay. */
void blank_token(text *in, const token *t);

/* The word after a directive's #, or with a `position` of 1 the word after that. Its length is 0 if there is none. */
token directive_word(const token *directive, int position);

#endif
