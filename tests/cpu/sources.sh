#!/usr/bin/env bash
# Which sources the CPU back end compiles, and what it says of the rest.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

# one_kernel STEM HEAD BODY writes a source and its table.
one_kernel() {
    printf '%s\n__global__ void %s(int *out) { %s }\n' "$2" "$1" "$3" >"$1.cu"
    echo "CUK_KERNEL($1, $1, (int *out))" >"$1.def"
}

# one_project STEM ARGUMENT... writes a project whose `table` has that kernel and those arguments. Its `app` prints what
# the kernel stores, or why it cannot run.
one_project() {
    project <<END
cudakernels_add_library(table TABLE $1.def ${*:2})
add_executable(app app.c)
target_link_libraries(app PRIVATE table)
END
    cat >app.c <<END
#include <table.h>
#include <stdio.h>
int main(void) {
    int out = 0;
    if (launch_$1(cuk_over(1, NULL), &out) != CUK_OK)
        puts(cuk_last_error());
    return printf("%d\n", out) < 0;
}
END
}

lacking() {
    one_kernel texture '' 'cudaTextureObject_t image = 0; *out = tex2D<int>(image, 0, 0);'
    one_project texture GPU_SOURCES texture.cu
    echo 'cudakernels_add_library(texture TABLE texture.def SOURCES texture.cu)' >>CMakeLists.txt
    passes configure
    fails build texture
    says '/texture.cu:2:[0-9:]* error.* GPU_SOURCES'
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
    one_project everything SOURCES everything.cu
    echo 'target_compile_options(table PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")' >>CMakeLists.txt
    passes configure
    passes build
    prints 42 build/app
}

# Device code sees what nvcc's device pass sees, and host code what its host pass sees.
sides() {
    printf '\xef\xbb\xbf#pragma once\r\n#ifndef __CUDACC__\r\n#define __popc(x) \\\r\n  0\r\n#endif' >'saved on windows.h'
    one_kernel which '#include "saved on windows.h"
        #ifdef __CUDA_ARCH__
        #define SIDE __CUDA_ARCH__
        #else
        #define SIDE 5000
        #include <sstream>
        #ifdef __x86_64__
        #include <immintrin.h>
        #endif
        #pragma pack(push, 1)
        struct packed { char first; int second; };
        #pragma pack(pop)
        static_assert(sizeof(packed) == 5);
        #endif
        #include <string>
        template <class T> __device__ T never_instantiated(T x) { using ::arg; return arg(x); }
        static const int table[] = {SIDE};
        struct both { __host__ __device__ int side() const { return SIDE; }; };
        extern "C" int on_host() { return std::stoi(std::to_string(table[0])); }' 'if (!threadIdx.x) *out += both().side() + 10 * CUK_CPU + __popc(7);'
    one_project which SOURCES which.cu
    sed -i 's/int out = 0;/int on_host(void), out = on_host();/' app.c
    passes configure
    passes build
    prints 5913 build/app
}

libraries() {
    [[ -d /usr/include/eigen3 && -d /usr/include/glm && -d /usr/include/Random123 ]] ||
        skip 'Eigen, glm or Random123 is missing'
    one_kernel algebra "$(printf '#include <%s>\n' cuda.h Eigen/Core glm/glm.hpp Random123/philox.h)" '
        *out = Eigen::Vector2i(10, 20).dot(Eigen::Vector2i(1, 2)) + glm::length(glm::vec2(3, 4)) +
               100 * (r123::Philox4x32()({{0}}, {{0}})[0] == 0x6627e8d5);'
    one_project algebra SOURCES algebra.cu
    echo 'target_include_directories(table PRIVATE /usr/include/eigen3)' >>CMakeLists.txt
    passes configure -DCMAKE_BUILD_TYPE=Debug
    passes build
    prints 155 build/app
}

vectorised() {
    [[ $(uname -m) == x86_64 ]] || skip 'this is not x86-64'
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

# Lockstep reaches a function in another source, and one that is called through a pointer. This is a Debug build.
between_sources() {
    cat >level.cu <<'END'
__device__ void add_level(volatile int *own, int distance) { own[0] += own[distance]; }
END
    one_kernel sum '__device__ void add_level(volatile int *own, int distance);
        __device__ void add_next(volatile int *own) { own[0] += own[1]; }
        __device__ void (*last_level)(volatile int *) = add_next;' '
        __shared__ int sums[64];
        sums[threadIdx.x] = threadIdx.x;
        __syncthreads();
        for (int distance = 32; distance > 1 && threadIdx.x < 32; distance /= 2)
            add_level(sums + threadIdx.x, distance);
        if (threadIdx.x < 32)
            last_level(sums + threadIdx.x);
        if (threadIdx.x == 0)
            *out = sums[0] + (1U << blockDim.x);'
    one_project sum SOURCES sum.cu level.cu RELOCATABLE
    sed -i 's/cuk_over(1, NULL)/((cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(64)})/' app.c
    passes configure -DCMAKE_BUILD_TYPE=Debug
    passes build
    prints 2016 build/app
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
