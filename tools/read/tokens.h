/* The tokens of C++ or CUDA text, usually a preprocessor's output. Any bytes at all can be split into tokens. */
#ifndef CUK_TOOLS_TOKENS_H
#define CUK_TOOLS_TOKENS_H

#include "../base/files.h"
#include "../base/names.h"

typedef enum token_kind {
    TOKEN_EDGE, /* no text: the first token and the last */
    TOKEN_WORD, /* an identifier or a keyword */
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its prefix and quotes, raw or not */
    TOKEN_CHARACTER,
    /* As in C++, except that <<< is one token, and that >> and >>> are a token for each >. */
    TOKEN_PUNCTUATION,
    TOKEN_DIRECTIVE /* a whole line such as #pragma or #define, or __pragma(...). Line markers are not tokens */
} token_kind;

typedef struct token {
    const char *start; /* in the text that was read */
    size_t length;
    const char *file;
    const struct token *partner; /* of a bracket ( [ { } ] ) that has one; else null */
    unsigned line;
    token_kind kind;
    bool in_system_header;
} token;

/* Walk with `for (const token *t = list.first; t->kind; t++)`. t[-1] and t[1] always exist there. */
typedef struct token_list {
    token *first, *end;               /* first[-1] and *end are edges */
    const token *source, *source_end; /* the marks that the glue puts around a source; else the first and the end */
    strings files;                    /* that the line markers name, each once */
} token_list;

/* `name` is the file until the first line marker. The tokens point into `bytes` and `name`. */
token_list read_tokens(const char *bytes, size_t length, const char *name);
token_list read_token_file(const char *path);

typedef LIST(const token *) token_set;

/* For fail and warn: "file:line", the form that editors know from compilers. */
const char *place_of(const token *t);

static inline bool token_is(const token *t, const char *spelling) {
    return t->length && *t->start == *spelling && t->length == strlen(spelling) &&
           !memcmp(t->start, spelling, t->length);
}

static inline bool token_begins(const token *t, const char *prefix) {
    return t->length >= strlen(prefix) && !memcmp(t->start, prefix, strlen(prefix));
}

static inline bool tokens_equal(const token *a, const token *b) {
    return a->length == b->length && !memcmp(a->start, b->start, a->length);
}

/* `spellings` has a space after each but the last, as in "const volatile". */
static inline bool token_in(const token *t, const char *spellings) {
    return is_among(t->start, t->length, spellings);
}

/* The first such token, or null. */
const token *find_token(const token *first, const token *end, const char *spellings);

/* Whether it follows the token before it with no space between. */
static inline bool is_joined(const token *t) {
    return t->start == t[-1].start + t[-1].length;
}

static inline bool opens(const token *t, const char *bracket) {
    return t->partner && token_is(t, bracket);
}

static inline bool token_holds(const token *t, const char *part) {
    for (size_t i = 0; i + strlen(part) <= t->length; i++)
        if (!memcmp(t->start + i, part, strlen(part)))
            return true;
    return false;
}

/* The token after `t`, or after its partner if it opens a bracket. */
static inline const token *token_after(const token *t) {
    return (t->partner && t->partner > t ? t->partner : t) + 1;
}

/* The tokens from `first` up to `end` on one line, with a space where the text had any, and no directives. */
const char *spell(const token *first, const token *end);

/* For "%.*s", and for the two arguments that give a name_map a name. */
#define TOKEN_TEXT(t) (int)(t)->length, (t)->start
#define TOKEN_NAME(t) (t)->start, (t)->length

static inline void *find_word(const name_map *map, const token *word) {
    return find_name(map, TOKEN_NAME(word));
}

/* The value is the token itself. */
static inline bool keep_word(name_map *map, const token *word) {
    return add_name(map, TOKEN_NAME(word), word);
}

#endif
