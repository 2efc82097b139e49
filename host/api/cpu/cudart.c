/* CUDA's runtime API, in a build for the CPU alone. Each call of calls.def is defined twice: as cuk__cudaMalloc for our
   own headers, and as cudaMalloc for a file that has the toolkit's. It is one object, so that a program gets all of
   these names or none, and a link with NVIDIA's static runtime fails where it would be a mixture. */
#include "backend/cpu/cpu.h"
#include "runtime/shape.h"
#include "runtime/start.h"

#include <cpu/include/cuk_cpu/runtime/services.h>
#include <string.h>

/* A row names the parameters that it ignores too. */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#else
#pragma warning(disable : 4100)
#endif

/* As the callers' headers declare them, but exported. */
#define CUK__OR(value)
#define CUK__FUNCTION(Type, name, parameters, arguments) CUK__API Type cuk__##name parameters;
#define CUK__CALL(name, parameters, arguments, result) CUK__API cudaError_t cuk__##name parameters;
#define CUK__LACKS(name)
#define CUK__LACKS_BY_NUMBER CUK__LACKS
#include <cpu/include/cuk_cpu/runtime/calls.def>
CUK__API cudaError_t cuk__cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
CUK__API void cuk__cudart_lacks(const char *call, uint64_t *times);

enum { THREAD_STACK_BYTES = 512 * 1024 }; /* CUDA's most, which every thread has here */

static CUK__THREAD_LOCAL cudaError_t last_error;
static uint64_t fault;

cudaError_t cuk__cudart_result(cudaError_t error) {
    const cudaError_t earlier = (cudaError_t)cuk__load(&fault);
    if (earlier || error)
        last_error = earlier ? earlier : error;
    return earlier ? earlier : error;
}

/* CUDA's codes carry no message. */
cudaError_t cuk__cudart_refuse(const char *call, const char *why, cudaError_t error) {
    cuk__log("%s: %s", call, why);
    return last_error = error;
}

/* CUDA's code for a status of the library. `invalid` is the one for CUK_ERROR_INVALID. */
static cudaError_t translate(const char *call, cuk_status status, cudaError_t invalid) {
    if (status == CUK_OK)
        return cudaSuccess;
    if (status == CUK_ERROR_INVALID || status == CUK_ERROR_OUT_OF_MEMORY)
        return last_error = status == CUK_ERROR_INVALID ? invalid : cudaErrorMemoryAllocation;
    cudaError_t error = cudaErrorUnknown;
    if (status == CUK_ERROR_UNSUPPORTED) {
        error = cudaErrorNotSupported;
    } else if (status == CUK_ERROR_NO_BACKEND) {
        error = cudaErrorNoDevice;
    } else if (status == CUK_ERROR_KERNEL_FAULT) {
        error = strstr(cuk_last_error(), "assert(") ? cudaErrorAssert : cudaErrorLaunchFailure;
        cuk__store(&fault, (uint64_t)error);
    }
    return cuk__cudart_refuse(call, cuk_last_error(), error);
}

void cuk__cudart_lacks(const char *call, uint64_t *times) {
    if (cuk__fetch_add(times, 1) == 0)
        cuk__log("%s: not supported in a build for the CPU alone", call);
    if (strncmp(call, "cuda", strlen("cuda")) == 0)
        last_error = cudaErrorNotSupported;
}

cudaError_t cuk__cudaPeekAtLastError(void) {
    const cudaError_t error = (cudaError_t)cuk__load(&fault);
    return error ? error : last_error;
}

