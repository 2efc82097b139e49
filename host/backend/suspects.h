/* The kernels that this thread launched last. A GPU reports a fault at some later call, whose message names them. */
#ifndef CUK_SUSPECTS_H
#define CUK_SUSPECTS_H

#include "os/os.h"

/* Their names, the latest first. */
enum { CUK__RECENT_KERNELS = 4 };
extern CUK__THREAD_LOCAL const char *cuk__recent_kernels[CUK__RECENT_KERNELS];

/* `name` lasts as long as the process. */
static inline void cuk__note_launch(const char *name) {
    const char *moved = name;
    for (int i = 0; i < CUK__RECENT_KERNELS; i++) {
        const char *displaced = cuk__recent_kernels[i];
        cuk__recent_kernels[i] = moved;
        if (displaced == name)
            break;
        moved = displaced;
    }
}

/* Adds to the message what may have caused the fault, and how to find out. */
void cuk__append_suspects(void);

#endif
