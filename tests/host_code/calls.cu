#include "scenarios.h"

#include <string.h>

__constant__ float weights[4];
__device__ int visits;

__global__ void weigh(float *out) {
    *out = weights[0] + 10 * weights[3];
    visits++;
}

__global__ void copy_word(const int *from, int *to) {
    *to = *from;
}

template <int Most> __global__ void __launch_bounds__(Most) find_shared(int *out) {
    __shared__ int tile[2];
    extern __shared__ int rest[];
    *out = 100 * __isShared(tile + 1) + 10 * __isShared(rest) + __isShared(out);
}

const char *copies_and_memsets() {
    const unsigned char given[] = {1, 2, 3, 4};
    unsigned char *device, *pinned, *managed, *pooled, *mapped, back[4];
    EXPECT_OK(cudaMalloc(&device, 4));
    EXPECT_OK(cudaHostAlloc(&pinned, 4, cudaHostAllocMapped));
    EXPECT_OK(cudaMallocManaged(&managed, 4));
    EXPECT_OK(cudaMallocAsync((void **)&pooled, 4, nullptr));
    EXPECT_OK(cudaHostGetDevicePointer(&mapped, pinned, 0));

    EXPECT_OK(cudaMemcpy(device, given, 4, cudaMemcpyHostToDevice));
    EXPECT_OK(cudaMemset(device + 1, 9, 1));
    EXPECT_OK(cudaMemcpyAsync(pooled, device, 4, cudaMemcpyDeviceToDevice));
    EXPECT_OK(cudaMemsetAsync(pooled + 3, 7, 1));
    EXPECT_OK(cudaMemcpy(managed, pooled, 4, cudaMemcpyDefault));
    EXPECT_OK(cudaMemcpy(mapped, managed, 4, cudaMemcpyDefault));
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(memcmp(pinned, "\1\11\3\7", 4) == 0);

    EXPECT_OK(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyDefault));
    EXPECT_ERROR(cudaMemcpy(back, device, 4, static_cast<cudaMemcpyKind>(7)), cudaErrorInvalidMemcpyDirection);
    EXPECT_ERROR(cudaMemcpy(back, nullptr, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
    EXPECT_ERROR(cudaFree(back), cudaErrorInvalidValue);
    EXPECT_OK(cudaFreeAsync(pooled, nullptr));
    EXPECT_OK(cudaFree(managed));
    EXPECT_OK(cudaFreeHost(pinned));
    EXPECT_OK(cudaFree(device));
    EXPECT_ERROR(cudaMalloc(&device, size_t{1} << 50), cudaErrorMemoryAllocation);
    return nullptr;
}

const char *kinds_of_memory() {
    static char own[8192];
    char *device;
    cudaPointerAttributes about;
    EXPECT_OK(cudaMalloc<char>(&device, 2));
    EXPECT_OK(cudaPointerGetAttributes(&about, device + 1));
    EXPECT(about.type == cudaMemoryTypeDevice && about.devicePointer == device + 1 && !about.hostPointer);
    EXPECT_OK(cudaFree(device));

    EXPECT_OK(cudaHostRegister(own, sizeof own, cudaHostRegisterDefault));
    EXPECT_ERROR(cudaHostRegister(own, sizeof own, cudaHostRegisterDefault), cudaErrorHostMemoryAlreadyRegistered);
    EXPECT_OK(cudaPointerGetAttributes(&about, own));
    EXPECT(about.type == cudaMemoryTypeHost && about.hostPointer == own);
    EXPECT_OK(cudaHostUnregister(own));
    EXPECT_ERROR(cudaHostUnregister(own), cudaErrorHostMemoryNotRegistered);
    EXPECT_OK(cudaPointerGetAttributes(&about, own));
    EXPECT(about.type == cudaMemoryTypeUnregistered);
    return nullptr;
}

const char *pitched_copies() {
    char *rows, flat[2][3] = {};
    size_t pitch;
    EXPECT_OK(cudaMallocPitch(&rows, &pitch, 3, 2));
    EXPECT_OK(cudaMemcpy2D(rows, pitch, "abc.def.", 4, 3, 2, cudaMemcpyHostToDevice));
    EXPECT_OK(cudaMemset2D(rows + 1, pitch, '-', 1, 2));
    EXPECT_OK(cudaMemcpy2D(flat, 3, rows, pitch, 3, 2, cudaMemcpyDeviceToHost));
    EXPECT(memcmp(flat, "a-cd-f", 6) == 0);
    EXPECT_ERROR(cudaMemcpy2D(flat, 2, rows, pitch, 3, 2, cudaMemcpyDeviceToHost), cudaErrorInvalidPitchValue);
    EXPECT_OK(cudaFree(rows));

    // Two slices of one row of two bytes go into the far corner of a cube.
    char part[] = "abcd", whole[27];
    cudaPitchedPtr cube;
    EXPECT_OK(cudaMalloc3D(&cube, make_cudaExtent(3, 3, 3)));
    EXPECT_OK(cudaMemset3D(cube, '.', make_cudaExtent(3, 3, 3)));
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = make_cudaPitchedPtr(part, 2, 2, 1);
    in.dstPtr = out.srcPtr = cube;
    in.dstPos = make_cudaPos(1, 2, 1);
    in.extent = make_cudaExtent(2, 1, 2);
    in.kind = cudaMemcpyHostToDevice;
    out.dstPtr = make_cudaPitchedPtr(whole, 3, 3, 3);
    out.extent = make_cudaExtent(3, 3, 3);
    out.kind = cudaMemcpyDeviceToHost;
    EXPECT_OK(cudaMemcpy3D(&in));
    EXPECT_OK(cudaMemcpy3D(&out));
    EXPECT(memcmp(whole, "................ab.......cd", 27) == 0);
    EXPECT_OK(cudaFree(cube.ptr));
    return nullptr;
}

const char *symbols() {
    const float first = 2, last = 4;
    float *out, result = 0;
    int count = 0, *address, *copy;
    size_t bytes = 0;
    EXPECT_OK(cudaMalloc(&out, sizeof *out));
    EXPECT_OK(cudaMemcpyToSymbol(weights, &first, sizeof first));
    EXPECT_OK(cudaMemcpyToSymbolAsync(weights, &last, sizeof last, 3 * sizeof last));
    EXPECT_OK(cudaMemcpyToSymbol((const void *)&visits, &count, sizeof count));
    weigh<<<1, 1>>>(out);
    EXPECT_OK(cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost));
    EXPECT_OK(cudaMemcpyFromSymbol(&count, visits, sizeof count));
    EXPECT(result == 42 && count == 1);

    EXPECT_OK(cudaGetSymbolAddress((void **)&address, visits));
    EXPECT_OK(cudaMallocManaged(&copy, sizeof *copy));
    copy_word<<<1, 1>>>(address, copy);
    EXPECT_OK(cudaGetLastError());
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT_OK(cudaGetSymbolSize(&bytes, weights));
    EXPECT(*copy == 1 && bytes == sizeof weights);

    EXPECT_ERROR(cudaMemcpyToSymbol(weights, &last, sizeof last, sizeof weights), cudaErrorInvalidValue);
    EXPECT_ERROR(cudaMemcpyToSymbol("visits", &count, sizeof count), cudaErrorInvalidSymbol);
    EXPECT_ERROR(cudaMemcpyToSymbol(&visits, &count, sizeof count), cudaErrorInvalidSymbol);
    EXPECT_OK(cudaFree(copy));
    EXPECT_OK(cudaFree(out));
    return nullptr;
}

