/* The little of C++'s grammar that the tool needs: keywords, angle brackets, names and declarators. It looks no name
   up, and nothing here looks outside the range that it is given. */
#ifndef CUK_TOOLS_SYNTAX_H
#define CUK_TOOLS_SYNTAX_H

#include "tokens.h"

/* CUDA's words that a C++ compiler must not see. The bounds take an operand. */
#define CUDA_SPECIFIERS \
    "__shared__ __global__ __device__ __constant__ __host__ __managed__ __grid_constant__ __inline_hint__"
#define CUDA_BOUNDS "__launch_bounds__ __maxnreg__"

/* int, unsigned, void and the like. */
bool is_type_keyword(const token *t);

/* const, static, __device__ and the like: what may stand beside a type and does not name it. */
bool is_qualifier(const token *t);
bool is_restrict(const token *t);

/* A word, other than a keyword that an expression can follow. */
bool is_name(const token *t);

/* A word whose parentheses hold no function's parameters, such as alignas or decltype. */
bool takes_operand(const token *t);

/* <<<, or << < as some editors format it. */
static inline bool starts_launch(const token *t) {
    return token_is(t, "<<<") || (token_is(t, "<<") && token_is(t + 1, "<") && !token_is(t - 1, "operator"));
}

/* The token after any attributes and directives that start at `t`. */
const token *skip_attributes(const token *t);

/* The token after the > that closes the < at `open`, or null if there is none before `end`. */
const token *skip_angles(const token *open, const token *end);

/* The token after each `template <...>` that starts at `t`. */
const token *skip_template_heads(const token *t, const token *end);

/* One declarator, such as `*tile[4] = {}`, with the type if that comes first. A parameter is one too. */
typedef struct declarator {
    const token *first;
    const token *name;       /* null if it has none. Of a::b, it is b */
    const token *list;       /* the ( of a function's parameters, or null */
    const token *end, *next; /* before its initializer or default argument; its comma, or the range's end */
} declarator;

typedef LIST(declarator) declarators;

static inline const char *dots_of(const declarator *p) {
    return token_is((p->name ? p->name : p->end) - 1, "...") ? "..." : "";
}

/* `after_type` says that the type came before `first`, as in `int a, *b`. */
declarator read_declarator(const token *first, const token *end, bool after_type);

/* `open` is a ( that has a partner. (void) has no parameters, and (int a,) has an empty second one. */
declarators read_parameters(const token *open);

/* A name such as a::b<c>. */
typedef struct qualified_name {
    const token *first, *last_word, *end;
} qualified_name;

/* Returns false unless the tokens are such a name, perhaps in parentheses. */
bool read_qualified_name(const token *t, const token *end, qualified_name *name);

#endif
