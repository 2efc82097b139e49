// CUDA's functions beside the standard library's and a program's own: every call must pick what nvcc picks.
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <limits>
#include <math.h>

#include <cuComplex.h>
#include <cuda_fp16.h>

#include "sheet.cuh"

// What programs define for GPUs or compilers that lack it.
#if !defined(__CUDACC__) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600)
__device__ inline double atomicAdd(double *at, double value) {
    return __longlong_as_double(
        atomicExch(reinterpret_cast<unsigned long long *>(at), __double_as_longlong(*at + value)));
}
inline float rsqrtf(float x) {
    return 1 / sqrtf(x);
}
inline int umin(int a, int b) {
    return a < b ? a : b;
}
#endif

// A program's own overloads and templates of CUDA's names. These give -1 to show when they are picked.
__device__ inline float2 fmaxf(float2 a, float2 b) {
    return {fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
}
__device__ inline float atomicMax(float *, float) {
    return -1;
}
template <class T> __device__ T atomicMin(T *, T) {
    return T(-1);
}
template <class T> __device__ T rsqrt(T) {
    return T(-1);
}

// Host code keeps the standard library's forms of a function that the CPU back end replaces.
static_assert(sizeof(std::tanh(std::complex<double>())) == 16 && sizeof(std::tanh(1.0L)) == sizeof(long double));
static_assert(sizeof(std::cbrt(8)) == sizeof(double) && sizeof(std::cbrt(8.0F)) == sizeof(float));

struct band {
    float fmin, fmax;
};

namespace with_std {
using namespace std;

__device__ void rows(writer &out, int i, float x) {
    EXACT(min(i, 3));
    EXACT(max(x, 0.5F));
    EXACT(max(x, 0.5));
    EXACT(min(size_t(i), size_t(3)));
    EXACT(abs(x));
    EXACT(fmax(x, 1.0F));
    EXACT(bool(isnan(x)));
}
} // namespace with_std

__global__ OUT_OF_LINE void overloads(sheet to) {
    writer out(to);
    INPUT(i, integer<int>(0));
    INPUT(x, real<float>(0));
    with_std::rows(out, i, x);

    EXACT(std::fmax(x, 1.0F));
    EXACT(std::fmin(double(x), 1.0));
    EXACT(fmaxf(x, 0));
    EXACT(fmaxf(make_float2(1, x), make_float2(x, 2)).y);
    EXACT(band{1, x}.fmax);
    EXACT(atomicMax(&scratch<float>(), x));
    EXACT(atomicMin(&(scratch<int>() = 5), i));
    EXACT(atomicMin(&scratch<float>(), x));
    EXACT(atomicAdd(&(scratch<double>() = 2), 1));
    EXACT(atomicAdd(&(scratch<unsigned>() = 2), 1));
    EXACT(rsqrt(4.0) > 0);
    EXACT(rsqrt(i));
    EXACT(rsqrtf(4) > 0);

    half h = 1.5F;
    h += 2;
    EXACT(float(h * half(2)));
    EXACT(fabsf(h));
    EXACT(__half2float(x));

    EXACT(uint8_t(sizeof(sqrt(i))));
    EXACT(uint8_t(sizeof(pow(x, 2))));
    EXACT(uint8_t(sizeof(pow(x, 2.0))));
    EXACT(uint8_t(sizeof(fmax(x, 1))));
    EXACT(uint8_t(sizeof(copysign(x, 1.0))));
    EXACT(uint8_t(sizeof(ldexp(x, i))));
    EXACT(uint8_t(sizeof(rhypot(x, x))));
    EXACT(uint8_t(sizeof(norm3d(x, x, x))));
    EXACT(uint8_t(sizeof(min(char(i), char(i)))));
}
