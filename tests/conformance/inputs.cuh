// Each column's inputs, made with integer arithmetic alone so that every back end starts from the same bits.
// Runs of 32 columns alternate between edge cases and random values, until arguments 0 and 1 have met in every pair of
// edge cases. The rest are random. An answers file shows the first columns, so the most telling edges come first.
#pragma once

#include <stdint.h>
#include <string.h>

// The CPU back end ignores __noinline__, and inlining all of this would take minutes.
#ifdef _MSC_VER
#define OUT_OF_LINE __declspec(noinline)
#else
#define OUT_OF_LINE __attribute__((noinline))
#endif

constexpr unsigned edge_count = 32;

__device__ OUT_OF_LINE inline unsigned column() {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

template <class To, class From> __device__ To from_bits(From bits) {
    static_assert(sizeof(To) <= sizeof bits);
    To value;
    memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

class dice {
  public:
    __device__ explicit dice(unsigned argument) : argument_(argument), state_(column() * 64ULL + argument) {}

    __device__ static bool wants_edge() { return column() / edge_count % 2 == 0 && round() < edge_count; }
    __device__ unsigned edge() const { return (column() + argument_ * 3 + argument_ * round()) % edge_count; }

    __device__ uint64_t bits() { // SplitMix64
        uint64_t x = state_ += 0x9e3779b97f4a7c15;
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
        x = (x ^ x >> 27) * 0x94d049bb133111eb;
        return x ^ x >> 31;
    }

    __device__ int between(int low, int high) { return low + int(unsigned(bits()) % unsigned(high - low + 1)); }

    // Random bits that end in a run of zeros or of ones, which makes exact results, ties and near ties.
    __device__ uint64_t with_run(int width) {
        const uint64_t run = (uint64_t(1) << between(0, width - 1)) - 1;
        const uint64_t start = bits() & ~run, all = ~uint64_t(0) >> (64 - width);
        return (start + uint64_t(between(-1, 1))) & all;
    }

  private:
    __device__ static unsigned round() { return column() / edge_count / 2; }

    unsigned argument_;
    uint64_t state_;
};

template <int Width> __device__ OUT_OF_LINE uint64_t integer_bits(unsigned argument) {
    constexpr uint64_t all = ~uint64_t(0) >> (64 - Width), top = all / 2 + 1, bytes = all / 0xff, pairs = all / 0xffff;
    // clang-format off
    static constexpr uint64_t edges[edge_count] = {
        0, all, top, top - 1, 1, 0x80 * bytes, 0x1000001, 0x7fff * pairs,
        2, 31, 32, 33, 63, 64, all - 1, top + 1,
        0x7f * bytes, 0x8000 * pairs, 0x55 * bytes, bytes, 0xff * pairs, 0x7fffff, 0x800000, 0xffffff,
        0xffff, 0x10000, 65519, 65520, 2049, 0x80000000, 0x20000000000001, 0x4040000000000001};
    // clang-format on
    dice random(argument);
    if (dice::wants_edge())
        return edges[random.edge()];
    switch (random.between(0, 3)) {
    case 0:
        return random.bits();
    case 1:
        return random.with_run(random.between(1, Width));
    case 2:
        return 0 - random.with_run(random.between(1, Width));
    default: // each byte within one of 0x00 or 0x80
        const uint64_t ones = (random.bits() & bytes) * 0xff;
        return ones ^ (random.bits() & 0x81 * bytes);
    }
}

template <class T> __device__ T integer(unsigned argument) {
    return T(integer_bits < sizeof(T) == 8 ? 64 : 32 > (argument));
}

template <int ExponentBits, int FractionBits> struct encoding {
    static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
    static constexpr uint64_t unit = uint64_t(1) << FractionBits, minus = unit << ExponentBits, infinity = minus - unit;

    __host__ __device__ static constexpr uint64_t two_to(int exponent) {
        return exponent > bias ? infinity - 1 : exponent <= -bias ? 0 : uint64_t(bias + exponent) * unit;
    }

    __device__ static uint64_t edge(unsigned index) {
        constexpr uint64_t one = two_to(0), nan = infinity + unit / 2;
        // clang-format off
        static constexpr uint64_t edges[edge_count] = {
            nan, infinity, minus, minus + 1, two_to(1) + unit / 4, minus + one + unit / 2, two_to(31), infinity - 1,
            minus + infinity, 0, 1, one, minus + one, two_to(-1), minus + two_to(-1), two_to(-1) - 1,
            one - 1, one + 1, two_to(1), two_to(1) + unit / 2, minus + two_to(1), unit, unit - 1, minus + infinity - 1,
            minus + two_to(31), two_to(32), two_to(63), minus + two_to(63), two_to(FractionBits) + 1,
            two_to(-FractionBits - 1), two_to(7), minus + nan + 1};
        // clang-format on
        return edges[index];
    }

    // Random values have their exponent in [lowest, highest].
    __device__ OUT_OF_LINE static uint64_t scaled(unsigned argument, int lowest, int highest) {
        dice random(argument);
        if (dice::wants_edge())
            return edge(random.edge());
        const uint64_t sign = random.bits() & minus, power = two_to(random.between(lowest, highest));
        return sign | power | (random.between(0, 2) ? random.bits() % unit : random.with_run(FractionBits));
    }

    // Random values gather where rounding is hard: the range of each format, its ends, and those of the integer types.
    __device__ OUT_OF_LINE static uint64_t any(unsigned argument) {
        dice random(argument + 32);
        const int family = dice::wants_edge() ? 0 : random.between(0, 7);
        if (family < 7) {
            static constexpr int ranges[][2] = {{-2, 2}, {-2, 2}, {-4, 14}, {-26, 66}, {-152, -124}, {124, 128}};
            const bool fits = family < 6 && ranges[family][0] < bias && ranges[family][1] > -bias;
            return fits ? scaled(argument, ranges[family][0], ranges[family][1]) : scaled(argument, -bias, bias);
        }
        const int power = (8 << random.between(0, 3)) - random.between(0, 1);
        const uint64_t step = power + 2 < FractionBits && random.between(0, 1) ? unit >> (power + 2) : 1;
        const uint64_t sign = random.bits() & minus;
        return sign | (two_to(power) + step * uint64_t(random.between(-4, 4)));
    }
};

template <class T> struct encoding_of;
template <> struct encoding_of<float> : encoding<8, 23> {};
template <> struct encoding_of<double> : encoding<11, 52> {};

template <class T> __device__ T real(unsigned argument) {
    return from_bits<T>(encoding_of<T>::any(argument));
}

template <class T> __device__ T real(unsigned argument, int lowest_exponent, int highest_exponent) {
    return from_bits<T>(encoding_of<T>::scaled(argument, lowest_exponent, highest_exponent));
}
