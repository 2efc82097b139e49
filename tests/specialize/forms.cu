// Every type that can be fixed, and every way to define a kernel, among standard headers and host code.
#include "report.cuh"

#include <cuda_fp16.h>

#include <vector>

size_t host_code(size_t count) {
    return std::vector<int>(count).size();
}

__global__ void every_type(seen *out, int8_t tiny, unsigned short small, shade tone, bool flag, float single,
                           double wide, long long large, __half narrow) {
    report(out, tiny, small, tone, flag, bits_of(single), bits_of(wide), large, __half_as_ushort(narrow));
}

static __global__ void declared_first(seen *, int, int = 3 < 4);
static __global__ void declared_first(seen *out, const int a, int b) {
    report(out, a, b);
}

namespace outer {
namespace {
template <class T, int Offset> __global__ void instance(seen *out, std::conditional_t<(Offset > 0), T, long> a, T b) {
    report(out, a + Offset, b);
}
template <> __global__ void instance<int, 0 + 9>(seen *out, int a, int b) {
    report(out, a, b);
}
} // namespace
} // namespace outer

__global__ void overloaded(seen *out, float2 pair, int b) {
    report(out, pair.x, b);
}

// Its parameters have other names than in its row, and it changes one.
__global__ void overloaded(seen *out, int left, int step) {
    int sum = 0;
    for (; left > 0; left--)
        sum += 1;
    report(out, sum + left, step);
}

extern "C" __global__ void in_c(seen *out, int a, int b) {
    report(out, a, b);
}

template <class... Rest> __global__ void with_pack(seen *out, int a, Rest... rest) {
    report(out, a, rest...);
}
