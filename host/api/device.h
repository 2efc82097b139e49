#ifndef CUK_API_DEVICE_H
#define CUK_API_DEVICE_H

#include <cudakernels/status.h>

/* Starts a back end, and refuses a number that is none of its devices. */
cuk_status cuk__require_device(const char *function, int device);

#endif
