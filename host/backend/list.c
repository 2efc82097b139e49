/* The one place that knows which back ends this build has. */
#include "backend/backend.h"

extern const cuk__backend cuk__gpu_backend, cuk__cpu_backend;

const cuk__backend *const cuk__backends[] = {
#ifdef CUK__WITH_GPU
    &cuk__gpu_backend,
#endif
#ifdef CUK__WITH_CPU
    &cuk__cpu_backend,
#endif
    NULL};