static void CUDART_CB double_it(void *value) {
    *static_cast<int *>(value) *= 2;
}

static void CUDART_CB add_one(cudaStream_t, cudaError_t status, void *value) {
    *static_cast<int *>(value) += status == cudaSuccess;
}

const char *streams_and_events() {
    cudaStream_t first, second;
    cudaEvent_t start, end;
    int least, greatest, value = 3;
    float milliseconds = -1;
    EXPECT_OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    EXPECT_OK(cudaStreamCreateWithPriority(&first, cudaStreamNonBlocking, greatest));
    EXPECT_OK(cudaStreamCreateWithFlags(&second, cudaStreamDefault));
    EXPECT_OK(cudaEventCreate(&start));
    EXPECT_OK(cudaEventCreateWithFlags(&end, cudaEventBlockingSync));
    EXPECT_ERROR(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorInvalidResourceHandle);

    EXPECT_OK(cudaLaunchHostFunc(first, double_it, &value));
    EXPECT_OK(cudaEventRecord(start, first));
    EXPECT_OK(cudaStreamWaitEvent(second, start));
    EXPECT_OK(cudaStreamAddCallback(second, add_one, &value, 0));
    EXPECT_OK(cudaEventRecord(end, second));
    EXPECT_OK(cudaEventSynchronize(end));
    EXPECT_OK(cudaEventQuery(start));
    EXPECT_OK(cudaStreamQuery(second));
    EXPECT_OK(cudaEventElapsedTime(&milliseconds, start, end));
    EXPECT(value == 7 && milliseconds >= 0);

    EXPECT_OK(cudaStreamSynchronize(cudaStreamPerThread));
    EXPECT_OK(cudaEventDestroy(start));
    EXPECT_OK(cudaEventDestroy(end));
    EXPECT_OK(cudaStreamDestroy(first));
    EXPECT_OK(cudaStreamDestroy(second));
    return nullptr;
}

