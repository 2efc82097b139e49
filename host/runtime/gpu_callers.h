/* The sources whose host code can only reach the GPU. The log names them once, if kernels run on the CPU. */
#ifndef CUK_GPU_CALLERS_H
#define CUK_GPU_CALLERS_H

#include <stdbool.h>

/* Call it once a back end has started, with no lock held. */
void cuk__announce_gpu_callers(bool on_gpu);

#endif
