#!/usr/bin/env bash
# Which sources the CPU back end compiles, and what it says of the rest.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

# one_kernel STEM HEAD BODY writes a source and its table.
one_kernel() {
    printf '%s\n__global__ void %s(int *out) { %s }\n' "$2" "$1" "$3" >"$1.cu"
    echo "CUK_KERNEL($1, $1, (int *out))" >"$1.def"
}

# caller TABLE KERNEL writes a program that prints what the kernel stores, or why it cannot run.
caller() {
    cat >"$1.c" <<END
#include <$1.h>
#include <stdio.h>
int main(void) {
    int out = 0;
    if (launch_$2(cuk_over(1, NULL), &out) != CUK_OK)
        puts(cuk_last_error());
    return printf("%d\n", out) < 0;
}
END
}

lacking() {
    one_kernel texture '' 'cudaTextureObject_t image = 0; *out = tex2D<int>(image, 0, 0);'
    one_kernel cub '#include <cub/cub.cuh>' ''
    one_kernel ptx '' 'asm("mov.u32 %0, %%laneid;" : "=r"(*out));'
    one_kernel tensor '#include <mma.h>' 'nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sum;'
    one_kernel typo 'template <class T> __device__ T unused() { asm("trap;"); }' '*out = texture_of_cub;'
    one_kernel unfinished 'void launch(void (*kernel)()) { kernel<<<1, 1>>(); }' ''
    caller remedied texture
    project <<'END'
foreach(stem IN ITEMS texture cub ptx tensor typo unfinished)
  cudakernels_add_library(${stem} TABLE ${stem}.def SOURCES ${stem}.cu)
endforeach()
cudakernels_add_library(remedied TABLE texture.def GPU_SOURCES texture.cu)
add_executable(app remedied.c)
target_link_libraries(app PRIVATE remedied)
END
    passes configure
    for case in texture:textures cub:CUB 'ptx:inline PTX' 'tensor:tensor cores'; do
        fails build "${case%:*}"
        says "The source ${case%:*} uses ${case#*:}.* GPU_SOURCES"
    done
    for place in typo.cu:2 unfinished.cu:1; do
        fails build "${place%.*}"
        says "/$place:[0-9:]* error"
        fails grep GPU_SOURCES <<<"$(cat "$log")"
    done
    passes build app
    passes build/app
    says '`texture`.*GPU_SOURCES'
}

