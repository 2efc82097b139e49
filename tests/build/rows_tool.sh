#!/usr/bin/env bash
# cudakernels-rows writes the table that a person would.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

rows=$PACKAGE/bin/cudakernels-rows

write_sources() {
    mkdir 'my headers'
    echo 'static __global__ void shared_by_both(int *out) {}' >'my headers/common.cuh'
    printf '\xef\xbb\xbf' >first-one.cu
    sed 's/$/\r/' >>first-one.cu <<'SOURCE'
#include <common.cuh>
#include <cstdint>
#include <cuda_runtime.h>
#define RESTRICT __restrict__
#define WIDTH 16
#define FILL(type) __global__ void fill_##type(type *out, type value) {}
FILL(int) FILL(float)
// __global__ void commented(int n) {}
const char *text = "__global__ void quoted(int n) {}";
#if LEVEL > 1
__global__ void enabled() {}
#else
__global__ void disabled() {}
#endif
__global__ void only_declared(int n);
extern "C" void __global__ __launch_bounds__(128) bounded(const float* RESTRICT in, // how much
                                                           float rows[][WIDTH], std::uint8_t) {}
__global__ void defaults(bool flag = 1 < 2, float4 v = {1, 2, 3, 4}, size_t n = sizeof(int)) {}
namespace outer::inner { __global__ void twice(int n) {} __global__ void twice(double x) {} }
template <class T, int N = 2> __global__ void scaled(T *x) {}
template <> __global__ void scaled<int, 1>(int *x) {}
static __global__ void init(int *out) {}
SOURCE
    printf '%s\n' '#include "common.cuh"' 'static __global__ void init(float *out) { *out = 7; }' >second.cu
}

output() {
    write_sources
    cat >own.cu <<'SOURCE'
#include <not_installed/library.h>
#define real float
struct box { int size; };
__global__ void own(const real *x, struct box b, uint n) {}
__global__ void by_reference(box &b) {}
SOURCE
    "$rows" '-Imy headers' -D LEVEL=2 first-one.cu second.cu own.cu >kernels.def 2>"$log" || fail "it failed"
    says 'not_installed/library.h was not found.* HEADERS: real box uint'
    passes diff kernels.def - <<'TABLE'
/* The source's stem, the kernel's name, its parameters. Written by cudakernels-rows. */
/* Define these in a C header, and list it under HEADERS: real box uint */

CUK_KERNEL(first_one, shared_by_both, (int *out))
CUK_KERNEL(first_one, fill_int, (int *out, int value))
CUK_KERNEL(first_one, fill_float, (float *out, float value))
CUK_KERNEL(first_one, enabled, (void))
CUK_KERNEL(first_one, bounded, (const float *__restrict__ in, float rows[][16], uint8_t))
CUK_KERNEL(first_one, defaults, (bool flag, float4 v, size_t n))
CUK_KERNEL_AS(first_one, twice, (outer::inner::twice), (int n))
CUK_KERNEL_AS(first_one, twice_2, (outer::inner::twice), (double x))
// template <class T, int N = 2>: write a row for each instance, with its own name and types.
// CUK_KERNEL_AS(first_one, scaled, (scaled<...>), (T *x))
CUK_KERNEL(first_one, init, (int *out))

CUK_KERNEL_AS(second, second_init, (init), (float *out))

CUK_KERNEL(own, own, (const real *x, struct box b, uint n))
// by_reference needs changing before it can have a row: C cannot spell the type of a parameter.
// CUK_KERNEL(own, by_reference, (box &b))
TABLE
}

builds() {
    write_sources
    "$rows" -I 'my headers' first-one.cu second.cu >kernels.def
    cat >main.c <<'SOURCE'
#include <mykernels.h>
#include <stdio.h>
int main(void) {
    float *x;
    CUK_CHECK(cuk_malloc_managed((void **)&x, sizeof *x));
    CUK_CHECK(launch_second_init(cuk_over(1, NULL), x));
    CUK_CHECK(cuk_synchronize());
    printf("%g\n", *x);
}
SOURCE
    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES first-one.cu second.cu)
target_include_directories(mykernels PRIVATE "my headers")
add_executable(app main.c)
target_link_libraries(app PRIVATE mykernels)
PROJECT
    passes configure
    passes build
    prints 7 build/app
}

misuse() {
    mkdir other temporary
    export TMPDIR=$PWD/temporary
    echo '#error choose a precision' | tee a.cu | iconv -t UTF-16 >wide.cu
    touch b.cu other/b.cu
    passes "$rows" --help
    says 'usage: cudakernels-rows'
    fails "$rows"
    fails "$rows" -O2 b.cu
    says 'but not -O2'
    fails "$rows" absent.cu
    says 'cannot read absent.cu'
    fails "$rows" wide.cu
    says 'Save it as UTF-8'
    fails "$rows" a.cu
    says 'choose a precision.*cannot preprocess a.cu'
    fails "$rows" b.cu other/b.cu
    says 'both have the stem b'
    fails env CXX=absent-compiler "$rows" b.cu
    says 'cannot run absent-compiler'
    passes "$rows" b.cu
    says 'define no kernel'
    passes rmdir temporary
}

"$1"
