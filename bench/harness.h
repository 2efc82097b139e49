/* What the GPU benchmarks share: ways of doing one job, timed in turn, and the verdicts on them. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <cuda_runtime_api.h>
#include <cudakernels/runtime.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct way {
    const char *name;
    void (*run)(void *context); /* one round; it need not wait for the device */
    void *context;
    /* Set by measure, in nanoseconds a unit of work. */
    double host;   /* median time until `run` returns */
    double finish; /* median time until the device is idle too */
    double noise;  /* interquartile range of the host times */
} way;

enum { WARM_UP_ROUNDS = 3 };

/* Starts the CUDA back end, and prints a heading with the card's name. */
void start_benchmark(const char *title);

/* Runs each way WARM_UP_ROUNDS + `rounds` times, in turn and in a rotating order, so that drift hits all alike. */
void measure(way *ways, size_t count, size_t rounds, double units_per_round);

double nanoseconds(void);

const char *verdict(bool met);

/* Exits with a failure unless `right`: the time of a wrong result means nothing. */
void require(bool right, const char *what);

#define CUDA_CHECK(call) exit_on_cuda_error((call), __FILE__, __LINE__)
void exit_on_cuda_error(cudaError_t error, const char *file, int line);

/* Zeroed host memory, and a device copy of host memory. Both exit on failure. */
void *host_array(size_t count, size_t size);
void *device_copy(const void *host, size_t bytes);

#endif
