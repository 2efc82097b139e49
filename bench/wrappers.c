/* The host time of each wrapper, beside the CUDA calls that it stands for. */
#include "harness.h"
#include "peers.h"

#include <bench_kernels.h>
#include <stdio.h>

enum { ROUNDS = 61, ALLOWANCE_NS = 50, WIDTH = 64, PITCH = 128, HEIGHT = 32, BYTES = PITCH * HEIGHT };

static cuk_stream stream, new_stream;
static cuk_event earlier, later, event, new_event;
static void *from, *to, *pinned, *pointer;
static cuk_region region;
static cuk_device_info device;
static cuk_resources resources;
static struct cudaDeviceProp properties;
static struct cudaFuncAttributes attributes;
static float values[16], elapsed;
static size_t size, total;
static unsigned blocks;
static int number;
static bool done;

static void nothing(void *user) {
    (void)user;
}

/* X(name, wrappers timed, calls a round, ours, CUDA's). `a || b` is true if either fails. */
/* clang-format off */
#define WRAPPERS(X) \
    X(device_count, 1, 1000, cuk_device_count(&number), cudaGetDeviceCount(&number)) \
    X(device_select, 1, 1000, cuk_device_select(0), cudaSetDevice(0)) \
    X(device_current, 1, 1000, cuk_device_current(&number), cudaGetDevice(&number)) \
    X(device_describe, 1, 1, cuk_device_describe(0, &device), cudaGetDeviceProperties(&properties, 0)) \
    X(device_memory, 1, 4, cuk_device_memory(&size, &total), cudaMemGetInfo(&size, &total)) \
    X(synchronize, 1, 200, cuk_synchronize(), cudaDeviceSynchronize()) \
    X(malloc_and_free, 2, 20, cuk_malloc(&pointer, BYTES) || cuk_free(pointer), \
      cudaMalloc(&pointer, BYTES) || cudaFree(pointer)) \
    X(malloc_pinned_and_free, 2, 20, cuk_malloc_pinned(&pointer, BYTES) || cuk_free(pointer), \
      cudaMallocHost(&pointer, BYTES) || cudaFreeHost(pointer)) \
    X(malloc_managed_and_free, 2, 2, cuk_malloc_managed(&pointer, BYTES) || cuk_free(pointer), \
      cudaMallocManaged(&pointer, BYTES, cudaMemAttachGlobal) || cudaFree(pointer)) \
    X(malloc_pitched_and_free, 2, 20, cuk_malloc_pitched(&pointer, &size, WIDTH, HEIGHT, 1) || cuk_free(pointer), \
      cudaMallocPitch(&pointer, &size, WIDTH, HEIGHT) || cudaFree(pointer)) \
    X(malloc_async_and_free, 2, 200, cuk_malloc_async(&pointer, BYTES, stream) || cuk_free_async(pointer, stream), \
      cudaMallocAsync(&pointer, BYTES, stream) || cudaFreeAsync(pointer, stream)) \
    X(memcpy, 1, 50, cuk_memcpy(pinned, from, BYTES), cudaMemcpy(pinned, from, BYTES, cudaMemcpyDefault)) \
    X(memset, 1, 50, cuk_memset(to, 1, BYTES), cudaMemset(to, 1, BYTES) || cudaStreamSynchronize(NULL)) \
    X(memcpy_async, 1, 100, cuk_memcpy_async(to, from, BYTES, stream), \
      cudaMemcpyAsync(to, from, BYTES, cudaMemcpyDefault, stream)) \
    X(memset_async, 1, 100, cuk_memset_async(to, 1, BYTES, stream), cudaMemsetAsync(to, 1, BYTES, stream)) \
    X(memcpy_region, 1, 100, cuk_memcpy_region(&region), \
      cudaMemcpy2DAsync(to, PITCH, from, PITCH, WIDTH, HEIGHT, cudaMemcpyDefault, stream)) \
    X(memset_region, 1, 100, cuk_memset_region(&region, 1), cudaMemset2DAsync(to, PITCH, 1, WIDTH, HEIGHT, stream)) \
    X(stream_create_and_destroy, 2, 50, cuk_stream_create(&new_stream) || cuk_stream_destroy(new_stream), \
      cudaStreamCreate(&new_stream) || cudaStreamDestroy(new_stream)) \
    X(stream_synchronize, 1, 200, cuk_stream_synchronize(stream), cudaStreamSynchronize(stream)) \
    X(stream_query, 1, 200, cuk_stream_query(stream, &done), cudaStreamQuery(stream)) \
    X(stream_wait, 1, 200, cuk_stream_wait(stream, earlier), cudaStreamWaitEvent(stream, earlier, 0)) \
    X(stream_callback, 1, 20, cuk_stream_callback(stream, nothing, NULL), cudaLaunchHostFunc(stream, nothing, NULL)) \
    X(event_create_and_destroy, 2, 200, cuk_event_create(&new_event) || cuk_event_destroy(new_event), \
      cudaEventCreate(&new_event) || cudaEventDestroy(new_event)) \
    X(event_record, 1, 100, cuk_event_record(event, stream), cudaEventRecord(event, stream)) \
    X(event_synchronize, 1, 200, cuk_event_synchronize(later), cudaEventSynchronize(later)) \
    X(event_query, 1, 200, cuk_event_query(later, &done), cudaEventQuery(later)) \
    X(event_elapsed, 1, 200, cuk_event_elapsed(earlier, later, &elapsed), \
      cudaEventSynchronize(earlier) || cudaEventSynchronize(later) || cudaEventElapsedTime(&elapsed, earlier, later)) \
    X(variable_write, 1, 50, cuk_variable_write(VARIABLE_coefficients, 0, values, sizeof values), \
      cudaMemcpyToSymbol(coefficients_symbol(), values, sizeof values, 0, cudaMemcpyDefault) || \
          cudaStreamSynchronize(NULL)) \
    X(variable_read, 1, 50, cuk_variable_read(VARIABLE_coefficients, 0, values, sizeof values), \
      cudaMemcpyFromSymbol(values, coefficients_symbol(), sizeof values, 0, cudaMemcpyDefault) || \
          cudaStreamSynchronize(NULL)) \
    X(variable_read_beside_no_wait, 1, 50, cuk_variable_read(VARIABLE_coefficients, 0, values, sizeof values), \
      cudaMemcpyFromSymbol(values, coefficients_symbol(), sizeof values, 0, cudaMemcpyDefault)) \
    X(variable_address, 1, 200, cuk_variable_address(VARIABLE_coefficients, &pointer, NULL), \
      cudaGetSymbolAddress(&pointer, coefficients_symbol())) \
    X(kernel_resources, 1, 200, cuk_kernel_resources(KERNEL_saxpy, &resources), \
      cudaFuncGetAttributes(&attributes, saxpy_symbol())) \
    X(kernel_occupancy, 1, 200, cuk_kernel_occupancy(KERNEL_saxpy, BLOCK, 0, &blocks), \
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, saxpy_symbol(), BLOCK, 0))
/* clang-format on */

