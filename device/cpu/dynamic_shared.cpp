// The memory behind every `extern __shared__` array: the build binds each such name to it. It is an archive member of
// its own, so that a program pays for it only if a kernel uses it.
#include <cpu/abi.h>

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

extern "C" {

alignas(128) thread_local unsigned char cuk__cpu_dynamic_shared[CUK__CPU_MAX_SHMEM];

void *cuk__cpu_find_dynamic_shared() {
    return cuk__cpu_dynamic_shared;
}
}
