// Every form of kernel and of parameter. conv-2d.cu has helpers, kernels and variables with some of the same names.
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

enum colour { RED, GREEN = 70000 };
struct box {
    char tag;
    double low, high;
    float *corner;
};
struct tile {
    int cells[64];
};

static __device__ int static_helper() {
    return 1;
}
inline __device__ __noinline__ int inline_helper() {
    return 10;
}
__constant__ int hundreds = 100;

extern "C" __global__ void recurring(int *out, const void *) {
    *out = 6;
}

__global__ void plain(int *out) {
    *out = 1;
}
static __global__ void file_static(int *out) {
    *out = static_helper() + inline_helper() + hundreds;
}
extern "C" __global__ void c_linkage(int *out) {
    *out = 3;
}
__global__ void overload(int *out, int value) {
    *out = value;
}
__global__ void overload(int *out, double value) {
    *out = static_cast<int>(-value);
}
template <class T> __global__ void size_of(int *out, T value) {
    *out = sizeof value;
}

namespace outer {
__device__ short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
namespace inner {
template <class T, int Factor> __global__ void scaled(int *out, T value) {
    *out = Factor * value;
}
} // namespace inner
} // namespace outer

namespace {
__global__ void unnamed_namespace(int *out) {
    *out = 5;
}
} // namespace

static __device__ int ticks;
__global__ void tick() {
    ticks++;
}

__global__ void sixty_four(int *out, int p1, int p2, int p3, int p4, int p5, int p6, int p7, int p8, int p9, int p10,
                           int p11, int p12, int p13, int p14, int p15, int p16, int p17, int p18, int p19, int p20,
                           int p21, int p22, int p23, int p24, int p25, int p26, int p27, int p28, int p29, int p30,
                           int p31, int p32, int p33, int p34, int p35, int p36, int p37, int p38, int p39, int p40,
                           int p41, int p42, int p43, int p44, int p45, int p46, int p47, int p48, int p49, int p50,
                           int p51, int p52, int p53, int p54, int p55, int p56, int p57, int p58, int p59, int p60,
                           int p61, int p62, int p63) {
    const int all[] = {p1,  p2,  p3,  p4,  p5,  p6,  p7,  p8,  p9,  p10, p11, p12, p13, p14, p15, p16,
                       p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32,
                       p33, p34, p35, p36, p37, p38, p39, p40, p41, p42, p43, p44, p45, p46, p47, p48,
                       p49, p50, p51, p52, p53, p54, p55, p56, p57, p58, p59, p60, p61, p62, p63};
    for (int i = 0; i < 63; i++)
        out[i] = all[i];
}

template <class T, class... Values> static __device__ void store(T *out, Values... values) {
    ((*out++ = static_cast<T>(values)), ...);
}

__global__ void scalars(double *out, char c, bool flag, bool old_flag, colour shade, unsigned long long wide,
                        size_t size, float f, int dim3) {
    store(out, c, flag, old_flag, shade, wide, size, f, dim3);
}

__global__ void structs(double *out, box box, const __grid_constant__ tile cells) {
    store(out, box.tag, box.low, box.high, box.corner == nullptr, cells.cells[0], cells.cells[63]);
}

__global__ void qualified(int *__restrict__ out, const int *__restrict__ in, const int rows[][2], const int n) {
    *out = in[n] + rows[n][1];
}

__global__ void vectors(double *out, char3 c, float2 f2, int4 i, float4 f4, double2 d, dim3 extent, cuFloatComplex z,
                        cuDoubleComplex zz) {
    store(out, c.z, f2.y, i.x, i.w, f4.x, f4.w, d.y, extent.z, cuCimagf(z), cuCreal(zz));
}

__global__ void halves(float *out, __half h, half2 pair, __nv_bfloat16 b, __nv_bfloat162 bb) {
    store(out, __half2float(h), __low2float(pair), __high2float(pair), __bfloat162float(b), __bfloat162float(bb.y));
}

__global__ void nameless(int *out, const float *, int value, box) {
    *out = value;
}
__global__ void takes_function(void (*callback)(int, int), int *out) {
    *out = callback == nullptr;
}

__global__ void by_reference(int &out, const box &box, const int *in) {
    out = box.tag + *in;
}

__global__ void by_handle(int *out, void *&handle) {
    *out = *static_cast<int *>(handle) + 1;
}

// Each of these differs from parameter_types.h's.
#define REAL double
using offset = long long;
struct record {
    int id, extra;
};

__global__ void wrong_size(int *out, record) {
    *out = 1;
}
__global__ void wrong_typedef(int *out, offset) {
    *out = 1;
}
__global__ void wrong_macro(int *out, REAL) {
    *out = 1;
}
