/* The C types that rows name. It lists, as the macros of detail/layout.h, what a C file's view is to say of each. */
#ifndef CUK_TOOLS_LAYOUT_VIEWS_H
#define CUK_TOOLS_LAYOUT_VIEWS_H

#include "originals.h"

typedef struct c_types {
    const originals *files;
    name_map typedefs, tags, words_of_typedefs, described;
    LIST(struct view_item) items;
} c_types;

c_types find_c_types(const token_list *tokens, const originals *files);

/* The name of the parameter's type if C does not know it; else null. */
const char *find_unknown_type(const c_types *types, const declarator *p);

/* Describes the type that is left without stars and brackets, once. Returns the names of all members within it. */
token_set describe_type(c_types *types, const declarator *p);

/* Describes the lengths in a row's brackets, such as N in `float rows[][N]`. */
void describe_lengths(c_types *types, const row *r);

/* The table's own C file is asked all that has been described, and a calling file only what is certain to compile. */
enum { OWN_VIEW = 1, CALLERS_VIEW = 2 };

/* Defines CUK__VIEW_ITEMS for one of those. Null if there is nothing. */
const char *define_items(const c_types *types, unsigned view);

#endif
