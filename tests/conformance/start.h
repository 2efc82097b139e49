#ifndef CONFORMANCE_START_H
#define CONFORMANCE_START_H

#include "fixtures.h"

#include <stdio.h>
#include <stdlib.h>

/* These kernels use everything up to compute capability 9.0, so an older GPU skips them. */
static inline cuk_device_info start_or_skip(void) {
    start_backend_or_skip();
    cuk_device_info device;
    CUK_CHECK(cuk_device_describe(0, &device));
    if (!on_cpu() && device.compute_capability < 90) {
        fprintf(stderr, "not run: %s is older than compute capability 9.0\n", device.name);
        exit(77);
    }
    return device;
}

#endif
