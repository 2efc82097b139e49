/* In check mode, each block finds garbage in its shared memory, as on a GPU. */
#ifndef CUK_CPU_GARBAGE_H
#define CUK_CPU_GARBAGE_H

#include "cpu/abi.h"

/* A source's host code may have thread-local variables, which look like static shared ones. So a host thread keeps a
   copy of them all while it runs blocks. Null if there is no memory for it. */
void *cuk__shared_save(const cuk__cpu_kernel *kernel);
void cuk__shared_restore(const cuk__cpu_kernel *kernel, void *saved);

void cuk__shared_spoil(const cuk__cpu_kernel *kernel, size_t dynamic_bytes);

#endif
