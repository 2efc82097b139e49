// There is no profiler to start or stop. CUDAKERNELS_PROFILE covers the whole run.
#pragma once

CUK__INERT(cudaSuccess, cudaProfilerStart)
CUK__INERT(cudaSuccess, cudaProfilerStop)