#define DEFINE_WAYS(name, wrappers, calls, ours, cudas) \
    static void ours_##name(void *context) {            \
        (void)context;                                  \
        for (int i = 0; i < (calls); i++)               \
            require(!(ours), "cuk_" #name);             \
    }                                                   \
    static void cudas_##name(void *context) {           \
        (void)context;                                  \
        for (int i = 0; i < (calls); i++)               \
            require(!(cudas), #cudas);                  \
    }
WRAPPERS(DEFINE_WAYS)

#define LIST_ROW(name, wrappers, calls, ours, cudas) {#name, wrappers, calls, ours_##name, cudas_##name},
static const struct row {
    const char *name;
    int wrappers, calls;
    void (*ours)(void *context), (*cudas)(void *context);
} rows[] = {WRAPPERS(LIST_ROW)};

static void prepare(void) {
    CUK_CHECK(cuk_stream_create(&stream));
    CUK_CHECK(cuk_event_create(&earlier));
    CUK_CHECK(cuk_event_create(&later));
    CUK_CHECK(cuk_event_create(&event));
    CUK_CHECK(cuk_event_record(earlier, stream));
    CUK_CHECK(cuk_event_record(later, stream));
    CUK_CHECK(cuk_malloc(&from, BYTES));
    CUK_CHECK(cuk_malloc(&to, BYTES));
    CUK_CHECK(cuk_malloc_pinned(&pinned, BYTES));
    CUK_CHECK(cuk_memset(from, 7, BYTES));
    /* Never freed: without a live neighbour, each allocation would time the driver mapping a new block. */
    CUK_CHECK(cuk_malloc_managed(&pointer, BYTES));
    CUK_CHECK(cuk_malloc_async(&pointer, BYTES, stream));
    region = (cuk_region){.to = to,
                          .from = from,
                          .width = WIDTH,
                          .height = HEIGHT,
                          .depth = 1,
                          .to_pitch = PITCH,
                          .from_pitch = PITCH,
                          .stream = stream,
                          .async = true};
}

int main(void) {
    start_benchmark("Each wrapper beside CUDA's calls");
    prepare();
    printf("%-29s %9s %9s %7s %7s  %s\n", "cuk_", "ours ns", "CUDA ns", "extra", "noise", "50 ns a wrapper, or noise");
    for (const struct row *row = rows; row < rows + COUNT(rows); row++) {
        way ways[] = {{.run = row->ours}, {.run = row->cudas}};
        measure(ways, COUNT(ways), ROUNDS, row->calls);
        double extra = ways[0].host - ways[1].host;
        printf("%-29s %9.0f %9.0f %+7.0f %7.0f  %s\n", row->name, ways[0].host, ways[1].host, extra, ways[1].noise,
               verdict(extra <= ALLOWANCE_NS * row->wrappers || extra <= ways[1].noise));
    }
    require(resources.registers == (unsigned)attributes.numRegs && blocks == (unsigned)number &&
                device.memory_bytes == properties.totalGlobalMem,
            "both sides give the same answers");
    return 0;
}
