#!/usr/bin/env bash
# A table is a target like any other, however its files were saved.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

start_from find_package

spellings() {
    mkdir 'gpu code'
    printf '\xef\xbb\xbf' | tee kernels.def >'gpu code/conv-2d.v1.cu'
    sed 's/$/\r/' scale.cu >>'gpu code/conv-2d.v1.cu'
    sed 's/$/\r/' <<'TABLE' | head -c -2 >>kernels.def
// CUK_KERNEL(absent, commented, (void))
#if !defined(PRECISE)
	CUK_KERNEL( conv_2d_v1 , scale ,
		( int n ,        /* how many, (é) */
		  float factor , // by how much
		  float * values ) ) ;
#else
CUK_KERNEL(absent, precise, (void))
#endif
CUK_KERNEL_AS(conv_2d_v1, unix, (scale), (int n, float factor, \
                                          float *values));
TABLE
    sed -i 's/launch_scale/launch_unix/' own_table.c

    # Users' tables hold this path, which cudakernels-rows wrote. It turns CUDA's type names off, and on again.
    local switch='#include <cudakernels/detail/cuda_names.h>'
    printf '\r\n%s' '#ifdef CUK_C_TYPES' "$switch" 'extern int float4;' "$switch" 'typedef float4 vector;' '#endif' >>kernels.def
    sed -i 's|scale.cu|"gpu code/conv-2d.v1.cu"|' CMakeLists.txt
    echo 'target_compile_options(own_table PRIVATE -Wall -Wpedantic -Werror)' >>CMakeLists.txt
    passes configure
    passes build
    prints '2 4 6' build/own_table

    # Carriage returns alone, as an old Mac wrote them.
    sed -i -z 's/\n//g' kernels.def 'gpu code/conv-2d.v1.cu'
    passes build
    prints '2 4 6' build/own_table
}

settings() {
    mkdir headers
    echo '#define FROM_FOLDER 10' >headers/folder.h
    echo '#define FROM_GENERATED 10000' >generated.h.in
    echo 'int linked(void) { return 1; }' >linked.c
    cat - scale.cu >source.cu <<'SOURCE'
#include <cuda_fp16.h>
#include <folder.h>
#include <generated.h>
#include <mykernels.h>
#if defined(__FAST_MATH__) || defined(CUK_CPU) && !defined(__OPTIMIZE__)
#error kernels must be exact, and optimised with no build type
#endif
static_assert(__cplusplus > 201703L || !FROM_FEATURES, "a linked target's features count");
extern "C" int linked();
int needs_the_library = linked();
__global__ void staged(int *out) { __shared__ int value; value = *out; __syncthreads(); *out = value + 1; }
SOURCE
    sed 's/\*= factor/& + FROM_FOLDER + FROM_DEFINITION + FROM_LIBRARY + FROM_GENERATED + FROM_OPTION/' source.cu >scale.cu
    # Like sccache, this takes only a compiler.
    printf '%s\n' '#!/bin/sh' '"$1" --version >/dev/null && echo "$CACHE_SETTING $*" >>"$0.log" && exec "$@"' >"$work/cache"
    chmod +x "$work/cache"
    project <<'PROJECT'
set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "CACHE_SETTING=1 ${LAUNCHER}")
set(CMAKE_C_CLANG_TIDY false)
set(CMAKE_AUTOMOC ON)
set(CMAKE_C_STANDARD 99)
add_compile_options(-std=c99 -Wall -Wpedantic -Wstrict-prototypes -Werror -Ofast -flto)
add_link_options(-flto)
add_custom_target(mykernels_cpu)
add_custom_target(mykernels_gpu)
cudakernels_enable_languages()
function(add_kernels)
  cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu)
endfunction()
add_kernels()
set(CMAKE_AUTOMOC OFF)
unset(CMAKE_C_CLANG_TIDY)

