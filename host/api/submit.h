#ifndef CUK_SUBMIT_H
#define CUK_SUBMIT_H

#include "runtime/start.h"

/* The one way from a public function to a device. It starts a back end, and decides whether the command is checked,
   recorded in this thread's batch, or sent after a flush. */
cuk_status cuk__submit(const cuk__command *command);

#endif
