/* Fibers: stacks that one host thread takes turns on, and the processor's faults on them. */
#ifndef CUK_FIBER_H
#define CUK_FIBER_H

#include "cpu/abi.h"

/* A GPU gives a thread at most 512 KiB, and the rest is for calls such as printf. Only touched pages cost memory. */
enum { CUK__STACK_BYTES = 576 * 1024 };

typedef enum cuk__guard {
    CUK__GUARD_NOT_YET, /* the fiber has never started */
    CUK__GUARD_TRAPS,
    CUK__GUARD_RECORDS /* the system can make no more that trap: ask cuk__fiber_overflowed */
} cuk__guard;

/* All zero until it is reserved. */
typedef struct cuk__fiber {
    void *memory; /* the stack's lowest address; on Windows, the system's handle */
    unsigned stagger;
    cuk__guard guard;

    /* What the sanitizers know it by. */
    const void *asan_bottom;
    size_t asan_size;
    void *asan_fake_stack, *tsan_fiber;
} cuk__fiber;

/* Sets stacks aside for all these fibers, so that they can start. Returns false, having done nothing, if it cannot. */
bool cuk__fibers_reserve(cuk__fiber *fibers, unsigned count);

/* Gives up stacks that one call reserved and that never started, if keeping them would cost the program anything.
   Returns whether it did. */
bool cuk__fibers_spare(cuk__fiber *fibers, unsigned count);

/* Whether it has run into a guard of the kind that only records, since this was last asked. */
bool cuk__fiber_overflowed(cuk__fiber *fiber);

/* Makes `context` run `entry`, which must not return, from the top of this fiber's stack. Whatever the fiber was doing
   is abandoned. Returns false for want of memory, which only Windows needs here. */
bool cuk__fiber_start(cuk__fiber *fiber, cuk__cpu_context *context, void (*entry)(cuk__cpu_context *self));

/* Saves the caller in `from` and goes on in `to`. */
void cuk__fiber_switch(cuk__cpu_context *from, cuk__cpu_context *to);

typedef enum cuk__trap_kind { CUK__TRAP_ADDRESS, CUK__TRAP_DIVISION } cuk__trap_kind;

/* Runs in the faulting thread. It leaves by a fiber switch, or returns to pass the fault on. */
typedef void cuk__trap_handler(void *user, cuk__trap_kind kind, const void *address);

/* A host thread switches only between these two calls. Meanwhile its faults go to `handler`, unless that is null. Those
   of other threads go where they did before. The first returns false for want of memory. */
bool cuk__fibers_begin(cuk__trap_handler *handler, void *user);
void cuk__fibers_end(void);

#endif
