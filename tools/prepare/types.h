/* The C types that rows name. It lists, as the macros of detail/facts.h, what a compiler is to be asked about each. */
#ifndef CUK_TOOLS_TYPES_H
#define CUK_TOOLS_TYPES_H

#include "originals.h"

typedef struct c_types {
    const originals *files;
    name_map typedefs, tags, words_of_typedefs, described;
    struct described_type *first;
} c_types;

typedef struct described_type {
    text name;          /* "struct box" */
    text facts;         /* for the table's own C file */
    text certain_facts; /* those that compile in any calling file. Empty for a type of the system's or of ours */
    text members;       /* the names of all members within, each followed by a space */
    struct described_type *next;
} described_type;

c_types find_c_types(const token_list *tokens, const originals *files);
void free_c_types(c_types *types);

/* If C does not know the type, this appends its name and returns false. */
bool is_known_type(const c_types *types, const parameter *p, text *name);

/* Describes the type that is left without stars and brackets, once. Null for a built-in or an incomplete one. */
const described_type *describe_type(c_types *types, const parameter *p);

#endif
