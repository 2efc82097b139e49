/* Four workloads on one core: a plain C loop, the CPU back end and PoCL, in turn, on the same memory. */
#include "timing.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <cpu_workloads.h>
#include <string.h>

enum { LONG = 1 << 24, SHORT = 1 << 22, SIDE = 512 };
enum { PLAIN, OURS, POCL, WAYS };

static float *x, *y, *out;

static void plain_saxpy(void) {
    for (int i = 0; i < LONG; i++)
        out[i] = 2.0f * x[i] + out[i];
}

static void plain_sums(int group) {
    for (int first = 0; first < SHORT; first += group) {
        float sum = 0;
        for (int i = first; i < first + group; i++)
            sum += x[i];
        out[first / group] = sum;
    }
}

static void plain_tree_sum(void) {
    plain_sums(256);
}

static void plain_shuffle_sum(void) {
    plain_sums(32);
}

static void plain_matmul(void) {
    for (int row = 0; row < SIDE; row++)
        for (int k = 0; k < SIDE; k++)
            for (int column = 0; column < SIDE; column++)
                out[row * SIDE + column] += x[row * SIDE + k] * y[k * SIDE + column];
}

static int long_count = LONG, side = SIDE;
static float two = 2.0f;

typedef struct workload {
    const char *name;
    void (*plain)(void);
    cuk_kernel_id kernel;
    size_t threads[2], block[2], results;
    void *args[4];
    double most_of_pocl; /* the target, as a multiple of PoCL's time */
} workload;

static workload workloads[] = {
    {"saxpy", plain_saxpy, KERNEL_saxpy, {LONG, 1}, {256, 1}, LONG, {&long_count, &two, &x, &out}, 0.5},
    {"matmul", plain_matmul, KERNEL_matmul, {SIDE, SIDE}, {16, 16}, SIDE *SIDE, {&side, &x, &y, &out}, 1.2},
    {"tree_sum", plain_tree_sum, KERNEL_tree_sum, {SHORT, 1}, {256, 1}, SHORT / 256, {&x, &out}, 5},
    {"shuffle_sum", plain_shuffle_sum, KERNEL_shuffle_sum, {SHORT, 1}, {256, 1}, SHORT / 32, {&x, &out}, 3},
};

static cl_context context;
static cl_command_queue queue;
static cl_program program;

static cl_platform_id find_pocl(void) {
    cl_platform_id platforms[8];
    cl_uint count = 0;
    clGetPlatformIDs(8, platforms, &count);
    for (cl_uint i = 0; i < count && i < 8; i++) {
        char version[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_VERSION, sizeof version, version, NULL);
        if (strstr(version, "PoCL")) {
            printf("%s\n", version);
            return platforms[i];
        }
    }
    require(false, "finding PoCL");
    return NULL;
}

static void start_pocl(void) {
    static char text[8192];
    FILE *file = fopen(OPENCL_SOURCE, "r");
    require(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0, "reading " OPENCL_SOURCE);
    cl_device_id device;
    require(clGetDeviceIDs(find_pocl(), CL_DEVICE_TYPE_CPU, 1, &device, NULL) == CL_SUCCESS, "finding PoCL's CPU");
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &(const char *){text}, NULL, NULL);
    require(clBuildProgram(program, 1, &device, "", NULL, NULL) == CL_SUCCESS, "building the OpenCL kernels");
}

static cl_kernel prepare_pocl(const workload *work) {
    cl_kernel kernel = clCreateKernel(program, work->name, NULL);
    for (cl_uint i = 0; i < 4 && work->args[i]; i++) {
        void *argument = work->args[i];
        if (argument == &x || argument == &y || argument == &out) {
            cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, LONG * sizeof *x, *(float **)argument, NULL);
            clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer);
        } else {
            clSetKernelArg(kernel, i, sizeof(cl_int), argument);
        }
    }
    return kernel;
}

static void run(workload *work, int way, cl_kernel pocl_kernel) {
    if (way == PLAIN) {
        work->plain();
    } else if (way == OURS) {
        cuk_dim3 grid = CUK_DIM(work->threads[0] / work->block[0], work->threads[1] / work->block[1]);
        CUK_CHECK(invoke_kernel(work->kernel, grid, CUK_DIM(work->block[0], work->block[1]), 0, NULL, work->args));
    } else {
        cl_int error = clEnqueueNDRangeKernel(queue, pocl_kernel, 2, NULL, work->threads, work->block, 0, NULL, NULL);
        require(error == CL_SUCCESS && clFinish(queue) == CL_SUCCESS, "running PoCL");
    }
}

/* The inputs are small whole numbers, so every way gives the same bits. */
static void measure(workload *work, float *expected) {
    cl_kernel pocl_kernel = prepare_pocl(work);
    size_t bytes = work->results * sizeof *out;
    double times[WAYS][ROUNDS];
    for (int round = -1; round < ROUNDS; round++) {
        for (int way = 0; way < WAYS; way++) {
            memset(out, 0, bytes);
            double start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
            run(work, way, pocl_kernel);
            times[way][round < 0 ? 0 : round] = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start;
            if (round < 0 && way == PLAIN)
                memcpy(expected, out, bytes);
            require(memcmp(expected, out, bytes) == 0, work->name);
        }
    }
    double plain = median(times[PLAIN]), ours = median(times[OURS]), pocl = median(times[POCL]);
    printf("%-12s %8.1f %8.1f %8.1f %8.2f %8.2f", work->name, plain, ours, pocl, ours / plain, ours / pocl);
    printf("   %.1f of PoCL %s", work->most_of_pocl, ours <= work->most_of_pocl * pocl ? "met" : "MISSED");
    if (work->kernel == KERNEL_saxpy)
        printf(", 1.2 of plain %s", ours <= 1.2 * plain ? "met" : "MISSED");
    putchar('\n');
}

int main(void) {
    setenv("CUDAKERNELS_CPU_THREADS", "1", true);
    setenv("POCL_MAX_PTHREAD_COUNT", "1", true);
    CUK_CHECK(cuk_backend_select("cpu"));
    start_pocl();

    float *expected, **arrays[] = {&x, &y, &out, &expected};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        CUK_CHECK(cuk_malloc_managed((void **)arrays[i], LONG * sizeof(float)));
    for (int i = 0; i < LONG; i++) {
        x[i] = (float)(i % 7);
        y[i] = (float)(i % 5);
    }

    printf("%-12s %8s %8s %8s %8s %8s\n", "CPU ms", "plain", "ours", "PoCL", "/ plain", "/ PoCL");
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++)
        measure(&workloads[i], expected);
    return 0;
}
