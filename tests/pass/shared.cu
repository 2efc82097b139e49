// Each kernel with a row takes 64 threads, and reverses their values through one form of shared memory.
#include <stddef.h>
#include <stdint.h>

#define REVERSE(memory)                        \
    memory[threadIdx.x] = values[threadIdx.x]; \
    __syncthreads();                           \
    values[threadIdx.x] = memory[63 - threadIdx.x]

template <class A, class B> struct pair {
    A first;
    B second;
};

__global__ void declarators(int *values) {
    static volatile __shared__ int low[32], *halves[2], high[32], (*row)[32];
    __shared__ pair<int, pair<char, int>> ends[2], *last;
    if (threadIdx.x == 0)
        halves[0] = low, halves[1] = high, row = &high, last = ends + 1, last->second.second = 63;
    __syncthreads();
    halves[threadIdx.x / 32][threadIdx.x % 32] = values[threadIdx.x];
    __syncthreads();
    const int other = ends[1].second.second - threadIdx.x;
    static_assert(sizeof(decltype(low)) == sizeof low && sizeof low == 128 && sizeof ends == 24, "");
    values[threadIdx.x] = other < 32 ? low[other] : (*row)[other - 32];
}

__global__ void aligned(int *values) {
    __shared__ char(odd)[3];
    __shared__ const int *__restrict__ sources[2];
    sources[0] = values;
    __shared__ alignas(256) int first[64];
    __shared__ __align__(512) int second[64];
    odd[threadIdx.x % 3] = 0;
    REVERSE(first);
    if (reinterpret_cast<uintptr_t>(first) % 256 || reinterpret_cast<uintptr_t>(second) % 512 || odd[0] || !sources[0])
        values[threadIdx.x] = -1;
}

template <class T> __device__ T *scratch() {
    __shared__ T memory[64];
    return memory;
}

// Each instance has memory of its own, and keeps it from call to call.
__global__ void instances(int *values) {
    scratch<int>()[threadIdx.x] = values[threadIdx.x] - 1;
    scratch<double>()[threadIdx.x] = 1;
    __syncthreads();
    values[threadIdx.x] = scratch<int>()[63 - threadIdx.x] + static_cast<int>(scratch<double>()[0]);
}

namespace outer {
__shared__ int tile[64];
}
__shared__ int count;
extern __shared__ int words[];
extern __shared__ int words[];
template <class T> __shared__ T of_type[64];

static_assert(sizeof(outer::tile) / sizeof outer::tile[0] == 64 && sizeof count == sizeof(int), "");

// These have the names of shared variables, and are none.
struct namesakes {
    __device__ int sum(const pair<int, int> *words) const {
        int zero = 0, *tile = &zero;
        return count + words->first + *tile;
    }
    int count;
};

namespace other {
template <class T> __device__ T tile(T value) {
    return value;
}
} // namespace other

__device__ int zero_from_namesakes() {
    int rows[1][2] = {}, sum = offsetof(namesakes, count);
    int(*words)[2] = rows;
    const auto [first, tile] = pair<int, int>{1, 1};
    for (int i = 0, count = 1; i < count; i++)
        sum += words[0][1] + first - tile + other::tile(0) + other::tile<int>(0);
    return sum;
}

__global__ void outside_functions(int *values) {
    const pair<int, int> three = {3, 0};
    if (threadIdx.x == 0)
        count = namesakes{60}.sum(&three) + zero_from_namesakes();
    outer::tile[threadIdx.x] = values[threadIdx.x];
    words[threadIdx.x] = 1;
    of_type<short>[threadIdx.x] = 1;
    __syncthreads();
    values[threadIdx.x] = outer::tile[::count - threadIdx.x] * words[0] * of_type<short>[0];
}

template <class T> __device__ T *dynamic() {
    extern __shared__ __align__(sizeof(double)) unsigned char bytes[];
    return reinterpret_cast<T *>(&bytes);
}

__global__ void one_dynamic_memory(int *values) {
    extern __shared__ pair<int, int> pairs[];
    dynamic<int>()[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    const pair<int, int> other = pairs[(63 - threadIdx.x) / 2];
    values[threadIdx.x] = threadIdx.x % 2 ? other.first : other.second;
}

// A lambda does not capture a static variable, whatever it asks for.
__global__ void lambdas(int *values) {
    __shared__ int memory[64];
    const auto store = [=](unsigned at) { memory[at] = values[at]; };
    const auto load = [](unsigned at) { return memory[at]; };
    const auto first_of = [](const pair<int, int> *memory) { return memory->first; };
    store(threadIdx.x);
    __syncthreads();
    const pair<int, int> loaded = {load(63 - threadIdx.x), 0};
    values[threadIdx.x] = first_of(&loaded);
}

__global__ void jumps(int *values) {
    switch (blockDim.x) {
    case 1:
        __shared__ int memory[64];
        break;
    default:
        REVERSE(memory);
    }
}

__global__ void unions(int *values) {
    __shared__ union {
        int as_signed[64];
        unsigned as_unsigned[64];
    } both;
    __shared__ struct point { int x; } offset;
    offset = point{0};
    both.as_unsigned[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = both.as_signed[63 - threadIdx.x] + offset.x;
}

// clang expands a pragma's macros later than the others.
#define FACTOR (2 * TWO)
#define TWO 2
static __forceinline__ __device__ void turn(int *values, int *memory) {
#if defined(__clang__) && !defined(__CUDACC__)
#pragma unroll FACTOR
#endif
    for (unsigned i = 0; i < blockDim.x / 64; i++) {
        REVERSE(memory);
    }
}

__global__ void pragmas(int *values) {
    __device__ __shared__ int memory[64];
    turn(values, memory);
}

// Another source launches this one.
__global__ void __launch_bounds__(64) add_thread_indices(int *out, int offset) {
    __shared__ int indices[4];
    indices[threadIdx.x] = static_cast<int>(threadIdx.x) + offset;
    __syncthreads();
    atomicAdd(out, indices[3 - threadIdx.x]);
}
