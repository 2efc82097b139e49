/* The kernels of peers.def as a CUDA program reaches them, so that both sides of a comparison run the same code. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ELEMENTS = 4096, BLOCK = 256, BLOCKS = ELEMENTS / BLOCK };

typedef enum mix_kernel { MIX_3, MIX_5, MIX_SLOW } mix_kernel;

/* <<<BLOCKS, BLOCK>>>, then cudaGetLastError. */
cudaError_t chevron_saxpy(cudaStream_t stream, int n, float a, const float *x, float *y);
cudaError_t chevron_mix(mix_kernel kernel, cudaStream_t stream, int n, unsigned a, const unsigned *x, unsigned *y);
cudaError_t chevron_squash(cudaStream_t stream, int n, float a, float *x);

/* What the runtime API takes for a kernel or a variable. */
void *saxpy_symbol(void);
void *mix_symbol(mix_kernel kernel);
void *coefficients_symbol(void);

#ifdef __cplusplus
}
#endif

#endif
