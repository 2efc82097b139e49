/* Chooses the names that a table's objects must not share, with each other or with the program. Each gets a suffix.

   A source is compiled twice into one archive, and nvcc's object already defines each kernel's name, as a host stub.
   Two sources may also give one name two bodies: a GPU keeps them apart, and the host's linker would not. */
#ifndef CUK_TOOLS_RENAMES_H
#define CUK_TOOLS_RENAMES_H

#include "side.h"

typedef struct table {
    const char *name, *prefix; /* the prefix is null if there is none */
    side gpu, cpu;
} table;

/* Prints why it failed, and returns false. */
bool choose_renames(table *t);

#endif
