/* The driver's entry points, contexts and streams. */
#include "backend/gpu/gpu.h"
#include "os/os.h"

cuk__driver_functions cuk__driver;

/* Before CUDA 12.5 the runtime gives each function in the form of its own version, which may be later than our
   headers'. So it is asked for this one alone, which has one form in all of CUDA 12. */
static cudaError_t find_finder(PFN_cuGetProcAddress_v12000 *find) {
#if CUDART_VERSION >= 12050
    cudaError_t error = cudaGetDriverEntryPointByVersion("cuGetProcAddress", (void **)find, 12000, 0, NULL);
#else
    cudaError_t error = cudaGetDriverEntryPoint("cuGetProcAddress", (void **)find, 0, NULL);
#endif
    return error == cudaSuccess && !*find ? cudaErrorInsufficientDriver : error;
}

static cudaError_t find_function(PFN_cuGetProcAddress_v12000 find, const char *name, int version, void **function) {
    cudaError_t error = (cudaError_t)find(name, function, version, CU_GET_PROC_ADDRESS_LEGACY_STREAM, NULL);
    return error == cudaSuccess && !*function ? cudaErrorInsufficientDriver : error;
}

cudaError_t cuk__native_start(void) {
    int driver_version = 0;
    cudaError_t error = cudaDriverGetVersion(&driver_version);
    if (error == cudaSuccess && driver_version < 12000)
        error = cudaErrorInsufficientDriver;
    PFN_cuGetProcAddress_v12000 find = NULL;
    if (error == cudaSuccess)
        error = find_finder(&find);
#define FIND(name, version)                                  \
    if (error == cudaSuccess && (version) <= driver_version) \
        error = find_function(find, "cu" #name, version, (void **)&cuk__driver.name);
    CUK__DRIVER_FUNCTIONS(FIND)
#undef FIND
    return error;
}

cuk_status cuk__native_status(cudaError_t error) {
    /* A driver from 12.8 on gives these two, whichever toolkit built the program. */
    enum { CONTAINED = 226, TENSOR_MEMORY_LEAK = 721 };
    switch ((int)error) {
    case cudaErrorECCUncorrectable:
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
    case cudaErrorExternalDevice:
    case cudaErrorMpsClientTerminated:
    case CONTAINED:
    case TENSOR_MEMORY_LEAK:
        return CUK_ERROR_CONTEXT_LOST;
    case cudaErrorCallRequiresNewerDriver:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorJitCompilationDisabled:
        return CUK_ERROR_UNSUPPORTED;
    case cudaErrorInvalidClusterSize:
    case cudaErrorNotPermitted:
        return CUK_ERROR_INVALID;
    default:
        return CUK_ERROR_SYSTEM;
    }
}

/* A fresh thread has no context, and cudaDeviceReset leaves a destroyed one. The runtime would bring up the device's
   primary context by itself; the driver does not. */
bool cuk__native_supplied_context(cudaError_t *error) {
    if (*error != cudaErrorDeviceUninitialized && *error != cudaErrorContextIsDestroyed)
        return false;
    int device = 0;
    *error = cudaGetDevice(&device);
    if (*error == cudaSuccess)
        *error = cudaSetDevice(device);
    if (*error != cudaSuccess)
        (void)cudaGetLastError();
    return *error == cudaSuccess;
}

static CUK__THREAD_LOCAL cuk__context last_context;

CUK__COLD static cudaError_t read_context(cuk__context *context) {
    CUcontext handle = NULL;
    unsigned long long id = 0;
    cudaError_t error = CUK__DRIVER(CtxGetCurrent, &handle);
    if (error == cudaSuccess)
        error = handle ? CUK__DRIVER(CtxGetId, handle, &id) : cudaErrorDeviceUninitialized;
    if (error == cudaSuccess)
        *context = last_context = (cuk__context){id, handle};
    return error;
}

/* Every launch asks, so the usual answer takes one call. */
cuk_status cuk__native_context(cuk__context *context) {
    unsigned long long id = 0;
    *context = last_context;
    if (context->handle && CUK__DRIVER(CtxGetId, NULL, &id) == cudaSuccess && id == context->id)
        return CUK_OK;
    cudaError_t error = read_context(context);
    return cuk__gpu_native(cuk__native_supplied_context(&error) ? read_context(context) : error,
                           "finding the GPU context");
}

/* Any other failure, a kernel's fault say, leaves the context's graphs and events to be destroyed. */
bool cuk__cuda_context_alive(cuk__context context) {
    unsigned long long id = 0;
    cudaError_t error = CUK__DRIVER(CtxGetId, context.handle, &id);
    if (error == cudaSuccess)
        return id == context.id;
    return error != cudaErrorContextIsDestroyed && error != cudaErrorDeviceUninitialized &&
           error != cudaErrorInvalidValue && error != cudaErrorCudartUnloading;
}

cuk_status cuk__native_context_select(cuk__context context) {
    return cuk__gpu_native(CUK__DRIVER(CtxSetCurrent, context.handle), "changing the GPU context");
}

/* A graph's nodes run in the context that built them, so they would leave a green context's multiprocessors. */
cuk_status cuk__cuda_stream_describe(cuk_stream stream, cuk__stream_info *info) {
    CUcontext own = NULL, current = NULL;
    unsigned long long id = 0;
    unsigned flags = 0;
    cudaError_t error = CUK__DRIVER(StreamGetId, stream, &id);
    if (error == cudaSuccess)
        error = CUK__DRIVER(StreamGetPriority, stream, &info->priority);
    if (error == cudaSuccess)
        error = CUK__DRIVER(StreamGetFlags, stream, &flags);
    info->id = id;
    info->is_non_blocking = (flags & CU_STREAM_NON_BLOCKING) != 0;
    info->in_other_context = CUK__DRIVER(StreamGetCtx, stream, &own) != cudaSuccess ||
                             CUK__DRIVER(CtxGetCurrent, &current) != cudaSuccess || own != current;
    return cuk__gpu_native(error, "querying a stream");
}
