/* A GPU object whose host code calls CUDA tells the runtime its source's name, for the log of the CPU back end. Only
   the finished object shows whether it does, so the name is written into it: see cuk__gpu_caller in
   device/glue/gpu.hpp. */
#ifndef CUK_TOOLS_GPU_CALLERS_H
#define CUK_TOOLS_GPU_CALLERS_H

#include "side.h"

void name_gpu_caller(unit *u);

#endif
