/* Back ends and devices. The first call that needs a back end starts one, and the process then keeps it. */
#ifndef CUDAKERNELS_DEVICE_H
#define CUDAKERNELS_DEVICE_H

#include <cudakernels/status.h>

/* Starts the back end "auto", "cuda", "hip" or "cpu". This overrides CUDAKERNELS_BACKEND. Gives CUK_ERROR_NO_BACKEND if
   it cannot start, and you may then try another. Gives CUK_ERROR_INVALID if a different back end is already running. */
CUK__API cuk_status cuk_backend_select(const char *name);

/* Gets the back end's name ("cuda", "hip" or "cpu"), and why it was chosen. Either pointer may be null. */
CUK__API cuk_status cuk_backend(const char **name, const char **reason);

/* Gets the number of devices. The CPU back end has one. */
CUK__API cuk_status cuk_device_count(int *count);

/* Set and get this thread's device. It is CUDA's current device, so cudaSetDevice changes it too. Selecting a device
   that does not exist gives CUK_ERROR_INVALID. */
CUK__API cuk_status cuk_device_select(int device);
CUK__API cuk_status cuk_device_current(int *device);

typedef struct cuk_device_info {
    char name[256];
    unsigned compute_capability; /* 90 for 9.0; 0 on the CPU */
    unsigned multiprocessors;    /* worker threads on the CPU */
    unsigned warp_size;
    unsigned max_threads; /* per block */
    size_t max_shmem;     /* shared memory per block, static plus dynamic */
    size_t memory_bytes;
    bool cooperative, clusters, managed_memory;
    /* The host may access managed memory while a kernel runs. Where it is false, as on Windows and WSL, that crashes
       the program, even if the kernel does not use that memory. */
    bool concurrent_managed_access;
    uint64_t reserved[8];
} cuk_device_info;

/* Gets a device's properties. Gives CUK_ERROR_INVALID if there is no such device. */
CUK__API cuk_status cuk_device_describe(int device, cuk_device_info *info);

/* Gets the current device's free and total memory. Either pointer may be null. */
CUK__API cuk_status cuk_device_memory(size_t *free_bytes, size_t *total_bytes);

/* Blocks until all work on the current device is done. Returns the error of a kernel that faulted. */
CUK__API cuk_status cuk_synchronize(void);

#endif
