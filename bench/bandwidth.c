/* The library's own kernels on arrays of 1 GiB, beside a device-to-device copy and CUB's sum. */
#include "cub_sum.h"
#include "harness.h"

#include <cudakernels.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 16384, N = SIDE * SIDE, REPEATS = 4, ROUNDS = 21, BINS = 256 };
static const size_t BYTES = N * sizeof(float);
static const float RATE = 0.2f;

/* On the device. `y` is saxpy's and `out` is overwritten; `x` and `z` stay equal to `input`. */
static float *x, *y, *z, *out, *total;
static unsigned long long *counts;
static void *scratch;
static size_t scratch_bytes;
/* On the host. */
static float *input, *result;

static void copy(void) {
    CUDA_CHECK(cudaMemcpyAsync(out, x, BYTES, cudaMemcpyDeviceToDevice, NULL));
}

static void saxpy(void) {
    CUK_CHECK(launch_saxpy(cuk_over(N, NULL), N, 2, x, y));
}

static void sum(void) {
    CUK_CHECK(cuk_memset_async(total, 0, sizeof *total, NULL));
    CUK_CHECK(launch_sum_f32(cuk_over(1 << 20, NULL), x, N, total));
}

static void sum_by_cub(void) {
    CUDA_CHECK(cub_sum(scratch, &scratch_bytes, x, N, total));
}

static void dot(void) {
    CUK_CHECK(cuk_memset_async(total, 0, sizeof *total, NULL));
    CUK_CHECK(launch_dot_f32(cuk_over(1 << 20, NULL), x, z, N, total));
}

static void transpose(void) {
    cuk_config tiles = {.grid = CUK_DIM(SIDE / 64, SIDE / 64), .block = CUK_DIM(256)};
    CUK_CHECK(launch_transpose(tiles, SIDE, SIDE, x, out));
}

static void heat_step(void) {
    CUK_CHECK(launch_heat_step(cuk_over_2d(SIDE, SIDE / 8, NULL), SIDE, SIDE, RATE, x, out));
}

static void histogram(void) {
    cuk_config chunks = {.grid = CUK_DIM(BYTES / 16384), .block = CUK_DIM(256)};
    CUK_CHECK(cuk_memset_async(counts, 0, BINS * sizeof *counts, NULL));
    CUK_CHECK(launch_histogram(chunks, (const unsigned char *)x, BYTES, counts));
}

static bool is_copy(void) {
    CUK_CHECK(cuk_memcpy(result, out, BYTES));
    size_t wrong = 0;
    for (size_t i = 0; i < N; i++)
        wrong += result[i] != input[i];
    return wrong == 0;
}

static bool is_saxpy(void) {
    CUK_CHECK(cuk_memcpy(result, y, BYTES));
    size_t wrong = 0;
    for (size_t i = 0; i < N; i++)
        wrong += result[i] != 3 * input[i];
    return wrong == 0;
}

static bool total_is(double expected) {
    float actual;
    CUK_CHECK(cuk_memcpy(&actual, total, sizeof actual));
    return fabs(actual - expected) <= 1e-5 * expected;
}

static bool is_sum(void) {
    double expected = 0;
    for (size_t i = 0; i < N; i++)
        expected += input[i];
    return total_is(expected);
}

static bool is_dot(void) {
    double expected = 0;
    for (size_t i = 0; i < N; i++)
        expected += input[i] * input[i];
    return total_is(expected);
}

static bool is_transpose(void) {
    CUK_CHECK(cuk_memcpy(result, out, BYTES));
    size_t wrong = 0;
    /* In bands, for the cache's sake. */
    for (size_t band = 0; band < SIDE; band += 8)
        for (size_t column = 0; column < SIDE; column++)
            for (size_t row = band; row < band + 8; row++)
                wrong += result[column * SIDE + row] != input[row * SIDE + column];
    return wrong == 0;
}

