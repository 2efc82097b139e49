/* A table of 1,000 kernels in 100 files: the time to compile its header, and a launch beside one from a table of 10. */
#include "harness.h"

#include <large_table.h>
#include <small_table.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

enum { ELEMENTS = 4096, KERNELS = 1000, LAUNCHES = 200, ROUNDS = 301, COMPILES = 7 };

extern char **environ;

static cuk_stream stream;
static float *x, *y;

static void compile(void *context) {
    (void)context;
    char *arguments[] = {COMPILER, ARGUMENTS, NULL};
    pid_t child;
    int status = 0;
    require(!posix_spawn(&child, COMPILER, NULL, NULL, arguments, environ) && waitpid(child, &status, 0) == child &&
                status == 0,
            "compiling the header");
}

static void from_small(void *context) {
    (void)context;
    for (int i = 0; i < LAUNCHES; i++)
        CUK_CHECK(small_launch_add10(cuk_over(ELEMENTS, stream), ELEMENTS, 1, x, y));
}

static void from_large(void *context) {
    (void)context;
    for (int i = 0; i < LAUNCHES; i++)
        CUK_CHECK(large_launch_add1000(cuk_over(ELEMENTS, stream), ELEMENTS, 1, x, y));
}

/* This also leaves all of them warm, as in a program that uses its whole table. */
static void verify_every_kernel(void) {
    float values[ELEMENTS];
    for (int i = 0; i < ELEMENTS; i++)
        values[i] = 1;
    x = device_copy(values, sizeof values);
    y = device_copy(values, sizeof values);
    void *args[] = {&(int){ELEMENTS}, &(float){1}, &x, &y};
    float expected = 1;
    for (size_t k = 1; k <= KERNELS; k++) {
        CUK_CHECK(cuk_launch(cuk_table_kernel(TABLE_large_table, k - 1), cuk_over(ELEMENTS, stream), args));
        expected += (float)k;
    }
    CUK_CHECK(cuk_memcpy(values, y, sizeof values));
    for (int i = 0; i < ELEMENTS; i++)
        require(values[i] == expected, "each row runs its own kernel");
}

int main(void) {
    start_benchmark("A table of 1,000 kernels in 100 files");
    CUK_CHECK(cuk_stream_create(&stream));
    verify_every_kernel();

    way ways[] = {{.run = from_small}, {.run = from_large}};
    measure(ways, COUNT(ways), ROUNDS, LAUNCHES);
    double extra = ways[1].host - ways[0].host;
    printf("a launch: %.0f ns of host time, and %.0f from a table of 10; within the noise of %.0f: %s\n", ways[1].host,
           ways[0].host, ways[0].noise, verdict(extra <= ways[0].noise));

    way header = {.run = compile};
    measure(&header, 1, COMPILES, 1);
    printf("compiling its header: %.3f s; under 0.3: %s\n", header.host / 1e9, verdict(header.host < 0.3e9));
    return 0;
}
