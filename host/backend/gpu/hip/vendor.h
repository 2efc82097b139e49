/* HIP, under the names of CUDA. */
#ifndef CUK_VENDOR_H
#define CUK_VENDOR_H

/* An enclosing project may define these. Our null stream is the legacy default stream all the same. */
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM
#undef HIP_API_PER_THREAD_DEFAULT_STREAM
#undef __HIP_API_PER_THREAD_DEFAULT_STREAM__

#include <hip/hip_runtime_api.h>

#define CUK__GPU_NAME "hip"
#define CUK__MAX_SHMEM(properties) (properties).sharedMemPerBlock
#define CUK__HAS_CLUSTERS(properties) false
#define CUK__POINTER_ATTRIBUTE(name) HIP_POINTER_ATTRIBUTE_##name
#define CUK__USE_NODE_PRIORITY 0

/* HIP has one interface in place of a runtime and a driver. */
#define CUK__DRIVER(name, ...) cuk__hip_reported(hip##name(__VA_ARGS__))
#define hipMemFreeAsync(address, stream) hipFreeAsync((void *)(address), stream)
#define hipPointerGetAttributes hipDrvPointerGetAttributes
#define CUstreamCaptureStatus hipStreamCaptureStatus

/* On NVIDIA GPUs the versions are CUDA's. */
#ifdef __HIP_PLATFORM_AMD__
#define CUK__HAS_MANAGED_MEMORY(properties) ((properties).managedMemory != 0)
#define CUK__ARCHITECTURES_SETTING "CMAKE_HIP_ARCHITECTURES, under the gfx name that rocminfo prints"
#define CUK__VERSION_MAJOR(version) ((version) / 10000000)
#define CUK__VERSION_MINOR(version) ((version) / 100000 % 100)
#define CUDART_VERSION HIP_VERSION
#define CUdeviceptr hipDeviceptr_t
#define CUpointer_attribute hipPointer_attribute
#define CUstreamCaptureMode hipStreamCaptureMode
#define CU_MEMORYTYPE_HOST hipMemoryTypeHost
#else
#define CUK__HAS_MANAGED_MEMORY(properties) true /* HIP leaves the field unset */
#define CUK__ARCHITECTURES_SETTING "CMAKE_CUDA_ARCHITECTURES"
#define CUK__VERSION_MAJOR(version) ((version) / 1000)
#define CUK__VERSION_MINOR(version) ((version) % 1000 / 10)
#define hipThreadExchangeStreamCaptureMode(mode) hipCUResultTohipError(cuThreadExchangeStreamCaptureMode(mode))
#undef cudaGetDeviceProperties
#endif

/* HIP 5.2 declares hipLaunchHostFunc, but its library lacks it. */
#define cudaLaunchHostFunc cuk__hip_launch_host_function
hipError_t cuk__hip_launch_host_function(hipStream_t stream, void (*function)(void *), void *user);

#include <cudakernels/detail/hip_names.h>

/* On NVIDIA GPUs, HIP defines these as CUDA's own. */
#ifndef __HIP_PLATFORM_AMD__
#undef cudaExtent
#undef cudaPitchedPtr
#undef cudaMemcpy3DParms
#undef cudaMemcpyDefault
#endif

/* We report a failure, so the caller must not find it pending as well. */
static inline hipError_t cuk__hip_reported(hipError_t error) {
    if (error != hipSuccess)
        (void)hipGetLastError();
    return error;
}

#endif
