#include "scenarios.h"

#include <cooperative_groups.h>
#include <type_traits>

__global__ void add(int n, int amount, int *values) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] += amount;
}

template <class T> __global__ void fill(T *to, T value, const int *instead = nullptr) {
    to[threadIdx.x] = instead ? T(*instead) : value;
}

template <int Count> __global__ void reverse(int *values) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = staged[Count - 1 - threadIdx.x];
}

__global__ void store(int *to, int2 pair) {
    *to = pair.x * pair.y;
}

__global__ void store(float *to, float value) {
    *to = value;
}

__global__ void count_blocks(int *count) {
    atomicAdd(count, 1);
    cooperative_groups::this_grid().sync();
    count[1] = count[0];
}

// In a template, a __shared__ object of its own class needs no `template` before a member template.
template <int Factor> struct scaler {
    template <int Offset> __device__ int apply(int value) const { return value * Factor + Offset; }
    __device__ static void run(int *value) {
        __shared__ scaler<Factor> self;
        *value = self.apply<2>(*value);
    }
};

__global__ void scale(int *value) {
    scaler<4>::run(value);
}

__global__ void trap() {
    __trap();
}

// A launch must convert it, and not copy it.
class buffer {
  public:
    buffer() { cudaMalloc(&values, 8 * sizeof(int)); }
    buffer(const buffer &) = delete;
    buffer &operator=(const buffer &) = delete;
    ~buffer() { cudaFree(values); }
    operator int *() const { return values; }

    int operator[](int index) const {
        int value = -1;
        cudaMemcpy(&value, values + index, sizeof value, cudaMemcpyDeviceToHost);
        return value;
    }

  private:
    int *values = nullptr;
};

struct settings {
    static const int count = 8; // with no definition
    int amount : 5;
};

#define ONE_BLOCK(kernel, threads, ...) kernel<<<1, threads>>>(__VA_ARGS__)

const char *launches_take_what_a_call_takes() {
    buffer values;
    int *const start = values;
    int evaluated = 0;
    fill<<<1, 8>>>(start, ++evaluated, NULL);
    EXPECT(evaluated == 1 && values[7] == 1);

    settings chosen = {3};
    add<<<dim3(2), dim3(2)>>>(settings::count, chosen.amount, start);
    EXPECT(values[3] == 4 && values[4] == 1);

    void (*const table[])(int, int, int *) = {nullptr, add};
    table[evaluated++]<<<1, 8>>>(1, 2.0, values);
    EXPECT(evaluated == 2 && values[0] == 6 && values[1] == 4);

    cudaStream_t stream;
    constexpr int count = 8;
    EXPECT_OK(cudaStreamCreate(&stream));
    reverse<count><<<1, count, count * sizeof(int), stream>>>(start);
    EXPECT_OK(cudaStreamSynchronize(stream));
    EXPECT_OK(cudaStreamDestroy(stream));
    EXPECT(values[0] == 1 && values[7] == 6);

    ONE_BLOCK(store, 1, start, make_int2(6, 7));
    EXPECT(values[0] == 42);
    store<<<1, 1>>>(start, {2, 5});
    scale<<<1, 1>>>(start);
    EXPECT(values[0] == 42);
    fill<float><<<1, 2>>>(reinterpret_cast<float *>(start), 1);
    EXPECT(values[1] == 0x3f800000);
    EXPECT_OK(cudaGetLastError());
    return nullptr;
}

// On the CPU each kernel names itself, which these make hard.
__global__ void total(int *total, int) {
    *total += 1;
}
namespace {
__global__ void getenv(int *to) {
    *to += 10;
}
} // namespace
template <int N, class, std::enable_if_t<N<4, int> = 0, class... Rest> __global__ void tagged(int *to, Rest... rest) {
    __shared__ int staged;
    staged = N * (rest + ...);
    *to += staged;
}
template <class T> __global__ void chosen(T *) {}
template <class T> __global__ void restricted(T *const __restrict__) {}
template <> __global__ void chosen(int *to) {
    *to += 10000;
}
__global__ void increase(int &value) {
    value += 100000;
}

template <class T, int Count> struct some { T values[Count]; };
// clang-format off
constexpr int most = 32;
template <class T, int N = std::is_same_v<T, int> ? 1 : 2, std::enable_if_t<most - 1 < most, bool> Fits = true,
          std::enable_if_t<most < 33, int> = 0>
__global__ void compared(T *to, some<int, N<2 ? 1 : 2> more, int last = std::is_same_v<T, float> ? 4 : 2) {
    // clang-format on
    *to += more.values[0] + last;
}
template <class... T> __global__ void gathered(int *to, const T *__restrict__... from) {
    *to += (*from + ...);
}
__global__ void(unexpanded)(int *to) {
#if defined(CUK_CPU) && defined(__clang__)
#pragma clang fp contract(off)
#endif
    to[threadIdx.x] += 1;
}

