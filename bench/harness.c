#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void start_benchmark(const char *title) {
    cuk_device_info device;
    CUK_CHECK(cuk_backend_select("cuda"));
    CUK_CHECK(cuk_device_describe(0, &device));
    printf("\n%s, on %s\n", title, device.name);
}

double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void measure(way *ways, size_t count, size_t rounds, double units_per_round) {
    double *host = host_array(count * rounds, sizeof *host);
    double *finish = host_array(count * rounds, sizeof *finish);
    CUDA_CHECK(cudaDeviceSynchronize());
    for (size_t round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            size_t w = (round + turn) % count;
            double start = nanoseconds();
            ways[w].run(ways[w].context);
            double returned = nanoseconds();
            CUDA_CHECK(cudaDeviceSynchronize());
            double idle = nanoseconds();
            if (round >= WARM_UP_ROUNDS) {
                size_t sample = w * rounds + round - WARM_UP_ROUNDS;
                host[sample] = (returned - start) / units_per_round;
                finish[sample] = (idle - start) / units_per_round;
            }
        }
    }
    for (size_t w = 0; w < count; w++) {
        double *host_times = host + w * rounds, *finish_times = finish + w * rounds;
        qsort(host_times, rounds, sizeof *host_times, ascending);
        qsort(finish_times, rounds, sizeof *finish_times, ascending);
        ways[w].host = host_times[rounds / 2];
        ways[w].finish = finish_times[rounds / 2];
        ways[w].noise = host_times[rounds * 3 / 4] - host_times[rounds / 4];
    }
    free(host);
    free(finish);
}

const char *verdict(bool met) {
    return met ? "met" : "MISSED";
}

void require(bool right, const char *what) {
    if (right)
        return;
    fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

void exit_on_cuda_error(cudaError_t error, const char *file, int line) {
    if (error == cudaSuccess)
        return;
    fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

void *host_array(size_t count, size_t size) {
    void *array = calloc(count, size);
    require(array != NULL, "allocating host memory");
    return array;
}

void *device_copy(const void *host, size_t bytes) {
    void *device;
    CUK_CHECK(cuk_malloc(&device, bytes));
    CUK_CHECK(cuk_memcpy(device, host, bytes));
    return device;
}
