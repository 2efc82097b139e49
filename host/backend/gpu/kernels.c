/* Loading and launching what a row names. */
#include "backend/gpu/gpu.h"

#include <stdlib.h>

static cuk_status fail_row(cuk_status status, const char *noun, const cuk__row *row) {
    /* A lost context is most likely an earlier kernel's doing. */
    if (status == CUK_ERROR_CONTEXT_LOST)
        return status;
    return cuk__fail(status, "%s `%s`: %s", noun, row->name, cuk_last_error());
}

/* `list` is as in "750,900". */
static bool has_architecture(const char *list, unsigned compute_capability) {
    for (char *end; strtoul(list, &end, 10) != 10UL * compute_capability; list = end + 1)
        if (*end != ',')
            return false;
    return true;
}

static cuk_status status_of_loading(cudaError_t error, const char *noun, const cuk__row *row) {
    if (error == cudaSuccess)
        return CUK_OK;
    int device = 0;
    cuk_device_info info;
    if (row->gpu->module->registered && !*row->gpu->module->registered)
        return cuk__fail(CUK_ERROR_INVALID,
                         "%s `%s` is used too early: this constructor runs before main, and before the one that "
                         "registers the source %s with the GPU. Make the call from main",
                         noun, row->name, row->source);
    bool lacks_code = error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction ||
                      cuk__native_status(error) == CUK_ERROR_UNSUPPORTED;
    if (!lacks_code || cuk__gpu_this_device(&device, &info) != CUK_OK)
        return fail_row(cuk__gpu_fail(error, "loading it"), noun, row);
    if (error == cudaErrorInvalidDeviceFunction &&
        has_architecture(row->gpu->module->architectures, info.compute_capability))
        return cuk__fail(
            CUK_ERROR_UNSUPPORTED,
            "%s `%s` was built for this GPU, but CUDA does not know it. With CUDA 12.0, that happens after a "
            "constructor has used the GPU before main. Make such calls from main (%s)",
            noun, row->name, cuk__gpu_error_name(error));
    return cuk__fail(
        CUK_ERROR_UNSUPPORTED,
        "%s `%s` was built for the architectures %s, but device %d has compute capability %u.%u (%u0). Add "
        "that to " CUK__ARCHITECTURES_SETTING " (%s)",
        noun, row->name, row->gpu->module->architectures, device, info.compute_capability / 10,
        info.compute_capability % 10, info.compute_capability, cuk__gpu_error_name(error));
}

cuk_status cuk__gpu_load(cuk__loaded *loaded) {
    const cuk__code *code = loaded->code;
    if (!cuk__is_kernel(loaded->row))
        return status_of_loading(code->module->find_variable(code->symbol, &loaded->address), "variable", loaded->row);
    int device = 0;
    cuk_device_info info;
    CUK__TRY(cuk__gpu_this_device(&device, &info));
    loaded->multiprocessors = info.multiprocessors;
    loaded->can_cooperate = info.cooperative;
    loaded->can_cluster = info.clusters;
    void *function = (void *)code->symbol; /* by which HIP knows it */
    if (code->module->find_function)
        CUK__TRY(status_of_loading(code->module->find_function(code->symbol, &function), "kernel", loaded->row));
    return status_of_loading(cuk__native_adopt(function, info.max_shmem, loaded), "kernel", loaded->row);
}

cuk_status cuk__gpu_occupancy(const cuk__loaded *kernel, unsigned threads, size_t shmem, unsigned *blocks) {
    int resident = 0;
    cudaError_t error = cuk__native_occupancy(kernel, threads, shmem, &resident);
    *blocks = (unsigned)resident;
    return error == cudaSuccess ? CUK_OK : fail_row(cuk__gpu_fail(error, "an occupancy query"), "kernel", kernel->row);
}

cuk_status cuk__gpu_launch(const cuk__launch *launch, cuk_stream stream) {
    cudaError_t error = cuk__native_launch(launch, (cudaStream_t)stream);
    return error == cudaSuccess ? CUK_OK : fail_row(cuk__gpu_fail(error, "launching"), "kernel", launch->kernel->row);
}
