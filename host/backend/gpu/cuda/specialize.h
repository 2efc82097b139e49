/* Compiling a version of a kernel: NVRTC compiles a function that returns the fixed values, and nvJitLink links that
   with the source's LTO IR, where the optimizer then finds constants. */
#ifndef CUK_CUDA_SPECIALIZE_H
#define CUK_CUDA_SPECIALIZE_H

#include "backend/backend.h"

/* The part of cuk__cuda_specialize that needs no device. `ptx_version` is the virtual architecture of the kernel as
   built, and `capability` the device's, both as 90 for 9.0. One thread at a time may call it, which CUK__LOCK_COMPILE
   sees to. The caller frees `*image`. */
cuk_status cuk__cuda_link(const cuk__specialization *row, const cuk__constants *constants, unsigned ptx_version,
                          unsigned capability, void **image, const char **entry);

#endif
