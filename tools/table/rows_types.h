/* Spells a kernel's parameters so that both C and C++ can read them, and gathers the definitions that C needs. */
#ifndef CUK_TOOLS_ROWS_TYPES_H
#define CUK_TOOLS_ROWS_TYPES_H

#include "rows_compilers.h"

typedef struct c_side {
    compilers *compilers;
    text includes, copies;
    name_map headers, taken; /* the second has the definition of each name that C has been given */
    const char *stem;        /* these three are of the current source */
    declarations all;
    name_map index;
} c_side;

void enter_source(c_side *c, const char *stem, const token_list *tokens);

/* Appends it as a row has it, with IN_C(c, cpp) for a type that has two spellings. Returns false if C cannot pass it.
 */
bool spell_parameter(c_side *c, text *to, const char *scope, const declarator *p);

/* Whether a type is a functor or a tag with no data, which a row has as `char`. */
bool is_empty_class(const c_side *c, const char *scope, const token *name, const token *end);

#endif
