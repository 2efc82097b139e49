/* cudakernels-pass isolate MANIFEST copies a table's objects, with the changes of renames.h and gpu_callers.h.

   Each line of the manifest is a key, a space and a value:
     table NAME        the table's C name
     prefix PREFIX     if it has one
     relocatable 1     if it is
     side gpu          or cpu: what the next lines are about
     source NAME       starts an object
     output PATH       of the last object
     input PATH        of the first object that has none */
#ifndef CUK_TOOLS_ISOLATE_H
#define CUK_TOOLS_ISOLATE_H

#include <stdbool.h>

/* Prints why it failed, and returns false. */
bool isolate(const char *manifest);

#endif
