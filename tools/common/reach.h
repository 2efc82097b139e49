/* Which names lead to a wait for the previous kernel, or to a __restrict__ pointer. It goes by spelling alone, so it
   errs towards saying that one does. */
#ifndef CUK_TOOLS_REACH_H
#define CUK_TOOLS_REACH_H

#include "declarations.h"
#include "names.h"

/* Release it with free_names(&names). */
typedef struct reach {
    name_map names;
    bool everywhere; /* by way of an operator or a function pointer, which no name shows */
    bool (*is_origin)(const token *t);
} reach;

/* With `is_linked`, a device function that the text only declares may wait too. */
reach find_waits(const declaration_list *all, bool is_linked);
reach find_restricts(const declaration_list *all);

bool reaches(const reach *r, const token *first, const token *end);

#endif
