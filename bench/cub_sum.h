#ifndef BENCH_CUB_SUM_H
#define BENCH_CUB_SUM_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* cub::DeviceReduce::Sum on the default stream. With no scratch memory, it only says how much it needs. */
cudaError_t cub_sum(void *scratch, size_t *scratch_bytes, const float *in, size_t n, float *out);

#ifdef __cplusplus
}
#endif

#endif
