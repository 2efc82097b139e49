/* The files that the preprocessor read, as they were written. A calling file may have other macros than the table's
   build, so they tell what every caller is certain to see: whatever no #if and no macro stands in the way of. */
#ifndef CUK_TOOLS_ORIGINALS_H
#define CUK_TOOLS_ORIGINALS_H

#include "../read/rows.h"

typedef struct original {
    const char *path;
    const char *key; /* the path with no . or .. in it */
    text content;
    token_list tokens;
    const token *guard; /* the #ifndef of an include guard, or null */
    name_map certain;   /* a token_set by line. Empty unless the file itself is certain to be included */
} original;

typedef struct originals {
    LIST(original *) files;
    name_map by_path;
    name_map plain_rows, plain_words; /* the rows that are outside every #if, and the words written in them */
} originals;

/* `root` is the file that the preprocessor was given. It includes `table` by way of a macro. */
originals read_originals(const token_list *preprocessed, const char *root, const char *table);

/* Null if the preprocessor did not read that file. */
const original *find_original(const originals *all, const char *path);

/* Whether a preprocessed token is written so on its line, outside every #if and all parentheses. */
bool is_certain(const originals *all, const token *t);

/* The row's macro as it is written, if the row is outside every #if; else null. */
const token *find_plain_row(const originals *all, const row *r);

/* Whether another file could see this row differently, or not at all. */
bool row_varies(const originals *all, const row *r);

/* Whether the token is a directive, and one of `names`, as in "if ifdef". */
bool is_directive(const token *t, const char *names);

/* The macro that an #ifdef, an #ifndef, an #if !defined or a #define names. It is empty for any other line. */
token macro_of(const token *directive);

/* What an #include names. */
typedef struct inclusion {
    bool is_by_macro;
    const char *beside;   /* its path, if it is beside the including file; else null */
    const original *file; /* null if the preprocessor did not read it */
} inclusion;

inclusion read_include(const originals *all, const original *from, const token *directive);

#endif
