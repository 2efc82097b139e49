/* A stand-in for CUDA's runtime and driver, under the library's real GPU back end. It aborts on what CUDA leaves
   undefined. Work runs on the host, as late as CUDA allows: only when something waits for it, and then the newest work
   first, wherever no stream, event or graph edge forbids that. So a missing wait or edge gives a wrong result.
   Threads may use the mock only one at a time. These are its controls. */
#ifndef MOCK_H
#define MOCK_H

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <stdbool.h>

enum { MOCK_DEVICES = 2, MOCK_MEMORY = 1 << 20 };

typedef struct mock_device {
    int major, multiprocessors, shmem;
    bool cooperative;
    bool exclusive_managed; /* no concurrent managed access, as on Windows */
} mock_device;

typedef struct mock_machine {
    int driver_version; /* 0 for no driver; the runtime takes any from 12000 on */
    int device_count;
    mock_device devices[MOCK_DEVICES];
    const char *missing_function; /* from the driver */
    bool busy;                    /* every query says that work is not done; else only the first one does */
    bool unloading;               /* the runtime's own atexit handler has run */
    bool has_no_error_texts;      /* an error's name and string are null */
    unsigned event_microseconds;  /* that the device takes to record one */
    /* A launch call takes this long, and the device idles for it too, unless a callback has held the device back. */
    unsigned launch_microseconds;
    void (*before_event_wait)(void);
} mock_machine;

/* At first: the toolkit's own driver, one device of compute capability 9.0, and one of 8.0 that can do less. */
extern mock_machine mock;

/* A kernel's host symbol, or a module's image. A body that returns an error has faulted. */
typedef struct mock_kernel {
    cudaError_t (*body)(void **args);
    unsigned parameter_count;
    size_t sizes[2];
    int max_threads, registers, static_shmem;
    int only_major;  /* the one architecture that it was built for, or 0 */
    int ptx_version; /* 75 for compute_75; 0 for the device's own */
    unsigned required_cluster[3];
    int local_bytes;
    unsigned microseconds; /* how long it takes, as events see it */
    uint64_t label;        /* for tests to tell kernels apart */
} mock_kernel;

/* How a kernel ran. */
typedef struct mock_launch {
    int device;
    CUstream stream;
    unsigned grid[3], block[3], cluster[3], shmem;
    int priority; /* its own, or else its stream's */
    bool cooperative, dependent, in_graph;
    uint64_t label; /* its kernel's */
} mock_launch;

/* The last that ran, so wait for it first. */
extern mock_launch mock_last_launch;

typedef struct mock_prefetch {
    const void *pointer;
    size_t bytes;
    int device; /* or cudaCpuDeviceId */
} mock_prefetch;

extern mock_prefetch mock_last_prefetch;

/* Runs all the work of every device, and counts as no call. */
void mock_finish(void);

/* Each call of `function` from now on gives `error`. Null ends that. */
void mock_fail(const char *function, cudaError_t error);

/* The nth call from now gives cudaErrorUnknown. 0 ends that. Says whether the last one so chosen has come. */
bool mock_fail_nth(long nth);

/* Of every function, if it is null. */
long mock_calls(const char *function);

/* Allocations, streams, events, graphs and modules. One whose release was made to fail does not count. */
long mock_objects(void);

/* A context of the caller's own, as cuCtxCreate and cuCtxDestroy make and end it. */
CUcontext mock_context_create(int device);
void mock_context_destroy(CUcontext context);

/* The caller's own capture, in global mode. Its end gives the number of operations captured, or -1 if it was
 * invalidated. */
void mock_capture_begin(CUstream stream);
int mock_capture_end(void);

#endif
