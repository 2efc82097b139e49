#include "model.h"

#include "layers.h"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int failure, const char *doing) {
    if (failure) {
        printf("failed when %s\n", doing);
        exit(EXIT_FAILURE);
    }
}

void model_run(const float *weights, float *values) {
    const float one = 1, zero = 0;
    const size_t bytes = WIDTH * sizeof(float);
    int devices = 0;
    float *memory;
    cublasHandle_t cublas;
    check(cudaGetDeviceCount(&devices), "looking for a GPU");
    check(cudaMalloc((void **)&memory, (WIDTH + 2) * bytes), "allocating");
    float *in = memory, *out = in + WIDTH, *matrix = out + WIDTH;
    check(cudaMemcpy(in, values, bytes, cudaMemcpyHostToDevice), "copying");
    check(cudaMemcpy(matrix, weights, WIDTH * bytes, cudaMemcpyHostToDevice), "copying");
    check(cublasCreate(&cublas), "starting cuBLAS");

    add_bias_gpu(WIDTH, 1, in);
    check(cublasSgemv(cublas, CUBLAS_OP_N, WIDTH, WIDTH, &one, matrix, WIDTH, in, 1, &zero, out, 1), "multiplying");
    activate_gpu(WIDTH, (activation){.slope = 0.25F, .ceiling = 50}, out);

    check(cudaMemcpy(values, out, bytes, cudaMemcpyDeviceToHost), "copying");
    check(cublasDestroy(cublas), "ending cuBLAS");
    check(cudaFree(memory), "freeing");
}
