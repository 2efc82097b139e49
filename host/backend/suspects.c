#include "backend/suspects.h"

#include "base/error.h"
#include "base/settings.h"

CUK__THREAD_LOCAL const char *cuk__recent_kernels[CUK__RECENT_KERNELS];

void cuk__append_suspects(void) {
    if (cuk__mode_on(CUK__CHECK))
        return;
    for (int i = 0; i < CUK__RECENT_KERNELS && cuk__recent_kernels[i]; i++)
        cuk__append("%s `%s`", i ? "," : ". The last kernels that this thread launched, the latest first:",
                    cuk__recent_kernels[i]);
    cuk__append(". Run with CUDAKERNELS_CHECK=1 to find the one at fault");
}
