/* What the runtime does for a source's own host code, beyond the public functions. C and C++. */
#ifndef CUK_CPU_HOST_CALLS_H
#define CUK_CPU_HOST_CALLS_H

#include <cudakernels/status.h>

/* The code that cudaGetLastError gives this thread. It is here because all the sources share it. */
CUK__API int *cuk__host_last_error(void);

/* The code of a kernel's fault, which every thread's calls return until it is set back to 0. */
CUK__API int cuk__host_fault(void);
CUK__API void cuk__host_set_fault(int code);

/* Logs "`call`: `text`". CUDA's codes carry no message, and many callers do not look at them. */
CUK__API void cuk__host_log(const char *call, const char *text);

/* Makes a __device__ or __constant__ variable known as device memory, as its row would. */
CUK__API cuk_status cuk__host_add_variable(const void *start, size_t bytes);

#endif
