/* The constant data that a table expands to, and that the runtime reads. Private to both. */
#ifndef CUDAKERNELS_DETAIL_ROWS_H
#define CUDAKERNELS_DETAIL_ROWS_H

#include <cudakernels/detail/layout.h>
#include <cudakernels/table.h>

#define CUK__MAX_PARAMETERS 64

/* The version of all that is compiled into a table: these structs, the glue, and the CPU back end's cpu/abi.h. Raise
   it, and the shared runtime's SOVERSION, in a release that changes any of them. */
#define CUK__TABLE_VERSION 3

/* In every version a row or a table starts with its tag and then its name, so that any runtime can refuse it by name.
 */
enum cuk__id_kind { CUK__KERNEL_ID, CUK__VARIABLE_ID, CUK__TABLE_ID, CUK__ID_KINDS = 4 };
#define CUK__TAG(id_kind) ((uintptr_t)(CUK__TABLE_VERSION * CUK__ID_KINDS + (id_kind)))

/* A GPU object finds its own symbols, because a shared table registers them with its own copy of the CUDA runtime. */
typedef struct cuk__gpu_module {
    /* Both return the GPU runtime's error code. */
    int (*find_function)(const void *symbol, void **function);
    int (*find_variable)(const void *symbol, void **address);
    const char *architectures;       /* "750,900" */
    const volatile bool *registered; /* false until the object's constructors have run */
} cuk__gpu_module;

/* A GPU object calls this as it is loaded, if its source's host code calls CUDA. */
CUK__API void cuk__note_gpu_caller(const char *source);

/* Before a source's first call of launch_x: compares its own layouts of the row's types with the kernel's. */
CUK__API cuk_status cuk__check_caller(cuk_kernel_id id, const cuk__layout *layouts, const char *source);

/* What the build has found in a kernel's definition that makes a dependent launch of it unsafe. */
enum cuk__trait { CUK__HAS_RESTRICT = 1, CUK__NEVER_WAITS = 2 };

/* One back end's build of one row. If its source could not be built, it has only a `text`, which says why. */
typedef struct cuk__code {
    const void *symbol;            /* GPU: the host symbol. CPU: the kernel's cuk__cpu_kernel, or the variable */
    const cuk__gpu_module *module; /* null on the CPU */
    const cuk__layout *layouts;    /* one a parameter, or the variable's */
    const char *text;              /* the row's parameter list, or the variable's type */
    bool read_only;                /* a const variable */
    unsigned traits;               /* of a kernel. Only nvcc's build has the cuk__trait bits */
    const struct cuk__specialization *specialization; /* of a kernel that nvcc built and a CUK_SPECIALIZE row names */
} cuk__code;

/* Adds a calling file's view after the table's own, or takes it away. */
CUK__API void cuk__keep_view(cuk__view *views, cuk__view *view, bool present);

/* What KERNEL_x and VARIABLE_x point to. */
typedef struct cuk__row {
    uintptr_t tag;
    const char *name, *source;
    const char *text;           /* for a row that no back end built */
    const char *c_text;         /* the same with C's names for CUDA's types */
    unsigned count;             /* of layouts */
    cuk__view *views;           /* the table's own, then the calling files'. Null for a row that C never sees */
    const cuk__code *gpu, *cpu; /* null where the source was not built for it */
    void **state;               /* the runtime's, made at first use */
} cuk__row;

/* What TABLE_x points to. */
typedef struct cuk__table {
    uintptr_t tag;
    const char *name;
    const cuk_kernel_id *kernels;
    size_t count;
    cuk__view *views;
    void (*keep_view)(cuk__view *, cuk__view *, bool); /* since a calling file need not link the runtime */
} cuk__table;

#endif
