/* The constant data that a table expands to, and that the runtime reads. Private to both. */
#ifndef CUDAKERNELS_DETAIL_ROWS_H
#define CUDAKERNELS_DETAIL_ROWS_H

#include <cudakernels/table.h>

#define CUK__MAX_PARAMETERS 64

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
    const char *architectures; /* "750,900" */
} cuk__gpu_module;

/* One back end's build of one row. */
typedef struct cuk__code {
    const void *symbol;            /* GPU: the host symbol. CPU: the kernel's cuk__cpu_kernel, or the variable */
    const cuk__gpu_module *module; /* null on the CPU */
    const cuk__layout *layouts;    /* one a parameter, or the variable's */
    const char *text;              /* the row's parameter list, or the variable's type */
    bool read_only;                /* a const variable */
} cuk__code;

/* What KERNEL_x and VARIABLE_x point to. */
typedef struct cuk__row {
    const char *name, *source;
    const char *text; /* for a row that no back end built */
    unsigned count;   /* of layouts */
    const cuk__layout *c_layouts;
    const cuk__code *gpu, *cpu; /* null where the source was not built for it */
    void **state;               /* the runtime's, made at first use */
} cuk__row;

/* What TABLE_x points to. */
typedef struct cuk__table {
    const char *name;
    cuk_kernel_id (*kernel)(size_t index);
} cuk__table;

#endif
