// How a kernel writes its sheet. Every thread goes through the same rows in the same order.
#pragma once

#include "inputs.cuh"
#include "sheet.h"

// Each adds a row to the `writer out` in scope, under the text of its expression.
#define INPUT(name, ...)           \
    const auto name = __VA_ARGS__; \
    out.put(#name, cell_of(name), ROW_INPUT)
#define EXACT(...) out.put(#__VA_ARGS__, cell_of(__VA_ARGS__), ROW_EXACT)
#define NEAR(ulps, ...) out.put(#__VA_ARGS__, cell_of(__VA_ARGS__), ROW_NEAR, ulps)
#define NEAR_OR_WITHIN(ulps, absolute, ...) out.put(#__VA_ARGS__, cell_of(__VA_ARGS__), ROW_NEAR, ulps, absolute)

#define EACH_ROUNDING(stem, ...)   \
    EXACT(stem##_rn(__VA_ARGS__)); \
    EXACT(stem##_rz(__VA_ARGS__)); \
    EXACT(stem##_ru(__VA_ARGS__)); \
    EXACT(stem##_rd(__VA_ARGS__))

struct cell {
    uint64_t bits;
    int fraction_bits, least_exponent;
};

__device__ inline cell cell_of(double x) {
    return {uint64_t(__double_as_longlong(x)), 52, -1022};
}

__device__ inline cell cell_of(float x) {
    return {cell_of(double(x)).bits, 23, -126};
}

// Integers, and small vectors as their bytes.
template <class T> __device__ cell cell_of(T x) {
    static_assert(sizeof x <= sizeof(uint64_t));
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    return {bits, 0, 0};
}

class writer {
  public:
    __device__ explicit writer(const sheet &to) : to_(to) {}

    __device__ OUT_OF_LINE void put(const char *text, cell value, row_kind kind, double ulps = 0, double absolute = 0) {
        const unsigned index = next_++;
        if (to_.cells) {
            to_.cells[index * to_.columns + column()] = value.bits;
            return;
        }
        if (column() != 0)
            return;
        to_.layout->row_count = next_;
        if (index >= MOST_ROWS)
            return;
        row &described = to_.layout->rows[index];
        described = {"", kind, value.fraction_bits, value.least_exponent, ulps, absolute};
        for (int i = 0; text[i] && i < ROW_TEXT_BYTES - 1; i++)
            described.text[i] = text[i];
    }

  private:
    sheet to_;
    unsigned next_ = 0;
};

// This column's own 16 bytes of device memory.
static __device__ uint4 scratch_memory[USUAL_COLUMNS];

template <class T> __device__ T &scratch() {
    return *reinterpret_cast<T *>(&scratch_memory[column()]);
}
