/* Fibers: stacks that one host thread takes turns on. */
#ifndef CUK_FIBER_H
#define CUK_FIBER_H

#include "cpu/abi.h"

/* A GPU gives a thread at most 512 KiB, and the rest is for calls such as printf. Only touched pages cost memory. */
enum { CUK__STACK_BYTES = 576 * 1024 };

/* All zero until it first starts. */
typedef struct cuk__fiber {
    void *memory; /* the stack's lowest address; on Windows, the system's handle */
    unsigned stagger;
} cuk__fiber;

/* Makes `context` run `entry`, which must not return, from the top of this fiber's stack. Whatever the fiber was doing
   is abandoned. Returns false for want of memory. */
bool cuk__fiber_start(cuk__fiber *fiber, cuk__cpu_context *context, void (*entry)(cuk__cpu_context *self));

/* Saves the caller in `from` and goes on in `to`. */
void cuk__fiber_switch(cuk__cpu_context *from, cuk__cpu_context *to);

/* A host thread switches only between these two calls. The first returns false for want of memory. */
bool cuk__fibers_begin(void);
void cuk__fibers_end(void);

#endif
