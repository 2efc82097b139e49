#!/usr/bin/env bash
# What the build says of CUK_SPECIALIZE rows, and that they need nothing of CMakeLists.txt.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

kernel_row='CUK_KERNEL(blur, blur, (int radius, float *out, struct pair p, int taps[3], unsigned))'

# start [ARGUMENT...] configures the table `blurs`, whose first source is blur.cu. Its commands are in response files.
start() {
    echo 'struct pair { int first, second; };' >pair.h
    echo "$kernel_row" >kernels.def
    cat >blur.cu <<'SOURCE'
#include "pair.h"
__global__ void blur(int radius, float *out, pair p, int taps[3], unsigned) { *out = radius; }
SOURCE
    project <<<"cudakernels_add_library(blurs TABLE kernels.def HEADERS pair.h SOURCES blur.cu $*)"
    passes configure -DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON
}

# refuses ROW PATTERN makes ROW the table's second line.
refuses() {
    printf '%s\n' "$kernel_row" "$1" >kernels.def
    fails build
    first_error 'kernels\.def[:(]2[:)]' "$2"
}

wrong_rows() {
    echo '__global__ void other(int n) {}' >other.cu
    start other.cu
    refuses 'CUK_SPECIALIZE(blur, blurr, (radius))' 'names blurr, but no kernel row of the source blur'
    refuses 'CUK_SPECIALIZE(other, blur, (radius))' 'no kernel row of the source other'
    refuses 'CUK_SPECIALIZE(blurr, blur, (radius))' 'blurr, which is the stem of no file'
    refuses 'CUK_SPECIALIZE(blur, blur, (radius, radi))' 'names radi, but the kernel.+s row has no parameter'
    refuses 'CUK_SPECIALIZE(blur, blur, (out))' 'cannot fix out:'
    refuses 'CUK_SPECIALIZE(blur, blur, (p))' 'cannot fix p:'
    refuses 'CUK_SPECIALIZE(blur, blur, (taps))' 'cannot fix taps:'
    refuses 'CUK_SPECIALIZE(blur, blur, ())' 'names no parameter'
    refuses 'CUK_SPECIALIZE(blur, blur, radius)' 'inner parentheses'
    refuses 'CUK_SPECIALIZE(blur, blur, (radius)) CUK_SPECIALIZE(blur, blur, (radius))' 'two CUK_SPECIALIZE rows have the name blur'
}

has_code() {
    grep -q -e -prec-div= build/libblurs.*
}

# A row under #if in an included file, of a shared table with a prefix, comes and goes. The program runs its kernel.
added_later() {
    echo '' >more.def
    start SHARED PREFIX my_
    cat >main.c <<'SOURCE'
#include <blurs.h>
#include <stdio.h>
int main(void) {
    float *out, result = 0;
    CUK_CHECK(cuk_malloc((void **)&out, sizeof *out));
    CUK_CHECK(my_launch_blur(cuk_over(1, NULL), 7, out, (struct pair){0, 0}, NULL, 0));
    CUK_CHECK(cuk_memcpy(&result, out, sizeof result));
    printf("%g\n", result);
}
SOURCE
    printf '%s\n' 'add_executable(app main.c)' 'target_link_libraries(app blurs)' >>CMakeLists.txt
    echo '#include "more.def"' >>kernels.def
    printf '%s\n' '#if 0' 'CUK_SPECIALIZE(blur, blur, (radius))' '#endif' >more.def
    passes build
    ! has_code || fail "a table with no row has LTO IR"
    sed -i 's/#if 0/#if 1/' more.def
    passes build
    ! grep -q warning "$log" || fail "there is a warning"
    has_code || fail "the row was not noticed"
    [[ $(find build -name cuk__specialized.h ! -newer more.def) ]] ||
        fail "the generated header is new, so Ninja 1.12 would compile its source in every build"
    prints 7 build/app
    CUDAKERNELS_PROFILE=1 passes build/app
    ! grep -q 'kernel, on cuda' "$log" || says 'specialized kernel cudakernels: 1 [0-9. ]+ blur|cannot be loaded'
    echo '' >more.def
    passes build
    ! has_code || fail "the LTO IR outlived its row"
}

