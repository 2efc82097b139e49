// Arithmetic that C++ leaves undefined for some values of `a`, and that a GPU answers all the same.
#include "report.cuh"

__global__ void rotate(seen *out, int a, int b) {
    report(out, static_cast<unsigned>(b) << a | static_cast<unsigned>(b) >> (32 - a));
}

__global__ void rotate_wide(seen *out, int a, int b) {
    const uint64_t wide = b * 0x100000001ull;
    report(out, wide << a | wide >> (64 - a));
}

__global__ void low_bits(seen *out, int a, int b) {
    report(out, b & ((1u << a) - 1));
}

__global__ void chosen_count(seen *out, int a, int b) {
    report(out, b >> (b > 0 ? 8 * static_cast<unsigned char>(a) : 1));
}

__global__ void one_less(seen *out, int a, int b) {
    report(out, b % (a - 1));
}

__global__ void negated(seen *out, int a, int b) {
    report(out, (a | INT32_MIN) / (a - 1), b);
}

__global__ void product(seen *out, int a, int b) {
    report(out, 1000u / (static_cast<unsigned>(a) * (b - threadIdx.x)));
}

__global__ void a_third(seen *out, int a, int b) {
    report(out, out->values[7] + b / static_cast<int64_t>(max(a / 3, 0)));
}

__global__ void mixed_bits(seen *out, int a, int b) {
    report(out, b / ((a ^ 5) | (a & 8)));
}

__global__ void clamped(seen *out, int a, int b) {
    report(out, static_cast<unsigned>(b) << (40 - min(abs(a), 20)));
}

__global__ void signed_part(seen *out, int a, int b) {
    report(out, b / ((a >> 4) + 2));
}

__global__ void bit_field(seen *out, int a, int b) {
    report(out, static_cast<unsigned>(b) / (~static_cast<unsigned>(a) >> 3 & 7));
}

__global__ void doubled(seen *out, int a, int b) {
    report(out, b % ((3 << (a & 3)) - 12));
}

__global__ void remainder_of(seen *out, int a, int b) {
    report(out, b / (100 % (a | 2) + 100 / (a | 2) - 10));
}

__device__ __noinline__ int twice(int n) {
    return 2 * n;
}

__device__ __noinline__ int quotient(int dividend, int divisor) {
    return dividend / divisor;
}

__global__ void in_calls(seen *out, int a, int b) {
    report(out, quotient(b, twice(a) - 6));
}

// The rest are specialized for every value.
__global__ void bounded_by_hand(seen *out, int a, int b) {
    unsigned bits = 0;
    int count = 0;
    for (int i = 0; i < a; i++) {
        bits ^= static_cast<unsigned>(b) << (i * i & 31);
        count += i % 3 != 0;
    }
    report(out, bits, b / max(count, 1));
}

__global__ void casts(seen *out, int a, int b) {
    const float large = static_cast<float>(a) * 1e10f;
    report(out, static_cast<int>(large), static_cast<unsigned>(-large), static_cast<int>(static_cast<double>(large)),
           static_cast<int64_t>(large * large), static_cast<unsigned char>(large), b);
}

// The math library's shifts are no obstacle.
__global__ void waves(seen *out, int a, int b) {
    float sum = 0;
    for (int k = 0; k < a; k++)
        sum += cosf(static_cast<float>(k) / a) + sinf(b * a) + sin(1.0 * a) + powf(k, a) + exp(1.0 * k);
    report(out, sum > 0);
}
