/* The names of CUDA's runtime that the GPU back end uses, as HIP spells them. */
#ifndef CUK_VENDOR_H
#define CUK_VENDOR_H

/* An enclosing project may define these. Our null stream is the legacy default stream all the same. */
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM
#undef HIP_API_PER_THREAD_DEFAULT_STREAM
#undef __HIP_API_PER_THREAD_DEFAULT_STREAM__

#include <hip/hip_runtime_api.h>

#define CUK__GPU_NAME "hip"
/* In ROCm 6.2, each patch of a node takes new argument memory, which is freed only with the graph. */
#define CUK__MAX_PATCHES(nodes) (16384 + 16 * (nodes))
#define CUK__MAX_SHMEM(properties) (properties).sharedMemPerBlock
#define CUK__HAS_CLUSTERS(properties) false

/* On NVIDIA GPUs the versions are CUDA's, and HIP defines these few names as CUDA's own. */
#ifdef __HIP_PLATFORM_AMD__
#define CUK__HAS_MANAGED_MEMORY(properties) ((properties).managedMemory != 0)
#define CUK__ARCHITECTURES_SETTING "CMAKE_HIP_ARCHITECTURES, under the gfx name that rocminfo prints"
#define CUK__VERSION_MAJOR(version) ((version) / 10000000)
#define CUK__VERSION_MINOR(version) ((version) / 100000 % 100)
#define CUDART_VERSION HIP_VERSION
#define cudaExtent hipExtent
#define cudaPitchedPtr hipPitchedPtr
#define cudaMemcpy3DParms hipMemcpy3DParms
#define cudaMemcpyDefault hipMemcpyDefault
#define cudaMemAttachGlobal hipMemAttachGlobal
#define cudaStreamDefault hipStreamDefault
#define cudaStreamNonBlocking hipStreamNonBlocking
#define cudaHostAllocPortable hipHostMallocPortable
#define cudaHostRegisterMapped hipHostRegisterMapped
#define cudaHostRegisterPortable hipHostRegisterPortable
#else
#define CUK__HAS_MANAGED_MEMORY(properties) true /* HIP leaves the field unset */
#define CUK__ARCHITECTURES_SETTING "CMAKE_CUDA_ARCHITECTURES"
#define CUK__VERSION_MAJOR(version) ((version) / 1000)
#define CUK__VERSION_MINOR(version) ((version) % 1000 / 10)
#undef cudaGetDeviceProperties
#endif

#define cudaError_t hipError_t
#define cudaSuccess hipSuccess
#define cudaErrorContextIsDestroyed hipErrorContextIsDestroyed
#define cudaErrorCooperativeLaunchTooLarge hipErrorCooperativeLaunchTooLarge
#define cudaErrorCudartUnloading hipErrorDeinitialized
#define cudaErrorHostMemoryAlreadyRegistered hipErrorHostMemoryAlreadyRegistered
#define cudaErrorHostMemoryNotRegistered hipErrorHostMemoryNotRegistered
#define cudaErrorInvalidConfiguration hipErrorInvalidConfiguration
#define cudaErrorInvalidDevice hipErrorInvalidDevice
#define cudaErrorInvalidDeviceFunction hipErrorInvalidDeviceFunction
#define cudaErrorInvalidPitchValue hipErrorInvalidPitchValue
#define cudaErrorInvalidResourceHandle hipErrorInvalidHandle
#define cudaErrorInvalidValue hipErrorInvalidValue
#define cudaErrorLaunchOutOfResources hipErrorLaunchOutOfResources
#define cudaErrorMemoryAllocation hipErrorOutOfMemory
#define cudaErrorNoDevice hipErrorNoDevice
#define cudaErrorNoKernelImageForDevice hipErrorNoBinaryForGpu
#define cudaErrorNotReady hipErrorNotReady
#define cudaErrorNotSupported hipErrorNotSupported
#define cudaGetErrorName hipGetErrorName
#define cudaGetErrorString hipGetErrorString
#define cudaGetLastError hipGetLastError
#define cudaPeekAtLastError hipPeekAtLastError

#define cudaDevAttrConcurrentManagedAccess hipDeviceAttributeConcurrentManagedAccess
#define cudaDeviceGetAttribute hipDeviceGetAttribute
#define cudaDeviceProp hipDeviceProp_t
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaDriverGetVersion hipDriverGetVersion
#define cudaGetDevice hipGetDevice
#define cudaGetDeviceCount hipGetDeviceCount
#define cudaGetDeviceProperties hipGetDeviceProperties
#define cudaSetDevice hipSetDevice

#define cudaFree hipFree
#define cudaFreeHost hipHostFree
#define cudaHostAlloc hipHostMalloc
#define cudaHostRegister hipHostRegister
#define cudaHostUnregister hipHostUnregister
#define cudaMalloc hipMalloc
#define cudaMallocAsync hipMallocAsync
#define cudaMallocManaged hipMallocManaged
#define cudaMemGetInfo hipMemGetInfo
#define cudaMemcpyAsync hipMemcpyAsync
#define cudaMemcpy2DAsync hipMemcpy2DAsync
#define cudaMemcpy3DAsync hipMemcpy3DAsync
#define cudaMemsetAsync hipMemsetAsync
#define cudaMemset2DAsync hipMemset2DAsync
#define cudaMemset3DAsync hipMemset3DAsync

#define cudaStream_t hipStream_t
#define cudaStreamCreateWithPriority hipStreamCreateWithPriority
#define cudaStreamDestroy hipStreamDestroy
#define cudaStreamQuery hipStreamQuery
#define cudaStreamSynchronize hipStreamSynchronize
#define cudaStreamWaitEvent hipStreamWaitEvent
#define cudaEvent_t hipEvent_t
#define cudaEventCreate hipEventCreate
#define cudaEventDestroy hipEventDestroy
#define cudaEventElapsedTime hipEventElapsedTime
#define cudaEventQuery hipEventQuery
#define cudaEventRecord hipEventRecord
#define cudaEventSynchronize hipEventSynchronize
#define cudaGraph_t hipGraph_t
#define cudaGraphExec_t hipGraphExec_t
#define cudaGraphNode_t hipGraphNode_t

/* HIP 5.2 declares hipLaunchHostFunc, but its library lacks it. */
#define cudaLaunchHostFunc cuk__hip_launch_host_function
hipError_t cuk__hip_launch_host_function(hipStream_t stream, void (*function)(void *), void *user);

/* We report a failure, so the caller must not find it pending as well. */
static inline hipError_t cuk__hip_reported(hipError_t error) {
    if (error != hipSuccess)
        (void)hipGetLastError();
    return error;
}

#endif
