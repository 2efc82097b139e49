#include "backend/nvtx.h"

/* NVTX is a package of its own, which a toolkit may lack. */
#if defined(CUK__WITH_CUDA) && defined(__has_include)
#if __has_include(<nvtx3/nvToolsExt.h>)
#define WIN32_LEAN_AND_MEAN /* for its <windows.h> */
#include <nvtx3/nvToolsExt.h>
#endif
#endif

void cuk__nvtx_push(const char *name) {
#ifdef NVTX_VERSION
    nvtxRangePushA(name);
#else
    (void)name;
#endif
}

void cuk__nvtx_pop(void) {
#ifdef NVTX_VERSION
    nvtxRangePop();
#endif
}
