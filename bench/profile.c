/* What the profile reads for small kernels, and what a named range costs with no profiler attached. */
#include "harness.h"

#include <bench_spin.h>
#include <stdio.h>

enum { KERNELS = 5, LAUNCHES = 500, ROUNDS = 11, RANGES = 100000 };

static cuk_kernel_id kernels[KERNELS] = {KERNEL_spin_0, KERNEL_spin_2000, KERNEL_spin_4000, KERNEL_spin_8000,
                                         KERNEL_spin_32000};

static cuk_stream stream;

static void launch_one(cuk_kernel_id id) {
    CUK_CHECK(invoke_kernel(id, CUK_DIM(1), CUK_DIM(32), 0, stream, NULL));
}

/* In a graph the device never waits for the host, so this is what the kernel itself costs. */
static cudaGraphExec_t graph_of(cuk_kernel_id id) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < LAUNCHES; i++)
        launch_one(id);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return executable;
}

static void run_graph(void *executable) {
    CUDA_CHECK(cudaGraphLaunch(executable, stream));
}

static double profiled_microseconds(cuk_kernel_id id) {
    double milliseconds = 0;
    CUK_CHECK(cuk_kernel_profile(id, NULL, &milliseconds));
    return 1000 * milliseconds;
}

/* The kernels take turns, as in a program's loop. */
static void read_profile(bool waits, double *means) {
    for (size_t k = 0; k < KERNELS; k++)
        means[k] = -profiled_microseconds(kernels[k]);
    cuk_set_profile(true);
    for (size_t i = 0; i < (size_t)LAUNCHES * KERNELS; i++) {
        launch_one(kernels[i % KERNELS]);
        if (waits)
            CUK_CHECK(cuk_stream_synchronize(stream));
    }
    cuk_set_profile(false);
    for (size_t k = 0; k < KERNELS; k++)
        means[k] = (means[k] + profiled_microseconds(kernels[k])) / LAUNCHES;
}

static void compare_profile(void) {
    way graphs[KERNELS];
    double queued[KERNELS], waited[KERNELS];
    for (size_t k = 0; k < KERNELS; k++)
        graphs[k] = (way){.run = run_graph, .context = graph_of(kernels[k])};
    measure(graphs, KERNELS, ROUNDS, LAUNCHES);
    read_profile(false, queued);
    read_profile(true, waited);
    printf("%-12s %12s %12s %24s  %s\n", "us a launch", "in a graph", "the profile", "waiting after each one",
           "in order");
    for (size_t k = 0; k < KERNELS; k++) {
        cuk_kernel_info info;
        CUK_CHECK(cuk_kernel_describe(kernels[k], &info));
        printf("%-12s %12.2f %12.2f %24.2f  %s\n", info.name, graphs[k].finish / 1000, queued[k], waited[k],
               k ? verdict(queued[k] > queued[k - 1] && waited[k] > waited[k - 1]) : "");
    }
}

static void push_and_pop(void *unused) {
    (void)unused;
    for (int i = 0; i < RANGES; i++) {
        cuk_range_push("layer");
        cuk_range_pop();
    }
}

int main(void) {
    start_benchmark("The profile and named ranges");
    CUK_CHECK(cuk_stream_create(&stream));
    compare_profile();
    way ranges = {.run = push_and_pop};
    measure(&ranges, 1, ROUNDS, RANGES);
    printf("cuk_range_push and cuk_range_pop: %.1f ns a pair; under 10: %s\n", ranges.host, verdict(ranges.host < 10));
    return 0;
}