cudaError_t cuk__cudaGetLastError(void) {
    const cudaError_t error = cuk__cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

/* It only clears the errors. Allocations, streams and variables stay as they are. */
cudaError_t cuk__cudaDeviceReset(void) {
    cuk__store(&fault, cudaSuccess);
    last_error = cudaSuccess;
    return translate("cudaDeviceReset", cuk_synchronize(), cudaErrorInvalidValue);
}

cudaError_t cuk__cudaThreadExit(void) {
    return cuk__cudaDeviceReset();
}

/* clang-format off */
#define NAME_CASE(name, ...) case name: return #name;
#define TEXT_CASE(name, value, text) case name: return text;

const char *cuk__cudaGetErrorName(cudaError_t error) {
    switch (error) { CUK__RETURNED_ERRORS(NAME_CASE) CUK__OTHER_ERRORS(NAME_CASE) }
    return "unrecognized error code";
}

const char *cuk__cudaGetErrorString(cudaError_t error) {
    switch (error) { CUK__RETURNED_ERRORS(TEXT_CASE) default: return cuk__cudaGetErrorName(error); }
}
/* clang-format on */

/* The device has the limits of compute capability 9.0, like __CUDA_ARCH__, and 0 for whatever it lacks. */
static cudaError_t describe_device(struct cudaDeviceProp *to, int device) {
    if (!to)
        return cudaErrorInvalidValue;
    cuk_device_info info;
    const cuk_status status = cuk_device_describe(device, &info);
    if (status != CUK_OK)
        return translate("cudaGetDeviceProperties", status, cudaErrorInvalidDevice);
    memset(to, 0, sizeof *to);
    memcpy(to->name, info.name, sizeof to->name);
    to->major = 9;
    to->multiProcessorCount = (int)info.multiprocessors;
    to->warpSize = (int)info.warp_size;
    to->maxThreadsPerBlock = to->maxThreadsPerMultiProcessor = (int)info.max_threads;
    to->maxBlocksPerMultiProcessor = 1;
    to->maxThreadsDim[0] = to->maxThreadsDim[1] = to->maxThreadsPerBlock, to->maxThreadsDim[2] = 64;
    to->maxGridSize[0] = INT_MAX, to->maxGridSize[1] = to->maxGridSize[2] = 65535;
    to->regsPerBlock = to->regsPerMultiprocessor = 65536;
    to->totalGlobalMem = info.memory_bytes;
    to->totalConstMem = 65536;
    to->sharedMemPerBlock = 49152;
    to->sharedMemPerBlockOptin = to->sharedMemPerMultiprocessor = info.max_shmem;
    to->memPitch = INT_MAX;
    to->textureAlignment = to->surfaceAlignment = 512, to->texturePitchAlignment = 32;
    to->clockRate = 1000000; /* in kHz, and clock64 counts nanoseconds */
    to->canMapHostMemory = to->unifiedAddressing = to->hostRegisterSupported = to->hostNativeAtomicSupported = 1;
    to->managedMemory = to->concurrentManagedAccess = info.managed_memory;
    to->memoryPoolsSupported = 1; /* callers ask this before cudaMallocAsync */
    to->cooperativeLaunch = info.cooperative;
    return cudaSuccess;
}

static cudaError_t get_attribute(int *value, enum cudaDeviceAttr attribute, int device) {
    struct cudaDeviceProp properties = {0};
    const cudaError_t error = value ? describe_device(&properties, device) : cudaErrorInvalidValue;
    if (error)
        return error;
#define CASE(name, number, property)       \
    case name:                             \
        *value = (int)properties.property; \
        return cudaSuccess;
    switch (attribute) { CUK__ATTRIBUTES(CASE) }
    return cudaErrorInvalidValue;
}

/* Kernels print at once and use the program's heap, so the stack is the only limit. */
static cudaError_t get_limit(size_t *value, enum cudaLimit limit) {
    if (!value)
        return cudaErrorInvalidValue;
    if (limit == cudaLimitMallocHeapSize || limit == cudaLimitPrintfFifoSize)
        return translate("cudaDeviceGetLimit", cuk_device_memory(NULL, value), cudaErrorInvalidValue);
    if (limit != cudaLimitStackSize)
        return cudaErrorUnsupportedLimit;
    *value = THREAD_STACK_BYTES;
    return cudaSuccess;
}

static cuk_status allocate_3d(struct cudaPitchedPtr *result, struct cudaExtent extent) {
    if (!result)
        return CUK_ERROR_INVALID;
    *result = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    const size_t rows = extent.depth ? extent.height : 0;
    return cuk_malloc_pitched(&result->ptr, &result->pitch, extent.width, rows, extent.depth);
}

static cuk_status describe_pointer(struct cudaPointerAttributes *attributes, const void *pointer) {
    if (!attributes)
        return CUK_ERROR_INVALID;
    cuk_pointer_info info;
    CUK__TRY(cuk_pointer_describe(pointer, &info));
    const bool is_known = info.kind != CUK_MEMORY_PAGEABLE;
    attributes->type = (enum cudaMemoryType)info.kind; /* which has CUDA's values */
    attributes->device = is_known ? 0 : cudaInvalidDeviceId;
    attributes->devicePointer = is_known ? (void *)pointer : NULL;
    attributes->hostPointer = info.kind == CUK_MEMORY_DEVICE ? NULL : (void *)pointer;
    return CUK_OK;
}

/* One end of a 2-D or 3-D transfer, from `at` on, must lie inside its rows and slices. */
static bool fits(struct cudaPitchedPtr end, struct cudaPos at, struct cudaExtent extent) {
    const bool has_slices = extent.depth > 1 || at.z;
    return at.x <= end.pitch && extent.width <= end.pitch - at.x &&
           (!has_slices || (at.y <= end.ysize && extent.height <= end.ysize - at.y));
}

static char *first_byte(struct cudaPitchedPtr end, struct cudaPos at) {
    return end.ptr ? (char *)end.ptr + (at.z * end.ysize + at.y) * end.pitch + at.x : NULL;
}

static cuk_region region_of(const struct cudaMemcpy3DParms *copy, cudaStream_t stream) {
    const bool has_slices = copy->extent.depth > 1;
    return (cuk_region){.to = first_byte(copy->dstPtr, copy->dstPos),
                        .from = first_byte(copy->srcPtr, copy->srcPos),
                        .width = copy->extent.depth ? copy->extent.width : 0,
                        .height = copy->extent.height,
                        .depth = copy->extent.depth,
                        .to_pitch = copy->dstPtr.pitch,
                        .from_pitch = copy->srcPtr.pitch,
                        .to_slice_height = has_slices ? copy->dstPtr.ysize : 0,
                        .from_slice_height = has_slices ? copy->srcPtr.ysize : 0,
                        .stream = stream};
}

static cudaError_t copy_region(const struct cudaMemcpy3DParms *copy, cudaStream_t stream) {
    if (!copy || copy->srcArray || copy->dstArray)
        return cudaErrorInvalidValue;
    if ((unsigned)copy->kind > cudaMemcpyDefault)
        return cudaErrorInvalidMemcpyDirection;
    if (!fits(copy->dstPtr, copy->dstPos, copy->extent) || !fits(copy->srcPtr, copy->srcPos, copy->extent))
        return cudaErrorInvalidPitchValue;
    const cuk_region region = region_of(copy, stream);
    return translate("cudaMemcpy", cuk_memcpy_region(&region), cudaErrorInvalidValue);
}

static cuk_status set_region(struct cudaPitchedPtr to, int byte, struct cudaExtent extent, cudaStream_t stream) {
    const struct cudaMemcpy3DParms target = {.dstPtr = to, .extent = extent};
    const cuk_region region = region_of(&target, stream);
    return fits(to, target.dstPos, extent) ? cuk_memset_region(&region, byte) : CUK_ERROR_INVALID;
}

cudaError_t cuk__cudart_add_variable(const void *start, size_t bytes) {
    cuk_status status = cuk__start();
    if (status == CUK_OK)
        status = cuk__cpu_add_variable((void *)start, bytes);
    return translate("a symbol", status, cudaErrorInvalidSymbol);
}

/* Priority and dependent launch are hints. */
static cuk_config config_of(const cudaLaunchConfig_t *from) {
    cuk_config config = {.grid = {from->gridDim.x, from->gridDim.y, from->gridDim.z},
                         .block = {from->blockDim.x, from->blockDim.y, from->blockDim.z},
                         .shmem = from->dynamicSmemBytes,
                         .stream = from->stream};
    for (unsigned i = 0; i < from->numAttrs; i++) {
        const union cudaLaunchAttributeValue *value = &from->attrs[i].val;
        if (from->attrs[i].id == cudaLaunchAttributeCooperative)
            config.cooperative = value->cooperative != 0;
        if (from->attrs[i].id == cudaLaunchAttributeClusterDimension)
            config.cluster = (cuk_dim3){value->clusterDim.x, value->clusterDim.y, value->clusterDim.z};
    }
    return config;
}

/* CUDA's code for a launch that the library has refused. */
static cudaError_t code_of_refusal(const cuk_config *config) {
    const cuk__loaded any_kernel = {.resources.max_threads = CUK__CPU_MAX_THREADS};
    if (!cuk__shape_fits(&any_kernel, config->grid, config->block, 0))
        return cudaErrorInvalidConfiguration;
    return config->cooperative && cuk__volume(config->grid) > cuk__cpu_workers() ? cudaErrorCooperativeLaunchTooLarge
                                                                                 : cudaErrorInvalidValue;
}

/* The waits keep the launch apart from an open batch's work, since CUK_BATCH_PARALLEL's promise does not cover it. They
   also let a reference point into the caller's frame. */
cudaError_t cuk__cudart_launch(const char *call, cuk_kernel_id id, const cudaLaunchConfig_t *config, void **arguments) {
    const cudaError_t earlier = cuk__cudaStreamSynchronize(config->stream);
    if (earlier)
        return earlier;
    if (((const cuk__row *)id->opaque)->count > CUK__MAX_PARAMETERS)
        return cuk__cudart_refuse(call, "a launch on the CPU has at most 64 arguments", cudaErrorInvalidValue);
    if (!config->gridDim.x || !config->gridDim.y) /* which cuk_launch allows */
        return cuk__cudart_result(cudaErrorInvalidConfiguration);
    const cuk_config ours = config_of(config);
    cuk_status status = cuk_launch(id, ours, arguments);
    if (status == CUK_OK)
        status = cuk_stream_synchronize(config->stream);
    return status == CUK_ERROR_INVALID ? cuk__cudart_refuse(call, cuk_last_error(), code_of_refusal(&ours))
                                       : translate(call, status, cudaSuccess);
}

/* With NVIDIA's shared runtime, the toolkit's names would lead here, but those that we lack would lead there. */
static cudaError_t refuse_mixture(const char *call) {
#ifdef __ELF__
    extern void __cudaRegisterFatBinary(void) __attribute__((weak));
    static uint64_t times;
    if (__cudaRegisterFatBinary) {
        if (cuk__fetch_add(&times, 1) == 0)
            cuk__log("%s: this program has two CUDA runtimes: NVIDIA's, and that of a libcudakernels for the "
                     "CPU alone. Do not link cudart, or build libcudakernels with CUDA",
                     call);
        return last_error = cudaErrorInitializationError;
    }
#endif
    return cudaSuccess;
}

static cuk_status call_back(cudaStream_t stream, cudaStreamCallback_t callback, void *user) {
    CUK__TRY(cuk_stream_synchronize(stream));
    callback(stream, cudaSuccess, user);
    return CUK_OK;
}

/* The words of a row's result. The first three run a function of the library, and differ in the code for a refusal. */
#define RUN_OR(work, invalid) translate(__func__ + sizeof "cuk__" - 1, work, invalid)
#define RUN(work) RUN_OR(work, cudaErrorInvalidValue)
#define USE_HANDLE(work) RUN_OR(work, cudaErrorInvalidResourceHandle)
#define REQUIRE(valid) ((valid) ? cudaSuccess : cudaErrorInvalidValue)
#define ANSWER(to, value) ((to) ? (*(to) = (value), cudaSuccess) : cudaErrorInvalidValue)

/* After a kernel's fault, a call does nothing. */
#define RESULT(result) cuk__cudart_result(cuk__load(&fault) ? cudaSuccess : (result))

#define DEFINE(Type, name, parameters, result) \
    CUK__API Type name parameters;             \
    Type name parameters {                     \
        return result;                         \
    }

/* The toolkit adds one of these endings under CUDA_API_PER_THREAD_DEFAULT_STREAM. Here all streams are alike. */
#define DEFINE_FOR_TOOLKIT(name, parameters, result)     \
    DEFINE(cudaError_t, name, parameters, result)        \
    DEFINE(cudaError_t, name##_ptds, parameters, result) \
    DEFINE(cudaError_t, name##_ptsz, parameters, result)

#define CUK__FUNCTION(Type, name, parameters, arguments) DEFINE(Type, name, parameters, cuk__##name arguments)

#define CUK__CALL(name, parameters, arguments, result) \
    cudaError_t cuk__##name parameters {               \
        return RESULT(result);                         \
    }                                                  \
    DEFINE_FOR_TOOLKIT(name, parameters, refuse_mixture(#name) ? cudaErrorInitializationError : cuk__##name arguments)

#define CUK__LACKS(name)          \
    static uint64_t name##_times; \
    DEFINE_FOR_TOOLKIT(name, (void), (cuk__cudart_lacks(#name, &name##_times), cudaErrorNotSupported))
#define CUK__LACKS_BY_NUMBER CUK__LACKS

#include <cpu/include/cuk_cpu/runtime/calls.def>

cudaError_t cuk__cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    return RESULT(describe_device(properties, device));
}
