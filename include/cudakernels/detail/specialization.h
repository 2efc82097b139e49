/* The constant data of a CUK_SPECIALIZE row. The glue and the build tool write it, and the runtime reads it. */
#ifndef CUDAKERNELS_DETAIL_SPECIALIZATION_H
#define CUDAKERNELS_DETAIL_SPECIALIZATION_H

#include <stddef.h>
#include <stdint.h>

/* A source's LTO IR for one architecture, in which the kernel calls cuk__argument for each fixed parameter. */
typedef struct cuk__link_input {
    const char *architecture; /* "90" or "90a"; null ends a list */
    const char *entry;        /* the kernel's symbol */
    const void *code;
    size_t bytes;
    const char *const *options; /* the source's compile options, as nvJitLink spells them, ending with null */
} cuk__link_input;

typedef struct cuk__specialization {
    uint64_t parameters;  /* a bit for each one that is fixed */
    unsigned toolkit;     /* nvcc's version: 13000 for 13.0 */
    const char *obstacle; /* why there are no inputs; else empty */
    const cuk__link_input *inputs;
    /* The compiler may drop code whose constants make a shift or a division undefined. Returns the position of a
       parameter whose value may do that, or else -1. Null if there are no inputs. */
    int (*find_unsafe)(const uint64_t *fixed_values);
} cuk__specialization;

#endif
