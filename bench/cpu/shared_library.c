/* Kernels with barriers, in the program and in a shared table. Run it with CUDAKERNELS_CPU_THREADS=1. */
#include "timing.h"

#include <cpu_workloads.h>
#include <cpu_workloads_shared.h>

enum { SIDE = 256, VALUES = 1 << 18 };

static double time_launch(cuk_kernel_id id, cuk_config config, void **arguments) {
    const double start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    CUK_CHECK(cuk_launch(id, config, arguments));
    return milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start;
}

/* `out` must start with `expected` after every launch. */
static void compare(const char *name, cuk_kernel_id in_program, cuk_kernel_id in_library, cuk_config config,
                    void **arguments, float *out, float expected) {
    double times[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int side = 0; side < 2; side++) {
            *out = 0;
            times[side][round] = time_launch(side ? in_library : in_program, config, arguments);
            require(*out == expected, name);
        }
    }
    const double program = median(times[0]), library = median(times[1]);
    printf("%-12s program %6.2f ms, shared library %6.2f ms: %.2f\n", name, program, library, library / program);
}

int main(void) {
    int side = SIDE;
    float *ones, *out;
    CUK_CHECK(cuk_backend_select("cpu"));
    CUK_CHECK(cuk_malloc_managed((void **)&ones, VALUES * sizeof *ones));
    CUK_CHECK(cuk_malloc_managed((void **)&out, VALUES * sizeof *out));
    for (int i = 0; i < VALUES; i++)
        ones[i] = 1;

    const cuk_config line = cuk_over(VALUES, NULL), square = {.grid = {SIDE / 16, SIDE / 16, 1}, .block = {16, 16, 1}};
    void *sum[] = {&ones, &out}, *product[] = {&side, &ones, &ones, &out};
    compare("tree sum", KERNEL_tree_sum, shared_KERNEL_tree_sum, line, sum, out, 256);
    compare("shuffle sum", KERNEL_shuffle_sum, shared_KERNEL_shuffle_sum, line, sum, out, 32);
    compare("tiled matmul", KERNEL_matmul, shared_KERNEL_matmul, square, product, out, SIDE);
    CUK_CHECK(cuk_free(ones));
    CUK_CHECK(cuk_free(out));
    return 0;
}
