/* Named ranges for Nsight. They need no back end to have started, and work beside the CPU back end too. */
#include <cudakernels/runtime.h>

/* NVTX is a package of its own, which a toolkit may lack. */
#if defined(CUK__WITH_CUDA) && defined(__has_include)
#if __has_include(<nvtx3/nvToolsExt.h>)
#define WIN32_LEAN_AND_MEAN /* for its <windows.h> */
#include <nvtx3/nvToolsExt.h>
#endif
#endif

void cuk_range_push(const char *name) {
#ifdef NVTX_VERSION
    nvtxRangePushA(name ? name : "");
#else
    (void)name;
#endif
}

void cuk_range_pop(void) {
#ifdef NVTX_VERSION
    nvtxRangePop();
#endif
}
