#define EDITION 1
#include "host_state.cuh"

#include <stdint.h>

// The program defines it.
extern "C" int note_construction(void);

static const int constructed = note_construction();

template <class T> T doubled(T value) {
    return 2 * value;
}
template int doubled<int>(int);

int from_the_first(void) {
    return constructed;
}

extern "C" void set_precision(int bits) {
    precision() = bits;
}
extern "C" int (*inverse_in_first(void))(int) {
    return inverse;
}
extern "C" int edition_of_first(void) {
    int (*volatile function)() = edition_again;
    return function();
}

// The program has a function and a variable of these names.
extern "C" __device__ __noinline__ int namesake(int value) {
    return value + 100;
}
__device__ int offset = 20;

__global__ void call_namesake(int *out) {
    *out = namesake(3) + offset;
}

// Beside a GPU compiler the program has no use for this, so it must link without `defined_nowhere`.
#if defined(WITH_GPU) && !defined(__CUDACC__) && !defined(__HIP__)
extern "C" int defined_nowhere(void);
extern "C" int only_in_the_cpus_copy(void) {
    return defined_nowhere();
}
int (*volatile also_as_data)(void) = defined_nowhere;
#endif
