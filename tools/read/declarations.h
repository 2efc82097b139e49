/* The declarations outside functions, in preprocessed C, C++ or CUDA. It goes by brackets and a few keywords, and looks
   no name up, so it also reads text whose headers were missing. */
#ifndef CUK_TOOLS_DECLARATIONS_H
#define CUK_TOOLS_DECLARATIONS_H

#include "syntax.h"

typedef enum declaration_kind {
    DECLARES_OTHER,
    DECLARES_FUNCTION,
    DECLARES_CLASS,     /* with its members, and perhaps variables or typedefs of it */
    DECLARES_NAMESPACE, /* also extern "C" { }, and the whole text */
    DECLARES_NOTHING    /* a pragma between declarations, which may say how to pack a struct */
} declaration_kind;

typedef struct declaration declaration;
typedef LIST(const declaration *) declarations;

struct declaration {
    declaration_kind kind;
    const token *head, *first, *end; /* `first` comes after any `template <...>`, and `head` before it */
    const token *name;               /* a function's or the word `operator`; a namespace's first word; else null */
    const token *list;               /* the ( of a function's parameters */
    const token *body;               /* the { of a function, a class or a namespace */
    const declaration *outer;
    declarations members;
};

/* Returns the global namespace. */
const declaration *read_declarations(const token_list *tokens);

/* Reads the one that starts at `t`, without its members. It may also start at a lambda's __device__. */
declaration read_declaration(const token *t, const token *end);

/* All that are in the namespace or in a namespace within it, except those namespaces and the pragmas. */
declarations list_declarations(const declaration *space);

/* The names that it declares in its scope, and sometimes a few more. None for an operator, or if it is unreadable. */
token_set declared_names(const declaration *d);

/* Whether one of these words comes before its name, its body and its initializer. An attribute's words count. */
bool has_specifier(const declaration *d, const char *spellings);

/* Whether a function has __global__, or the attribute that CUDA's and HIP's headers make of it. */
bool is_kernel(const declaration *function);

static inline bool is_template(const declaration *d) {
    return d->first != d->head;
}

/* Whether it starts with `template <>`. */
static inline bool is_specialization(const declaration *d) {
    return is_template(d) && token_is(d->head + 2, ">");
}

/* The class or namespace that qualifies a function's name: A, of A<T>::f or A::~A. Else null. */
const token *find_owner(const declaration *function);

/* The named namespaces and classes around it, as in "a::b::". */
const char *scope_of(const declaration *d);
const char *qualified_name_of(const declaration *function);

#endif
