/* Layers of cuBLAS and of our kernels: called directly, in a captured batch, and in a capture written by hand. */
#include "harness.h"
#include "peers.h"

#include <bench_kernels.h>
#include <cublas_v2.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 21, MAX_SIDE = 256, MAX_COLUMNS = 32 };

static const struct network {
    const char *name;
    int layers, side, columns, kernels, passes;
    double target;
    bool near_capture;
} networks[] = {
    {"75 layers: a 256x256x32 GEMM, 4 kernels", 75, 256, 32, 4, 20, 2.3, true},
    {"8 layers: a 128x128 GEMV, 3 kernels", 8, 128, 1, 3, 100, 3.1, false},
};

static cuk_stream stream;
static cublasHandle_t cublas;
static float noise[MAX_SIDE * MAX_SIDE], *weights;

typedef struct program {
    const struct network *network;
    float *x[2];
    unsigned step;
    cuk_batch batch;
    cudaGraphExec_t instance;
} program;

static void run_pass(program *p) {
    const struct network *net = p->network;
    const float one = 1, zero = 0, bias = 0.01F * (float)(p->step++ % 97);
    const int side = net->side, n = side * net->columns;
    for (int layer = 0; layer < net->layers; layer++) {
        float *in = p->x[layer % 2], *out = p->x[1 - layer % 2];
        cublasStatus_t status =
            net->columns == 1 ? cublasSgemv(cublas, CUBLAS_OP_N, side, side, &one, weights, side, in, 1, &zero, out, 1)
                              : cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, side, net->columns, side, &one, weights,
                                            side, in, side, &zero, out, side);
        require(status == CUBLAS_STATUS_SUCCESS, "a call to cuBLAS");
        for (int k = 0; k < net->kernels; k++) {
            if (p->batch)
                CUK_CHECK(launch_squash(cuk_over((size_t)n, stream), n, bias, out));
            else
                CUDA_CHECK(chevron_squash(stream, n, bias, out));
        }
    }
}

static void directly(void *context) {
    program *p = context;
    for (int pass = 0; pass < p->network->passes; pass++)
        run_pass(p);
}

static void by_batch(void *context) {
    program *p = context;
    for (int pass = 0; pass < p->network->passes; pass++) {
        CUK_CHECK(cuk_batch_begin(p->batch, stream));
        run_pass(p);
        CUK_CHECK(cuk_batch_end(p->batch));
    }
}

static void by_capture(void *context) {
    program *p = context;
    for (int pass = 0; pass < p->network->passes; pass++) {
        cudaGraph_t graph;
        cudaGraphExecUpdateResultInfo result;
        CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        run_pass(p);
        CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
        CUDA_CHECK(p->instance ? cudaGraphExecUpdate(p->instance, graph, &result)
                               : cudaGraphInstantiate(&p->instance, graph, 0));
        CUDA_CHECK(cudaGraphLaunch(p->instance, stream));
        CUDA_CHECK(cudaGraphDestroy(graph));
    }
}

static void compare(const struct network *network) {
    enum { DIRECT, BATCH, CAPTURE, WAYS };
    static unsigned char results[WAYS][sizeof(float) * MAX_SIDE * MAX_COLUMNS];
    program programs[WAYS];
    way ways[WAYS] = {{.run = directly}, {.run = by_batch}, {.run = by_capture}};
    for (int w = 0; w < WAYS; w++) {
        programs[w] = (program){.network = network,
                                .x = {device_copy(noise, sizeof *results), device_copy(noise, sizeof *results)}};
        ways[w].context = &programs[w];
    }
    CUK_CHECK(cuk_batch_create(&programs[BATCH].batch, CUK_BATCH_CAPTURE));
    measure(ways, WAYS, ROUNDS, 1000.0 * network->passes);
    for (int w = 0; w < WAYS; w++) {
        CUK_CHECK(cuk_memcpy(results[w], programs[w].x[1], sizeof *results));
        require(memcmp(results[w], results[DIRECT], sizeof *results) == 0, "every way gives the same bits");
        CUK_CHECK(cuk_free(programs[w].x[0]));
        CUK_CHECK(cuk_free(programs[w].x[1]));
    }

    cuk_batch_counters counters;
    CUK_CHECK(cuk_batch_read_counters(programs[BATCH].batch, &counters));
    double gain = ways[DIRECT].finish / ways[BATCH].finish, behind = ways[BATCH].finish / ways[CAPTURE].finish;
    printf("%-40s  %7.1f  %7.1f  %5.2f  %4.1f %-6s  %7.1f  %5.3f %-6s  %" PRIu64 "/%" PRIu64 "/%" PRIu64 "\n",
           network->name, ways[DIRECT].finish, ways[BATCH].finish, gain, network->target,
           verdict(gain >= network->target), ways[CAPTURE].finish, behind,
           network->near_capture ? verdict(behind <= 1.05) : "", counters.patched, counters.rebuilt, counters.direct);
    CUK_CHECK(cuk_batch_destroy(programs[BATCH].batch));
    CUDA_CHECK(cudaGraphExecDestroy(programs[CAPTURE].instance));
}

int main(void) {
    start_benchmark("Captured batches beside cuBLAS, in microseconds a pass");
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT(noise); i++)
        noise[i] = (float)((seed = seed * 1664525 + 1013904223) >> 16) / (1 << 19) - 0.0625F;
    weights = device_copy(noise, sizeof noise);
    CUK_CHECK(cuk_stream_create(&stream));
    require(cublasCreate(&cublas) == CUBLAS_STATUS_SUCCESS && cublasSetStream(cublas, stream) == CUBLAS_STATUS_SUCCESS,
            "starting cuBLAS");
    printf("%-40s  %7s  %7s  %5s  %-11s  %7s  %-12s  %s\n", "a pass of", "direct", "batch", "gain", "at least",
           "by hand", "batch/hand", "patched/rebuilt/direct");
    for (size_t i = 0; i < COUNT(networks); i++)
        compare(&networks[i]);
    return 0;
}
