#pragma once

#include "seen.h"

#include <string.h>

template <class T> __device__ int64_t bits_of(T value) {
    int64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

// Only the text that versions are made from has this macro.
template <class... Values> __device__ void report(seen *to, Values... values) {
    int at = 0;
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): the tests expect its sign
    ((to->values[at++] = static_cast<int64_t>(values)), ...);
#ifdef CUK__SPECIALIZING
    atomicAdd(&to->specialized, 1);
#endif
}
