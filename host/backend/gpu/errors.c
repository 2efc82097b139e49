#include "backend/gpu/gpu.h"
#include "base/settings.h"

#include <stdio.h>

static bool is_stale_handle(cudaError_t error) {
    return error == cudaErrorInvalidResourceHandle || error == cudaErrorContextIsDestroyed;
}

static cuk_status status_of(cudaError_t error) {
    if (error == cudaErrorMemoryAllocation)
        return CUK_ERROR_OUT_OF_MEMORY;
    if (error == cudaErrorNotSupported || error == cudaErrorNoKernelImageForDevice)
        return CUK_ERROR_UNSUPPORTED;
    /* CUDA and HIP both number their refusals during a stream capture so. */
    bool breaks_capture = (int)error >= 900 && (int)error <= 908;
    if (breaks_capture || error == cudaErrorInvalidValue || error == cudaErrorInvalidPitchValue ||
        error == cudaErrorInvalidDevice || is_stale_handle(error) || error == cudaErrorInvalidConfiguration ||
        error == cudaErrorLaunchOutOfResources || error == cudaErrorCooperativeLaunchTooLarge)
        return CUK_ERROR_INVALID;
    return cuk__native_status(error);
}

const char *cuk__gpu_error_name(cudaError_t error) {
    static CUK__THREAD_LOCAL char number[24];
    const char *name = cudaGetErrorName(error);
    if (name)
        return name;
    snprintf(number, sizeof number, "error %d", (int)error);
    return number;
}

const char *cuk__gpu_error_cause(cudaError_t error) {
    const char *cause = cudaGetErrorString(error);
    return cause ? cause : "the GPU runtime gives no reason";
}

static void append_suspects(void) {
    if (cuk__mode_on(CUK__CHECK))
        return;
    for (int i = 0; i < CUK__RECENT_KERNELS && cuk__recent_kernels[i]; i++)
        cuk__append("%s `%s`", i ? "," : ". The last kernels that this thread launched, the latest first:",
                    cuk__recent_kernels[i]);
    cuk__append(". Run with CUDAKERNELS_CHECK=1 to find the one at fault");
}

cuk_status cuk__gpu_fail(int error, const char *doing) {
    const char *cause = cuk__gpu_error_cause(error), *name = cuk__gpu_error_name(error);
    cuk_status status = status_of(error);
    if (status == CUK_ERROR_CONTEXT_LOST) {
        cuk__fail(CUK_ERROR_CONTEXT_LOST,
                  "the GPU context is lost, so every later call in it will fail: %s (%s), found while %s", cause, name,
                  doing);
        append_suspects();
        return status;
    }
    return cuk__fail(status, "%s failed: %s (%s)%s", doing, cause, name,
                     is_stale_handle(error) ? ". A stream or event was destroyed, or belongs to another device" : "");
}
