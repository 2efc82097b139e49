/* Where the core calls check mode, the profile and the list of recent launches. */
#ifndef CUK_DEBUG_H
#define CUK_DEBUG_H

#include "runtime/kernel.h"

/* A launch while check mode or the profile is on. It is never recorded in a batch. */
cuk_status cuk__watched_launch(const cuk__launch *launch, cuk_stream stream);

/* Refuses a copy or fill that touches freed memory, or passes the end of an allocation. */
cuk_status cuk__check_transfer(const char *function, const cuk__transfer *transfer, cuk_stream stream);

/* Launches between two events, and adds their difference to the kernel's profile. */
cuk_status cuk__timed_launch(const cuk__launch *launch, cuk_stream stream);

/* Adds the launch's shape and argument values to the message. */
void cuk__append_launch(const cuk__launch *launch);

/* The kernels that this thread launched last, the latest first. */
enum { CUK__RECENT_KERNELS = 4 };
extern CUK__THREAD_LOCAL const cuk__kernel *cuk__recent_kernels[CUK__RECENT_KERNELS];

static inline void cuk__note_launch(const cuk__kernel *kernel) {
    const cuk__kernel *moved = kernel;
    for (int i = 0; i < CUK__RECENT_KERNELS; i++) {
        const cuk__kernel *displaced = cuk__recent_kernels[i];
        cuk__recent_kernels[i] = moved;
        if (displaced == kernel)
            break;
        moved = displaced;
    }
}

/* Adds to the message of an asynchronous fault what may have caused it, and how to find out. */
void cuk__append_suspects(void);

#endif
