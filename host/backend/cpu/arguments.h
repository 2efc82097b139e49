/* A launch's own copy of its arguments, each aligned for its type. */
#ifndef CUK_CPU_ARGUMENTS_H
#define CUK_CPU_ARGUMENTS_H

#include "backend/backend.h"

/* The addresses, with room for the values after them. Null if there is no memory. Free it with cuk__aligned_free. */
void **cuk__arguments_allocate(const cuk__loaded *kernel);
void cuk__arguments_copy(void **to, const cuk__launch *from);

/* CUDA copies arguments as bytes, so a caller may keep them anywhere. A kernel on the CPU reads them by their types. */
bool cuk__arguments_are_aligned(const cuk__launch *launch);

#endif
