/* What a table holds, at run time: its kernels' descriptions, and its variables. */
#ifndef CUDAKERNELS_TABLE_H
#define CUDAKERNELS_TABLE_H

#include <cudakernels/launch.h>

/* TABLE_x is one, for the library target x. */
struct cuk_table {
    const void *opaque;
};
typedef const struct cuk_table *cuk_table_id;

/* VARIABLE_x is one, for each CUK_VARIABLE row. */
struct cuk_variable {
    const void *opaque;
};
typedef const struct cuk_variable *cuk_variable_id;

/* With the size, it says how to build an argument whatever the type is called. Enums and bool are integers. */
typedef enum cuk_parameter_kind {
    CUK_PARAMETER_OTHER = 0, /* a struct or vector; or a number, in a kernel that no back end built */
    CUK_PARAMETER_SIGNED = 1,
    CUK_PARAMETER_UNSIGNED = 2,
    CUK_PARAMETER_FLOATING = 3,
    CUK_PARAMETER_POINTER = 4
} cuk_parameter_kind;

typedef struct cuk_parameter {
    const char *name; /* "" if the row gives none */
    const char *type; /* as in the row, without `restrict`: "const float *" */
    size_t size, alignment;
    cuk_parameter_kind kind;
    uint64_t reserved[2];
} cuk_parameter;

/* Its strings and parameters last as long as the table is loaded. */
typedef struct cuk_kernel_info {
    const char *name;
    const char *source; /* the stem */
    size_t parameter_count;
    const cuk_parameter *parameters;
    uint64_t reserved[4];
} cuk_kernel_info;

/* The kernel rows, in order; null past the last. These three functions start no back end. */
CUK__API cuk_kernel_id cuk_table_kernel(cuk_table_id table, size_t index);

/* Finds a kernel by its name in the row, without PREFIX. */
CUK__API cuk_status cuk_table_find(cuk_table_id table, const char *name, cuk_kernel_id *id);

CUK__API cuk_status cuk_kernel_describe(cuk_kernel_id id, cuk_kernel_info *info);

/* Copy to or from part of the current device's copy of a variable, as cuk_memcpy does. */
CUK__API cuk_status cuk_variable_write(cuk_variable_id id, size_t offset, const void *from, size_t bytes);
CUK__API cuk_status cuk_variable_read(cuk_variable_id id, size_t offset, void *to, size_t bytes);

/* The variable's device address, for copies on a stream and for kernel arguments. `bytes` may be null. */
CUK__API cuk_status cuk_variable_address(cuk_variable_id id, void **pointer, size_t *bytes);

#endif
