#ifndef CUK_VARIABLE_H
#define CUK_VARIABLE_H

#include "backend/backend.h"

/* The variable in the current context. Starts a back end. */
cuk_status cuk__variable_find(const cuk__row *row, const cuk__code **code, void **address);

/* Whether an allocation holds a variable whose address has been given out. Any kernel may use that by its name. */
bool cuk__holds_variable(cuk__location location);

#endif
