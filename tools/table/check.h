/* What makes a well-formed row wrong in its table. */
#ifndef CUK_TOOLS_CHECK_H
#define CUK_TOOLS_CHECK_H

#include "layout_views.h"

/* Fails at the first row that is repeated, is not in `stems`, has a type that C does not know, or specializes what is
   not there. */
void check_rows(const rows *all, const name_map *stems, const c_types *types);

#endif
