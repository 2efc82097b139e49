/* The back end in use, which the first call that needs one starts. */
#ifndef CUK_START_H
#define CUK_START_H

#include "backend/backend.h"
#include "base/error.h"
#include "os/atomic.h"

/* Valid once cuk__start has succeeded. */
extern const cuk__backend *cuk__active;
extern int cuk__device_count;
extern cuk__message cuk__why_active;

extern uint64_t cuk__started;

/* A null `name` leaves the choice to the environment. */
CUK__COLD cuk_status cuk__start_named(const char *name);

static inline cuk_status cuk__start(void) {
    return cuk__load(&cuk__started) ? CUK_OK : cuk__start_named(NULL);
}

/* Hands the back end a command as it is: CUK__SEND(CUK__FREE, .as.pointer = p). A public function calls cuk__submit. */
#define CUK__SEND(...) cuk__active->send(&(cuk__command){.kind = __VA_ARGS__})

/* Starts a back end, and refuses a number that is none of its devices. */
cuk_status cuk__require_device(const char *function, int device);

/* False too in a forked child that has lost the GPU. */
static inline bool cuk__context_alive(cuk__context context) {
    return cuk__load(&cuk__started) && (!cuk__active->context_alive || cuk__active->context_alive(context));
}

/* While any stream is captured, CUDA forbids waits, allocations and frees, and they ruin the capture. Those that the
   library adds of its own accord go between a swap to CUK__RELAXED_CAPTURE and a swap back. */
static inline int cuk__swap_capture_mode(int mode) {
    return cuk__active->swap_capture_mode ? cuk__active->swap_capture_mode(mode) : CUK__NO_CAPTURE_MODE;
}

/* The back end's `send`, or a function that stands in for it. */
typedef cuk_status cuk__sender(const cuk__command *command);

static inline cuk_status cuk__send_relaxed(cuk__sender *send, const cuk__command *command) {
    int mode = cuk__swap_capture_mode(CUK__RELAXED_CAPTURE);
    cuk_status status = send(command);
    cuk__swap_capture_mode(mode);
    return status;
}

#endif
