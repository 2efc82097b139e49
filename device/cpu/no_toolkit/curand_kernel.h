// cuRAND's device API is all in the toolkit's headers, so it works if their folder is on the include path.
#pragma once

#include "curand.h"

#if (defined(__GNUC__) || defined(__clang__)) && defined(__has_include_next)
#if __has_include_next(<curand_kernel.h>)
#include_next <curand_kernel.h>
#endif
#endif
#ifndef CURAND_KERNEL_H_
#error "curand_kernel.h needs the CUDA toolkit: add its include folder, or list the source under GPU_SOURCES"
#endif
