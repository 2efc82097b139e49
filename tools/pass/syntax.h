/* The little of C++'s grammar that the pass needs. Nothing here looks outside the range that it is given. */
#ifndef CUK_TOOLS_SYNTAX_H
#define CUK_TOOLS_SYNTAX_H

#include "../common/tokens.h"

static inline bool opens(const token *t, const char *bracket) {
    return t->partner && token_is(t, bracket);
}

/* <<<, or << < as some editors format it. */
static inline bool starts_launch(const token *t) {
    return token_is(t, "<<<") || (token_is(t, "<<") && token_is(t + 1, "<") && !token_is(t - 1, "operator"));
}

/* A word, other than a keyword that an expression can follow. */
bool is_name(const token *t);

/* A word whose parentheses hold no function's parameters, such as alignas. */
bool takes_operand(const token *t);

/* `t` is a <. Returns the token after its >, or null if there is none before `end`. */
const token *after_angles(const token *t, const token *end);

/* Returns the token after `template <...>`, or `t` if that is not there. */
const token *after_template_head(const token *t, const token *end);

/* One declarator of a declaration, such as `*tile[4] = {}`. The first one also holds the type. */
typedef struct declarator {
    const token *name;       /* null if it has none */
    const token *parameters; /* a function's opening parenthesis; else null */
    const token *end;        /* its comma, or the declaration's end */
} declarator;

declarator read_declarator(const token *t, const token *end);

/* If the tokens are a name such as a::b<c>, perhaps in parentheses, returns true and sets what follows. */
typedef struct qualified_name {
    const token *first, *last_word, *end;
} qualified_name;

bool read_qualified_name(const token *t, const token *end, qualified_name *name);

#endif
