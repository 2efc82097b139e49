#include <stddef.h>

struct span {
    int first, count;
};

__global__ void add(int *out, int amount = 1) {
    *out += amount;
}
__global__ void add(int *out, const int *amount, span range) {
    atomicAdd(out, (amount ? *amount : 0) + range.first * range.count);
}
__global__ void add_ten(int *out) {
    *out += 10;
}

namespace deep {
template <int Times, class T> __global__ void add_times(int *out, T amount) {
    *out += Times * static_cast<int>(amount);
}
} // namespace deep

template <int A, int B> struct sum { static constexpr int value = A + B; };
template <class T> struct same { static constexpr int one = 1; };

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

template <class... Amounts> static void add_all(int *out, Amounts... amounts) {
    add<<<1, 1>>>(out, amounts...);
}

// It is in shared.cu.
__global__ void __launch_bounds__(64) add_thread_indices(int *out, int offset);

// Each adds 10, and returns how many times it has evaluated what should be evaluated once.
extern "C" int add_ten_by_form(int form, int *out) {
    void (*const table[])(int *) = {add_ten, nullptr};
    void (*volatile elsewhere)(int *, int) = add_thread_indices;
    int once = 1;
    // clang-format off
    switch (form) {
    case 0: add<<<1, 1>>>(out, 9), add<<<1, 1, 0, 0>>>(out); break;
    case 1: ::deep::add_times<sum<2, 3>::value><<<dim3(1), same<same<int>>::one>>>(out, 2.5f); break;
    case 2: LAUNCH((deep::add_times<5, char>), out, 2); break;
    case 3: add<<<1, 1>>>(out, NULL, {2, 5}); break;
    case 4: add<<<1, 1>>>(out, 0, span{sum<1, 1>::value, 5}); break;
    case 5: add_all(out, 10); break;
    case 6: if (out) add_ten << <1, 1 >> > (out); else add_ten << < 1, 1 >> > (nullptr); break;
    case 7: once = 0, table[once++]<<<1, 1>>>(out); break;
    case 8: once = 0, add<<<1, 1>>>(out, 10 + once++); break;
    case 9: if (out) (*table[0])<<<8 >> 3,
                                   1>>>
                (out); break;
    case 10: add_thread_indices<<<1, 4>>>(out, 1); break;
    case 11: once = 0, add<<<1, 2>>>(out, 0, {++once, sum<2, 3>::value}); break;
    case 12: elsewhere<<<1, 4>>>(out, 1); break;
    default: return -1;
    }
    // clang-format on
    return cudaDeviceSynchronize() == cudaSuccess ? once : 0;
}

__global__ void __launch_bounds__(96) bounded(unsigned *size) {
    *size = blockDim.x;
}
__global__ void bounded(unsigned *size, int) {
    *size = blockDim.x;
}

namespace deep {
template <int Warps, class T> __launch_bounds__(Warps > 1 ? 32 * Warps : 48, 2) __global__ void bounded_by(T *size) {
    *size = blockDim.x;
}
} // namespace deep
using deep::bounded_by;

extern "C" __global__ void bounded_later(unsigned *size);
extern "C" __global__ void __launch_bounds__(64) bounded_later(unsigned *size) {
    *size = blockDim.x;
}

extern "C" int chevrons_take(unsigned threads, unsigned *size) {
    bounded_by<2><<<1, threads>>>(size);
    return cudaGetLastError() == cudaSuccess;
}
