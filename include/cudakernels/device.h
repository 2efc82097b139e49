/* Back ends and devices. The first call that needs a back end starts one, and it stays for the life of the process. */
#ifndef CUDAKERNELS_DEVICE_H
#define CUDAKERNELS_DEVICE_H

#include <cudakernels/status.h>

/* Starts "auto", "cuda", "hip" or "cpu", whatever CUDAKERNELS_BACKEND says. If it cannot start you may try another.
   Once one runs, asking for a different one is an error. */
CUK__API cuk_status cuk_backend_select(const char *name);

/* The back end in use, "cuda", "hip" or "cpu", and why it was chosen. Either pointer may be null. */
CUK__API cuk_status cuk_backend(const char **name, const char **reason);

/* The CPU back end has one device. */
CUK__API cuk_status cuk_device_count(int *count);

/* This thread's device. It is CUDA's current device: cudaSetDevice changes it too. */
CUK__API cuk_status cuk_device_select(int device);
CUK__API cuk_status cuk_device_current(int *device);

typedef struct cuk_device_info {
    char name[256];
    unsigned compute_capability; /* 90 for 9.0; 0 on the CPU */
    unsigned multiprocessors;    /* worker threads on the CPU */
    unsigned warp_size;
    unsigned max_threads; /* in a block */
    size_t max_shmem;     /* a block, static and dynamic together */
    size_t memory_bytes;
    bool cooperative, clusters, managed_memory;
    /* The host may touch managed memory while a kernel runs. Where it is false, as on Windows and WSL, that crashes the
       program, even if the kernel does not use that memory. */
    bool concurrent_managed_access;
    uint64_t reserved[8];
} cuk_device_info;

CUK__API cuk_status cuk_device_describe(int device, cuk_device_info *info);

/* The current device's memory. Either pointer may be null. */
CUK__API cuk_status cuk_device_memory(size_t *free_bytes, size_t *total_bytes);

/* Blocks until all work on the current device is done. */
CUK__API cuk_status cuk_synchronize(void);

#endif
