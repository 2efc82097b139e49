/* What the runtime keeps for each row, from its first use on. A variable is kept like a kernel of one parameter. */
#ifndef CUK_KERNEL_H
#define CUK_KERNEL_H

#include "runtime/start.h"

/* It outlives a table that is unloaded, so the profile and messages take the name from here and not from the row. */
typedef struct cuk__kernel {
    void *loaded; /* a list of cuk__loaded, one a context, which only grows */
    const char *name;
    struct cuk__kernel *next;
    uint64_t profiled_calls; /* these four under CUK__LOCK_PROFILE */
    double profiled_milliseconds;
    double recent_held, recent_unheld;           /* the profile's running means, or 0 */
    uint64_t version_count, compile_nanoseconds; /* of a specialized kernel, in all contexts */
    uint64_t logged_no_version, logged_misfit, logged_condition;
    uint64_t clean_with; /* the cuk__view_changes at which no mismatch was found */
    unsigned count;
    cuk_parameter parameters[];
} cuk__kernel;

CUK__COLD cuk_status cuk__refuse_id(const void *opaque, enum cuk__id_kind wanted);

/* Refuses what KERNEL_x, VARIABLE_x or TABLE_x points to, unless it is of that kind and of this runtime's version. */
static inline cuk_status cuk__check_id(const void *opaque, enum cuk__id_kind wanted) {
    return opaque && *(const uintptr_t *)opaque == CUK__TAG(wanted) ? CUK_OK : cuk__refuse_id(opaque, wanted);
}

/* Starts no back end. */
cuk_status cuk__kernel_of(const cuk__row *row, cuk__kernel **kernel);

/* The first of all kernels used so far. It is atomic. */
extern void *cuk__all_kernels;

/* Whether an allocation holds a variable whose address has been given out. Any kernel may use that by its name. */
bool cuk__holds_variable(cuk__location location);

CUK__COLD cuk_status cuk__row_load(const cuk__row *row, cuk__context context, cuk__loaded **loaded);

static inline cuk__loaded *cuk__row_find(const cuk__row *row, uint64_t context) {
    const cuk__kernel *kernel = cuk__load_pointer(row->state);
    cuk__loaded *loaded = kernel ? cuk__load_pointer(&kernel->loaded) : NULL;
    while (loaded && loaded->context.id != context)
        loaded = loaded->next;
    return loaded;
}

/* The row, made ready in this thread's context. Once it is, this takes no lock. */
static inline cuk_status cuk__row_ready(const void *opaque, enum cuk__id_kind kind, cuk__loaded **loaded) {
    cuk__context context;
    CUK__TRY(cuk__check_id(opaque, kind));
    CUK__TRY(cuk__start());
    CUK__TRY(cuk__active->context_current(&context));
    *loaded = cuk__row_find(opaque, context.id);
    return *loaded ? CUK_OK : cuk__row_load(opaque, context, loaded);
}

/* At a row's first use. In check mode at each, since a library that uses the row may have been loaded later. */
cuk_status cuk__check_layouts(const cuk__loaded *loaded);

/* Puts "kernel `saxpy`: parameter `x` (const float *)" before the message, and returns `status`. An index past the last
   parameter names only the kernel. */
CUK__COLD cuk_status cuk__of_parameter(const cuk__kernel *kernel, unsigned index, cuk_status status);

static inline bool cuk__is_pointer(const cuk__layout *layout) {
    return layout->access >= CUK__READ_POINTER;
}

#endif
