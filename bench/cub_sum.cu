#include "cub_sum.h"

#include <cub/device/device_reduce.cuh>

cudaError_t cub_sum(void *scratch, size_t *scratch_bytes, const float *in, size_t n, float *out) {
    return cub::DeviceReduce::Sum(scratch, *scratch_bytes, in, out, n);
}
