/* Listing a table's kernels at run time, and accessing its __constant__ and __device__ variables. */
#ifndef CUDAKERNELS_TABLE_H
#define CUDAKERNELS_TABLE_H

#include <cudakernels/launch.h>

/* The type of TABLE_x, where x is the name of the library target. */
struct cuk_table {
    const void *opaque;
};
typedef const struct cuk_table *cuk_table_id;

/* The type of VARIABLE_x, where x is the name in a CUK_VARIABLE row. */
struct cuk_variable {
    const void *opaque;
};
typedef const struct cuk_variable *cuk_variable_id;

/* A parameter's kind and size are enough to build an argument, even for a typedef. Enums and bool are integers. */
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

/* Its strings and parameters are valid as long as the table is loaded. */
typedef struct cuk_kernel_info {
    const char *name;
    const char *source; /* the source file's name without its extension, as in the row */
    size_t parameter_count;
    const cuk_parameter *parameters;
    uint64_t reserved[4];
} cuk_kernel_info;

/* Returns the id of kernel number `index`, in the table's order. Returns null after the last one, or if `table` is not
   a table's id. This function and the next two do not start a back end. */
CUK__API cuk_kernel_id cuk_table_kernel(cuk_table_id table, size_t index);

/* Finds a kernel by its name in the row, without PREFIX. Gives CUK_ERROR_INVALID if there is none. */
CUK__API cuk_status cuk_table_find(cuk_table_id table, const char *name, cuk_kernel_id *id);

/* Gets a kernel's name, source and parameters. Gives CUK_ERROR_INVALID if `id` is not a kernel's id. */
CUK__API cuk_status cuk_kernel_describe(cuk_kernel_id id, cuk_kernel_info *info);

/* Write and read part of a variable on the current device. They block, like cuk_memcpy. They give CUK_ERROR_INVALID if
   the bytes do not fit in the variable, or for a write to a const variable. */
CUK__API cuk_status cuk_variable_write(cuk_variable_id id, size_t offset, const void *from, size_t bytes);
CUK__API cuk_status cuk_variable_read(cuk_variable_id id, size_t offset, void *to, size_t bytes);

/* Gets a variable's device address and size, for asynchronous copies and kernel arguments. `bytes` may be null. */
CUK__API cuk_status cuk_variable_address(cuk_variable_id id, void **pointer, size_t *bytes);

#endif