add_custom_command(OUTPUT generated.h COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/generated.h.in" generated.h)
add_library(linked STATIC linked.c generated.h)
target_include_directories(linked PUBLIC "${PROJECT_BINARY_DIR}")
target_compile_definitions(linked PUBLIC FROM_LIBRARY=1000)
if(NOT CMAKE_CUDA_COMPILER_LOADED OR cuda_std_20 IN_LIST CMAKE_CUDA_COMPILE_FEATURES) # from CMake 3.25.2 on
  target_compile_features(linked INTERFACE cxx_std_20 $<$<BOOL:${CMAKE_CUDA_COMPILER_LOADED}>:cuda_std_20>)
  target_compile_definitions(linked INTERFACE FROM_FEATURES=1)
else()
  target_compile_features(linked INTERFACE cxx_std_20)
  target_compile_definitions(linked INTERFACE FROM_FEATURES=$<COMPILE_LANGUAGE:CXX>)
endif()
add_library(links_back STATIC linked.c)
target_link_libraries(links_back PRIVATE mykernels)

target_include_directories(mykernels PRIVATE headers ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(mykernels PRIVATE FROM_DEFINITION=100 N=16 X=1)
target_compile_options(mykernels PRIVATE -DFROM_OPTION=100000
  "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<NOT:$<CONFIG:Debug>>>:SHELL:-Werror reorder;-lineinfo>")
target_link_libraries(mykernels linked links_back)
set_target_properties(mykernels PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(wrapper SHARED own_table.c)
target_link_libraries(wrapper PRIVATE mykernels)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels)
PROJECT
    passes configure "-DLAUNCHER=$work/cache" '-DCMAKE_CUDA_FLAGS=-Wall -gencode=arch=compute_80,code=sm_80'
    [[ $(<"$log") != *AUTOGEN* ]] || fail "CMake looks for Qt's moc, to run it on the table"
    passes build
    prints '111112 222224 333336' build/own_table
    for file in table.c scale.cpu.cpp ${CUDACXX:+scale.gpu.cu}; do
        passes grep "^1 .*$file" "$work/cache.log"
    done
}

generated_files() {
    mv kernels.def kernels.def.in
    mv scale.cu scale.cu.in
    echo 'typedef float real;' | tee types.h.in >>scale.cu.in
    sed -i 's/float factor/real factor/' kernels.def.in
    project <<'PROJECT'
foreach(file IN ITEMS kernels.def scale.cu types.h)
  add_custom_command(OUTPUT ${file} COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/${file}.in" ${file} DEPENDS ${file}.in)
endforeach()
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu HEADERS types.h)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels)
PROJECT
    passes configure
    passes build
    prints '2 4 6' build/own_table
    sed -i 's/\*=/+=/' scale.cu.in
    passes build
    prints '3 4 5' build/own_table
}

msvc_options() {
    cp "$SOURCE_DIR"/tests/build/msvc/* .
    passes cmake -S . -B build -G 'Unix Makefiles' --toolchain toolchain.cmake -DCUDAKERNELS_CUDA=ON \
        -DCMAKE_CUDA_ARCHITECTURES=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -D_CUK_AS_VISUAL_STUDIO=ON
    grep '"command"' build/compile_commands.json >commands
    passes grep -E ' -Xcompiler=/utf-8 .*-Xcompiler=/GS-,/Gw.*scale\.gpu\.cu' commands
    passes grep -E ' /utf-8 /W3 /GS- /Gw /wd4100 .*mykernels.cudakernels/table\.c' commands
    fails grep -E '( /(utf-8|G|Zc|wd)|/W3).*\.gpu\.cu' commands
    fails grep -v /Zc:preprocessor commands
    fails grep -E '[ =](-f[a-z]|-W[a-z]|-std=|-pthread|--coverage)' commands
    fails grep -rE --include=link.txt -e '-Wl,|--version-script|whole-archive|-lstdc' build

    # With other generators the tool does the same. Here echo stands in for nvcc.
    printf '%s\n' 'gpu_compiler echo' 'microsoft 1' 'c_option /utf-8' 'c_option /W3' >manifest.txt
    passes "$PACKAGE"/lib*/cmake/cudakernels/cudakernels-tool compile manifest.txt echo /utf-8 /W3 -c a.gpu.cu -o a.obj
    says '^-Xcompiler=/utf-8 -c a.gpu.cu'

    # A caller that lacks the option hears of it before anything else.
    fails "$CC" -E -U__clang__ -D_MSC_VER=1928 -D_MSVC_TRADITIONAL=1 "-I$SOURCE_DIR/include" -Ibuild/mykernels.cudakernels/include \
        own_table.c -o own_table.i
    [[ $(grep -m 1 error "$log") == *'compile with /Zc:preprocessor'* ]] || fail "the first error is not the remedy"
}