const char *device_and_kernel_queries() {
    int count = 0, processors = 0, depth = 0, resident = 0, grid = 0, block = 0;
    size_t free_bytes = 0, total_bytes = 0;
    cudaDeviceProp device;
    EXPECT_OK(cudaGetDeviceCount(&count));
    EXPECT_ERROR(cudaSetDevice(count), cudaErrorInvalidDevice);
    EXPECT_ERROR(cudaGetDeviceProperties(&device, count), cudaErrorInvalidDevice);
    EXPECT_OK(cudaGetDeviceProperties(&device, 0));
    EXPECT_OK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    EXPECT_OK(cudaDeviceGetAttribute(&depth, cudaDevAttrMaxBlockDimZ, 0));
    EXPECT_OK(cudaMemGetInfo(&free_bytes, &total_bytes));
    EXPECT(processors == device.multiProcessorCount && processors > 0 && depth == 64);
    EXPECT(device.warpSize == 32 && device.sharedMemPerBlock == 49152 && free_bytes <= total_bytes);

    cudaFuncAttributes kernel;
    EXPECT_OK(cudaFuncGetAttributes(&kernel, weigh));
    EXPECT_OK(cudaFuncSetCacheConfig(weigh, cudaFuncCachePreferL1));
    EXPECT_OK(cudaFuncSetAttribute(weigh, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 16));
    EXPECT_ERROR(cudaFuncSetAttribute(weigh, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20),
                 cudaErrorInvalidValue);
    EXPECT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, weigh, 0, 64));
    EXPECT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, weigh, block, 0));
    EXPECT(kernel.maxThreadsPerBlock == 1024 && block > 0 && block <= 64 && grid == resident * processors);

    int *found;
    void *arguments[] = {&found};
    EXPECT_OK(cudaMallocManaged(&found, sizeof *found));
    EXPECT_OK(cudaFuncGetAttributes(&kernel, (const void *)find_shared<64>));
    EXPECT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, find_shared<64>));
    EXPECT_OK(cudaLaunchKernel((void *)&find_shared<64>, 1, 1, arguments, sizeof(int), nullptr));
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(kernel.maxThreadsPerBlock == 64 && block <= 64 && *found == 110);
    EXPECT_OK(cudaFree(found));

    EXPECT(strcmp(cudaGetErrorName(cudaErrorNotReady), "cudaErrorNotReady") == 0);
    EXPECT(strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory") == 0);
    return nullptr;
}

int peek_at_last_error() {
    return cudaPeekAtLastError();
}

int reset_device() {
    return cudaDeviceReset();
}
