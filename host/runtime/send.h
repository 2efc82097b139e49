#ifndef CUK_SEND_H
#define CUK_SEND_H

#include "runtime/start.h"

/* Hands a command to the back end as it is. A public function calls cuk__submit instead. */
cuk_status cuk__send(const cuk__command *command);

#endif
