/* The constant data that a table expands to, and that the runtime reads. Private to both. */
#ifndef CUDAKERNELS_DETAIL_ROWS_H
#define CUDAKERNELS_DETAIL_ROWS_H

#include <cudakernels/table.h>

#define CUK__MAX_PARAMETERS 64

/* The version of all that is compiled into a table: these structs, the glue, and the CPU back end's cpu/abi.h. Raise
   it, and the shared runtime's SOVERSION, in a release that changes any of them. */
#define CUK__TABLE_VERSION 2

/* In every version a row or a table starts with its tag and then its name, so that any runtime can refuse it by name.
   Version 1 had the name first, and a tag is smaller than any address. */
enum cuk__id_kind { CUK__KERNEL_ID, CUK__VARIABLE_ID, CUK__TABLE_ID, CUK__ID_KINDS = 4 };
#define CUK__TAG(id_kind) ((uintptr_t)(CUK__TABLE_VERSION * CUK__ID_KINDS + (id_kind)))

/* CUDA's vector, half and complex types count as numbers. */
enum cuk__kind {
    CUK__NUMBER,
    CUK__OPAQUE,        /* a struct or a function pointer: it may reach anything */
    CUK__READ_POINTER,  /* to const numbers */
    CUK__WRITE_POINTER, /* to numbers */
    CUK__DEEP_POINTER   /* to pointers or structs: it may reach anything */
};

/* A type, as one compiler sees it. The C compiler gives size and alignment only, and size 0 where it cannot tell. */
typedef struct cuk__layout {
    size_t size;
    uint16_t alignment;
    uint16_t target_alignment; /* of what a pointer points to; 1 if unknown */
    uint8_t kind;
    uint8_t notation; /* a cuk_parameter_kind */
} cuk__layout;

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

/* What the build has found in a kernel's definition that makes a dependent launch of it unsafe. */
enum cuk__trait { CUK__HAS_RESTRICT = 1, CUK__NEVER_WAITS = 2 };

/* One back end's build of one row. */
typedef struct cuk__code {
    const void *symbol;            /* GPU: the host symbol. CPU: the kernel's cuk__cpu_kernel, or the variable */
    const cuk__gpu_module *module; /* null on the CPU */
    const cuk__layout *layouts;    /* one a parameter, or the variable's */
    const char *text;              /* the row's parameter list, or the variable's type */
    bool read_only;                /* a const variable */
    unsigned traits;               /* of a kernel on a GPU: cuk__trait bits */
    const struct cuk__specialization *specialization; /* of a kernel that nvcc built and a CUK_SPECIALIZE row names */
} cuk__code;

/* What KERNEL_x and VARIABLE_x point to. */
typedef struct cuk__row {
    uintptr_t tag;
    const char *name, *source;
    const char *text; /* for a row that no back end built */
    unsigned count;   /* of layouts */
    const cuk__layout *c_layouts;
    const cuk__code *gpu, *cpu; /* null where the source was not built for it */
    void **state;               /* the runtime's, made at first use */
} cuk__row;

/* What TABLE_x points to. */
typedef struct cuk__table {
    uintptr_t tag;
    const char *name;
    cuk_kernel_id (*kernel)(size_t index);
} cuk__table;

#endif