# compiles NAME... builds, and checks which files that compiled.
compiles() {
    passes build own_table
    [[ $(sed -nE 's/.*Building \w+ object .*\/([^.]*)\..*/\1/p' "$log" | sort | xargs) == "$*" ]] ||
        fail "the build should have compiled just: $*"
}

incremental() {
    echo '#define STEP 1' >step.h
    printf '%s\n' '#include "step.h"' '__global__ void shift(int, float, float *values) { values[threadIdx.x % 3] = STEP; }' >shift.cu
    sed -i 's/scale.cu/& shift.cu/' CMakeLists.txt
    passes configure
    compiles own_table scale shift table
    compiles
    passes configure
    compiles

    sed -i 's/values.i. \*= factor/{ extern __shared__ float s[]; values[i] += n > 3 ? s[0] : factor; }/' scale.cu
    compiles scale
    prints '3 4 5' build/own_table

    # The new row moves the other source's down three lines.
    sed -i '1i #ifndef NO_SHIFT\nCUK_KERNEL(shift, shift, (int n, float unused, float *values))\n#endif' kernels.def
    sed -i 's/launch_scale/launch_shift/' own_table.c
    compiles own_table shift table
    compiles
    prints '1 1 1' build/own_table

    echo '#define STEP 8' >step.h
    compiles shift
    prints '8 8 8' build/own_table

    sed -i 's/float factor/double factor/' scale.cu
    fails build
    says 'kernels.def:4:[0-9:]* error'
}

# Rows that macros make, in guarded files that include each other, with a macro of the source's as an argument.
preprocessed_tables() {
    mkdir more
    printf '%s\n' '#define STEP 5' 'template <int N> __global__ void add(int, float, float *v) { v[threadIdx.x % 3] = N; }' >add.cu
    printf '%s\n' '#pragma once' '#include "list.h"' 'ROW(add, add, add<STEP>)' >more/rows.def
    printf '%s\n' '#define LIST (int n, float factor, float *values)' >more/list.h
    cat >kernels.def <<'TABLE'
#ifndef KERNELS_DEF
#define KERNELS_DEF
#define ROW(stem, name, kernel) CUK_KERNEL_AS(stem, name, (kernel), LIST)
#include "more/rows.def"
#include "more/rows.def"
ROW(scale, scale, scale)
#endif
TABLE
    sed -i 's/scale.cu/& add.cu/' CMakeLists.txt
    sed -i 's/launch_scale/launch_add/' own_table.c
    passes configure
    passes build own_table
    prints '5 5 5' build/own_table

    echo 'ROW(scale, again, scale)' >>more/rows.def
    compiles own_table scale table

    # Only the preprocessor can follow this, so each source reads the whole table.
    sed -i 's/#include "more.rows.def"/#define MORE "more\/rows.def"\n#include MORE/' kernels.def
    sed -i 1d more/rows.def
    sed -i 4,5d kernels.def
    passes build own_table
    prints '5 5 5' build/own_table
}

# A C header's members may have names that are macros further on, or keywords in C++.
member_names() {
    printf '%s\n' '#pragma once' 'typedef struct { int class, weight; } item;' 'typedef struct { int layers; } model;' >types.h
    printf '%s\n' 'struct item { int kind, weight; }; struct model { int layers; };' \
        '__global__ void sum(item i, model m, int *out) { *out = i.kind + i.weight + m.layers; }' >sum.cu
    echo 'CUK_KERNEL(sum, sum, (item i, model m, int *out))' >sum.def
    cat >sum.c <<'END'
#include "types.h"
#define weight (2 * 10)
#include <sums.h>
#include <stdio.h>
int main(void) {
    int out = 0;
    CUK_CHECK(launch_sum(cuk_over(1, NULL), (item){1, weight}, (model){300}, &out));
    return printf("%d\n", out) < 0;
}
END
    project <<'END'
cudakernels_add_library(sums TABLE sum.def SOURCES sum.cu HEADERS types.h)
add_executable(app sum.c)
target_link_libraries(app PRIVATE sums)
END
    passes configure
    passes build app
    prints 321 build/app
    echo '#define layers (the_model.layers)' >>types.h
    passes build app
    prints 321 build/app
}

"$1"
