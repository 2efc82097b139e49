#include <cooperative_groups.h>

#ifdef OLDER
#define EXPECTED_ARCH 600
#else
#define EXPECTED_ARCH 900
#endif

#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#ifdef __CUDA_ARCH__
#error "HIP's host pass must not look like device code"
#endif
#elif __CUDA_ARCH__ != EXPECTED_ARCH
#error "AMD's device code must take the branches that the CPU takes"
#endif

static_assert(warpSize == 32, "after AMD's header, the names are CUDA's again");

__global__ void vote(unsigned *out) {
    static_assert(sizeof __ballot_sync(~0U, 1) == sizeof *out, "a warp's ballot, not a wave's");
    *out = __ballot_sync(~0U, 1);
}