const char *any_kernel_can_be_launched() {
    buffer values;
    int *const start = values;
    EXPECT_OK(cudaMemset(start, 0, sizeof(int)));
    total<<<1, 1>>>(start, 0);
    getenv<<<1, 1>>>(start);
    tagged<2, void><<<1, 1>>>(start, 100, 50L);
    chosen<<<1, 1>>>(start);
    restricted<char><<<1, 1>>>(nullptr);
    increase<<<1, 1>>>(*start);
    EXPECT(values[0] == 110311);

    fill<<<1, 2>>>(start, 1);
    unexpanded<<<1, 2>>>(start);
    compared<<<1, 1>>>(start, {{10}});
    gathered<<<1, 1>>>(start, start + 1, start + 1);
    EXPECT(values[0] == 18 && values[1] == 2);
#if defined(__cpp_exceptions) && !defined(_MSC_VER)
    try {
        total<<<1, 1>>>(start, start ? throw 1 : 0);
    } catch (int) {
    }
#endif
    EXPECT_OK(cudaGetLastError());
    return nullptr;
}

const char *launches_by_address() {
    buffer values;
    int n = 8, amount = 5, *start = values;
    void *arguments[] = {&n, &amount, &start};
    EXPECT_OK(cudaMemset(start, 0, 8 * sizeof(int)));
    EXPECT_OK(cudaLaunchKernel((const void *)add, 1, 8, arguments));
    EXPECT_OK(cudaLaunchKernel((void *)add, dim3(1), dim3(4), arguments, 0, nullptr));
    EXPECT_OK(cudaLaunchKernel(reinterpret_cast<const void *>(&add), 1, 2, arguments, 0, nullptr));
    EXPECT(values[0] == 15 && values[2] == 10 && values[7] == 5);

    cudaLaunchConfig_t config = {};
    config.gridDim = 1, config.blockDim = 8;
    EXPECT_OK(cudaLaunchKernelEx(&config, add, 1, 'a', start));
    EXPECT_OK(cudaLaunchKernelExC(&config, (void *)add, arguments));
    EXPECT(values[0] == 20 + 'a' && values[1] == 20);

    void *count[] = {&start};
    EXPECT_OK(cudaMemset(start, 0, sizeof(int)));
    EXPECT_OK(cudaLaunchCooperativeKernel((void *)count_blocks, 1, 1, count, 0, nullptr));
    EXPECT(values[1] == 1);
    EXPECT_ERROR(cudaLaunchCooperativeKernel((void *)count_blocks, 1 << 20, 1, count),
                 cudaErrorCooperativeLaunchTooLarge);
    const void *untyped = (const void *)add;
    EXPECT_OK(cudaLaunchKernel(untyped, 1, 8, arguments));
    EXPECT(values[1] == 6);
#ifdef CPU_ALONE
    EXPECT_ERROR(cudaLaunchKernel((const void *)launches_by_address, 1, 1, nullptr), cudaErrorInvalidDeviceFunction);
#endif
    return nullptr;
}

// CUDA 13 gives the second code where CUDA 12 gives the first.
static bool is_bad_shape(cudaError_t error) {
    return error == cudaErrorInvalidConfiguration || (CUDART_VERSION >= 13000 && error == cudaErrorInvalidValue);
}

const char *a_bad_launch_sets_the_last_error() {
    buffer values;
    int *const start = values;
    fill<<<1, 1>>>(start, 1);
    add<<<1, 2048>>>(1, 10, start);
    add<<<1, 1>>>(1, 100, start);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(is_bad_shape(cudaPeekAtLastError()) && is_bad_shape(cudaGetLastError()));
    EXPECT_OK(cudaGetLastError());
    add<<<0, 1>>>(1, 10, start);
    EXPECT(is_bad_shape(cudaGetLastError()));
    add<<<1, 1, 1 << 20>>>(1, 10, start);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    EXPECT(values[0] == 101);
    return nullptr;
}

const char *a_fault_stays_until_a_reset() {
    void *memory = nullptr;
    trap<<<1, 1>>>();
    const cudaError_t fault = cudaDeviceSynchronize();
    EXPECT(fault == cudaErrorLaunchFailure || fault == cudaErrorIllegalInstruction);
    EXPECT(cudaGetLastError() == fault && cudaMalloc(&memory, 1) == fault && cudaDeviceSynchronize() == fault);
    return nullptr;
}

void start_empty_grid() {
    trap<<<0, 1>>>();
}

int add_to_all(int n, int amount, int *values) {
    add<<<(n + 63) / 64, 64>>>(n, amount, values);
    return cudaGetLastError();
}

#ifdef CPU_ALONE
__global__ void parent() {
    trap<<<1, 1>>>();
}

int launch_from_a_kernel() {
    parent<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
#endif
