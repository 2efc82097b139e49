/* The declarations at namespace scope in preprocessed C, C++ or CUDA. It goes by brackets and a few keywords, and looks
   no name up, so it also reads text whose headers were missing. */
#ifndef CUK_TOOLS_DECLARATIONS_H
#define CUK_TOOLS_DECLARATIONS_H

#include "tokens.h"

/* A named namespace. `namespace a::b` is two. */
typedef struct scope {
    const token *name;
    const struct scope *outer;
    struct scope *next;
} scope;

typedef struct declaration {
    const token *head, *first, *end; /* `first` comes after any `template <...>`, and `head` before it */
    const scope *scope;              /* null for the global namespace */
    const token *name;               /* a function's, or the word `operator`; null for anything else */
    const token *list;               /* the ( of a function's parameters */
    const token *body;               /* the { of a function's definition */
    bool is_template;
} declaration;

typedef struct declaration_list {
    declaration *items;
    size_t count;
    scope *scopes;
} declaration_list;

declaration_list find_declarations(const token_list *tokens);
void free_declarations(declaration_list *list);

/* Whether a function has __global__, or the attribute that CUDA's and HIP's headers make of it. */
bool is_kernel(const declaration *function);

typedef struct parameter {
    const token *first, *end; /* without its default argument */
    const token *name;        /* null if it has none */
} parameter;

typedef struct parameter_list {
    parameter *items; /* release with free */
    size_t count;
} parameter_list;

/* `open` is a ( that has a partner. (void) has no parameters, and (int a,) has an empty second one. */
parameter_list read_parameters(const token *open);

/* The name that the tokens declare, or null. `after_type` says that their type came before them, as in `int a, *b`. */
const token *find_declared_name(const token *first, const token *end, bool after_type);

/* The token after any attributes and directives that start at `t`. */
const token *skip_attributes(const token *t);

/* The token after the > that closes the < at `open`, or null if there is none before `end`. */
const token *skip_angles(const token *open, const token *end);

/* int, unsigned, void and the like. */
bool is_type_keyword(const token *t);
/* const, volatile, restrict and the like: what may stand beside a type and does not name it. */
bool is_qualifier(const token *t);
bool is_restrict(const token *t);

#endif
