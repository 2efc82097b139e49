/* What the runtime keeps for each kernel row, from its first use on. */
#ifndef CUK_KERNEL_H
#define CUK_KERNEL_H

#include "runtime/id.h"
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
    uint64_t clean_with; /* the table's cuk__views.changes at which no mismatch was found */
    unsigned count;
    cuk_parameter parameters[];
} cuk__kernel;

/* Starts no back end. */
cuk_status cuk__kernel_of(const cuk__row *row, cuk__kernel **kernel);

/* The first of all kernels used so far. */
cuk__kernel *cuk__kernel_list(void);

CUK__COLD cuk_status cuk__kernel_load(const cuk__row *row, cuk__context context, cuk__loaded **loaded);

static inline cuk__loaded *cuk__kernel_find(const cuk__row *row, uint64_t context) {
    const cuk__kernel *kernel = cuk__load_pointer(row->state);
    cuk__loaded *loaded = kernel ? cuk__load_pointer(&kernel->loaded) : NULL;
    while (loaded && loaded->context.id != context)
        loaded = loaded->next;
    return loaded;
}

/* The kernel, made ready in this thread's context. Once it is, this takes no lock. */
static inline cuk_status cuk__kernel_ready(cuk_kernel_id id, cuk__loaded **loaded) {
    cuk__context context;
    CUK__TRY(cuk__check_id(id->opaque, CUK__KERNEL_ID));
    CUK__TRY(cuk__start());
    CUK__TRY(cuk__active->context_current(&context));
    *loaded = cuk__kernel_find(id->opaque, context.id);
    return *loaded ? CUK_OK : cuk__kernel_load(id->opaque, context, loaded);
}

/* The running back end's build of a row. `noun` is "kernel" or "variable". */
cuk_status cuk__row_code(const cuk__row *row, const char *noun, const cuk__code **code);

/* For each launch in check mode, since a library that calls the kernel may have been loaded since the first. */
cuk_status cuk__compare_again(const cuk__loaded *loaded);

/* Puts "kernel `saxpy`: parameter `x` (const float *)" before the message, and returns `status`. An index past the last
   parameter names only the kernel. */
CUK__COLD cuk_status cuk__of_parameter(const cuk__kernel *kernel, unsigned index, cuk_status status);

static inline bool cuk__is_pointer(const cuk__layout *layout) {
    return layout->access >= CUK__READ_POINTER;
}

#endif
