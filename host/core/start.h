/* The back end in use, which the first call that needs one starts. */
#ifndef CUK_START_H
#define CUK_START_H

#include "core/backend.h"
#include "core/error.h"
#include "os/atomic.h"

/* Valid once cuk__start has succeeded. */
extern const cuk__backend *cuk__active;

extern uint64_t cuk__started;
CUK__COLD cuk_status cuk__start_from_environment(void);

static inline cuk_status cuk__start(void) {
    return cuk__load(&cuk__started) ? CUK_OK : cuk__start_from_environment();
}

#endif