# Each kernel gets a warning at its row, and on a GPU runs as built and logs the same reason.
obstacles() {
    cat >kinds.cu <<'SOURCE'
__constant__ int taps[2] = {1, 2};
static __device__ int never_written = 3;
__managed__ int managed;
__constant__ int __const_weights[2];
namespace tally { __device__ int calls; }
__device__ __noinline__ int count() { return ++tally::calls; }
extern __device__ int far_away(int);
__global__ void constant(int n, int *out) { *out = taps[n]; }
__global__ void hidden(int n, int *out) { *out = n + never_written; }
__global__ void shared_with_host(int n, int *out) { *out = n + managed; }
__global__ void indirectly(int n, int *out) { *out = n + count(); }
__global__ void local_static(int n, int *out) { static int seen; *out = seen += n; }
__global__ void through_pointer(int n, int *out) { (*(void (**)(int))out)(n); }
__global__ void gives_pointer(int n, int *out) { ((int (**)())out)[n] = count; }
__global__ void linked(int n, int *out) { *out = far_away(n); }
__global__ void unnamed(int, int *out) { *out = 1; }
__global__ void like_a_literal(int n, int *out) { *out = __const_weights[n]; }
__global__ void loop_shifts(int n, int *out) { for (int i = 0; i < n; i++) out[i] <<= i; }
__global__ void loop_counts(int n, int *out) { int count = 0; for (int i = 0; i < n; i++) count += i % 3; *out /= count; }
__global__ void in_array(int n, int *out) { int of[9]; for (int i = 0; i < 9; i++) of[i] = n - i; *out %= of[n & 7]; }
__global__ void in_table(int n, int *out) { const int bits[] = {1, 8, 3, 32, 5}; *out >>= bits[n]; }
__global__ void fine(int n, int *out) { *out = (n << out[n]) / out[2 * n]; }
__global__ void fine_max(int n, int *out) { unsigned sum = 0; for (int i = 0; i < n; i++) sum += out[i]; *out /= max(sum, 1u); }
SOURCE
    echo '__device__ int far_away(int n) { return n; }' >far.cu
    local kernel
    for kernel in constant hidden shared_with_host indirectly local_static through_pointer gives_pointer linked unnamed \
        like_a_literal loop_shifts loop_counts in_array in_table fine fine_max; do
        echo "CUK_KERNEL(kinds, $kernel, (int n, int *out)) CUK_SPECIALIZE(kinds, $kernel, (n))"
    done >kernels.def
    echo '__global__ void step(int n) {}' >debugged.cu
    echo 'CUK_KERNEL(debugged, step, (int n)) CUK_SPECIALIZE(debugged, step, (n))' >debugged.def
    echo 'CUK_VARIABLE(kinds, taps, int[2])' >>kernels.def
    cat >main.c <<'SOURCE'
#include <blurs.h>
int main(void) {
    int *out, result = 0;
    CUK_CHECK(cuk_malloc((void **)&out, sizeof *out));
    CUK_CHECK(cuk_variable_write(VARIABLE_taps, 0, (int[]){8, 9}, 2 * sizeof(int)));
    CUK_CHECK(launch_constant(cuk_over(1, NULL), 1, out));
    CUK_CHECK(cuk_memcpy(&result, out, sizeof result));
    return result != 9;
}
SOURCE
    project <<'CMAKE'
cudakernels_add_library(blurs RELOCATABLE TABLE kernels.def GPU_SOURCES kinds.cu far.cu)
add_executable(app main.c)
target_link_libraries(app blurs)
cudakernels_add_library(debugged TABLE debugged.def GPU_SOURCES debugged.cu)
target_compile_options(debugged PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-G>)
CMAKE
    passes configure
    passes build
    local line=0 reason unclear='.n. decides a shift count or a divisor'
    for reason in 'variable .taps.' 'variable .never_written.' 'variable .managed.' 'variable .calls.' 'variable .seen.' \
        'function pointer' 'address of a function' 'far_away.*not defined in its source' 'gives a name' \
        'variable .__const_weights.' "$unclear" "$unclear" "$unclear" "$unclear"; do
        grep -q "kernels.def:$((++line)): warning: kernel .* will not be specialized, because .*$reason" "$log" ||
            fail "row $line has no warning with '$reason'"
    done
    says 'debugged.def:1: warning: kernel .step. will not be specialized, because .*device-debug'
    ! grep -q 'kernel .fine.' "$log" || fail "a kernel was blamed for another's variable"
    ! grep -q 'kernel .fine_max.' "$log" || fail "the warning's remedy does not work for an unsigned divisor"
    CUDAKERNELS_BACKEND=cuda build/app >"$log" 2>&1 || says CUK_ERROR_NO_BACKEND
    says 'CUK_ERROR_NO_BACKEND|.constant. is not specialized, and runs as built: it uses the device variable .taps.'
}

"$1"