headers() {
    local ours=$SOURCE_DIR/device/cpu/include includes
    includes=$(cd "$ours" && printf '#include <%s>\n' ./*.h cooperative_groups/*.h cuda.h cuda_runtime.h driver_types.h \
        {complex,ctype,errno,fenv,float,inttypes,limits,locale,math,setjmp,signal,stdarg,stdbool,stddef,stdint}.h \
        {stdio,stdlib,string,time,wchar}.h bits/stdc++.h | grep -v cuda_fp8) # which needs a toolkit
    echo '__device__ inline int twice(int x) { return 2 * x; }' >own.cuh
    one_kernel everything "${includes//.\//}"$'\n#include "own.cuh"\nusing namespace std;' \
        'assert(out); *out = twice(min(21, 30)) + (int)sqrt(0.0f) + numeric_limits<unsigned>::min();'
    caller table everything
    project <<'END'
cudakernels_add_library(table TABLE everything.def SOURCES everything.cu)
target_compile_options(table PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")
add_executable(app table.c)
target_link_libraries(app PRIVATE table)
END
    passes configure
    passes build
    prints 42 build/app
}

architecture() {
    one_kernel which '' $'\n#ifdef __CUDA_ARCH__\n*out = __CUDA_ARCH__;\n#else\n*out = -1;\n#endif\n'
    caller table which
    project <<'END'
cudakernels_add_library(table TABLE which.def SOURCES which.cu)
target_compile_definitions(table PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${definition}>)
add_executable(app table.c)
target_link_libraries(app PRIVATE table)
END
    for case in 900: -1:__CUDA_ARCH__=0; do
        passes configure "-Ddefinition=${case#*:}"
        passes build
        prints "${case%:*}" build/app
    done
}

vectorised() {
    [[ $(uname -m) == x86_64 ]] || exit 77
    project <<'END'
cudakernels_add_library(table TABLE axpy.def SOURCES axpy.cu)
target_compile_options(table PRIVATE -march=x86-64-v3)
END
    echo 'CUK_KERNEL(axpy, axpy, (int n, const float *x, float *y))' >axpy.def
    touch axpy.cu
    passes configure -DCMAKE_BUILD_TYPE=Release
    for index in int size_t; do
        echo "__global__ void axpy(int n, const float *x, float *y) {
            $index i = ($index)blockIdx.x * blockDim.x + threadIdx.x;
            if (i < ($index)n) y[i] += 3 * x[i];
        }" >axpy.cu
        passes build
        passes objdump -d build/libtable.a
        says 'vfmadd[0-9]+ps'
    done
}

lockstep() {
    cp "$SOURCE_DIR"/tests/cpu/lockstep/*.cu .
    echo 'CUK_KERNEL(relying, unrolled, (int *out))' >lockstep.def
    project <<<'cudakernels_add_library(table TABLE lockstep.def SOURCES relying.cu correct.cu)'
    passes configure
    passes build
    says 'lockstep.* `last\[tid \+ 16\]` reads.* __syncwarp'
    [[ $(grep -o '[a-z]*\.cu:[0-9]*: warning: .*lockstep' "$log" | cut -d: -f1,2) == \
        "$(grep -Hn '// warned' relying.cu | cut -d: -f1,2)" ]] || fail 'the warnings are not at the marked lines'
}

# like_gpu has the usual fallbacks. These are the cases in which the build cannot see all that nvcc would.
fallbacks() {
    local body='__shared__ int last; last = 7; *out = __popc(last);'
    printf '\xef\xbb\xbf#pragma once\r\n#ifndef __CUDACC__\r\n#define __popc(x) \\\r\n  0\r\n#endif' >'saved on windows.h'
    one_kernel absent $'#include "saved on windows.h"\n#ifdef __CUDACC__\n#include <only/for/nvcc.h>\n#else\n#define __clz(x) 0\n#endif
        #define __brev(x) (x)' "$body *out += __brev(__clz(last));"
    printf '#ifndef __CUDACC__\n#define %s\n#endif\n' __shared__ >harmful.h
    printf '#ifndef __CUDACC__\n#define %s\n#endif\n' __host__ >harmless.h
    one_kernel harmful $'#line 50 "generator.py"\n#include "harmful.h"' "$body"
    one_kernel harmless $'#line 50 "generator.py"\n#include "harmless.h"' "$body"
    one_kernel needed $'#ifndef __CUDACC__\n#define max(a, b) (a < b ? b : a)\nint *later(int *p) { return max(p, p + 1); }\n#endif' ''
    caller absent absent
    project <<'END'
foreach(stem IN ITEMS absent harmful harmless needed)
  cudakernels_add_library(${stem} TABLE ${stem}.def SOURCES ${stem}.cu)
endforeach()
add_executable(app absent.c)
target_link_libraries(app PRIVATE absent)
END
    passes configure
    passes build app harmless
    prints 32 build/app
    echo '#define __popc(x) 9' >'saved on windows.h'
    passes build app
    prints 38 build/app
    passes build needed
    says 'needed.cu:2: warning: this fallback .* `max`.* does not compile without'
    fails grep error <<<"$(cat "$log")"
    fails build harmful
    says 'harmful.h:2: error: this fallback .* `__shared__`.* `#ifndef __shared__`'
}

# The runtime is built here too, since it and its tables must agree.
portable_fibers() {
    passes cmake -S "$SOURCE_DIR" -B build -DCUDAKERNELS_CUDA=OFF -DCMAKE_BUILD_TYPE=None \
        "-DCMOCKA_INCLUDE_DIR=$CMOCKA_INCLUDE_DIR" "-DCMOCKA_LIBRARY=$CMOCKA_LIBRARY" \
        -DCMAKE_C_FLAGS=-DCUK__PORTABLE_FIBERS -DCMAKE_CXX_FLAGS=-DCUK__PORTABLE_FIBERS
    passes build cpu_correct cpu_faults
    passes nm build/tests/cpu/correct/cpu_correct
    says ' U swapcontext'
    CUDAKERNELS_CPU_THREADS=3 passes build/tests/cpu/correct/cpu_correct
    CUDAKERNELS_CPU_THREADS=3 passes build/tests/cpu/faults/cpu_faults
}

"$1"
