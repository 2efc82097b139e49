#ifndef CUK_VARIABLE_H
#define CUK_VARIABLE_H

#include "backend/backend.h"

/* Whether an allocation holds a variable whose address has been given out. Any kernel may use that by its name. */
bool cuk__holds_variable(cuk__location location);

#endif