static bool is_heat_step(void) {
    CUK_CHECK(cuk_memcpy(result, out, BYTES));
    size_t wrong = 0;
    for (size_t row = 1; row < SIDE - 1; row++) {
        for (size_t i = row * SIDE + 1; i < (row + 1) * SIDE - 1; i++) {
            float around = input[i - SIDE] + input[i + SIDE] + input[i - 1] + input[i + 1];
            wrong += !(fabsf(result[i] - (input[i] + RATE * (around - 4 * input[i]))) <= 1e-5f);
        }
    }
    return wrong == 0;
}

static bool is_histogram(void) {
    unsigned long long left[BINS];
    CUK_CHECK(cuk_memcpy(left, counts, sizeof left));
    for (size_t i = 0; i < BYTES; i++)
        left[((const unsigned char *)input)[i]]--;
    size_t wrong = 0;
    for (size_t bin = 0; bin < BINS; bin++)
        wrong += left[bin] != 0;
    return wrong == 0;
}

static struct job {
    const char *name;
    void (*run)(void);
    bool (*is_right)(void);
    int arrays; /* read, plus written */
    bool has_target;
} jobs[] = {
    {"cudaMemcpyAsync", copy, is_copy, 2, false},
    {"saxpy", saxpy, is_saxpy, 3, true},
    {"sum_f32", sum, is_sum, 1, true},
    {"cub::DeviceReduce::Sum", sum_by_cub, is_sum, 1, false},
    {"dot_f32", dot, is_dot, 2, false},
    {"transpose", transpose, is_transpose, 2, true},
    {"heat_step", heat_step, is_heat_step, 2, true},
    {"histogram", histogram, is_histogram, 1, false},
};

static void repeat(void *context) {
    const struct job *job = context;
    for (int i = 0; i < REPEATS; i++)
        job->run();
}

static void prepare(void) {
    input = host_array(N, sizeof *input);
    result = host_array(N, sizeof *result);
    uint32_t seed = 1;
    for (size_t i = 0; i < N; i++) {
        seed = seed * 1664525 + 1013904223;
        input[i] = (float)(seed >> 8) / (1 << 24);
    }
    x = device_copy(input, BYTES);
    y = device_copy(x, BYTES);
    z = device_copy(x, BYTES);
    CUK_CHECK(cuk_malloc((void **)&out, BYTES));
    CUK_CHECK(cuk_malloc((void **)&total, sizeof *total));
    CUK_CHECK(cuk_malloc((void **)&counts, BINS * sizeof *counts));
    CUDA_CHECK(cub_sum(NULL, &scratch_bytes, x, N, total));
    CUK_CHECK(cuk_malloc(&scratch, scratch_bytes));
}

int main(void) {
    start_benchmark("Bandwidth, counting bytes read and written");
    prepare();
    way ways[COUNT(jobs)];
    for (size_t j = 0; j < COUNT(jobs); j++) {
        /* All ones is a NaN, which no check passes. */
        CUK_CHECK(cuk_memset(out, 0xff, BYTES));
        CUK_CHECK(cuk_memset(total, 0xff, sizeof *total));
        jobs[j].run();
        require(jobs[j].is_right(), jobs[j].name);
        ways[j] = (way){.run = repeat, .context = &jobs[j]};
    }
    measure(ways, COUNT(ways), ROUNDS, REPEATS * (double)BYTES);

    printf("%-24s %6s  %7s  %s\n", "", "GB/s", "of copy", "at least 85%");
    double copy_rate = jobs[0].arrays / ways[0].finish;
    for (size_t j = 0; j < COUNT(jobs); j++) {
        double rate = jobs[j].arrays / ways[j].finish;
        printf("%-24s %6.0f  %6.1f%%  %s\n", jobs[j].name, rate, 100 * rate / copy_rate,
               jobs[j].has_target ? verdict(rate >= 0.85 * copy_rate) : "");
    }
    free(input);
    free(result);
    return 0;
}
