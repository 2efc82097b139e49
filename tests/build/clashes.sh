#!/usr/bin/env bash
# A name with two definitions is a link error, or each caller gets the one that it asked for.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

start_from

# A second table with the row `scale`, whose kernel adds, and a program that calls both tables from different files.
write_rival() {
    sed -e 's/\*=/+=/' -e 's/^__global__/static &/' scale.cu >rival.cu
    sed 's/(scale,/(rival,/' kernels.def >rival.def
    sed -e 's/mykernels/rival/' -e 's/main/use_rival/' own_table.c >use_rival.c
    sed -i -e '1a int use_rival(void);' -e 's/return 0/return use_rival()/' own_table.c
    project <<PROJECT
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu $1)
cudakernels_add_library(rival TABLE rival.def SOURCES rival.cu $2)
add_executable(forwards own_table.c use_rival.c)
add_executable(backwards own_table.c use_rival.c)
target_link_libraries(forwards PRIVATE mykernels rival)
target_link_libraries(backwards PRIVATE rival mykernels)
PROJECT
    passes configure
}

two_tables() {
    write_rival '' ''
    for program in forwards backwards; do
        fails build $program
        says '(multiple definition|duplicate symbol).*KERNEL_scale'
    done

    for first in SHARED ''; do
        start_from
        write_rival "$first" SHARED
        passes build
        prints $'2 4 6\n3 4 5' build/forwards
        prints $'2 4 6\n3 4 5' build/backwards
    done
    sed -i '1i #include <rival.h>' own_table.c
    fails build forwards
    says two_tables_have_KERNEL_scale
}

# One file calls the table's launch_scale, and another an old function of that name, wherever that is defined.
users_function() {
    echo 'int launch_scale(void) { return 7; }' >old.c
    echo 'int launch_scale(void); int call_old(void) { return launch_scale(); }' >caller.c
    echo 'extern "C" int launch_scale() { return 7; }' | cat scale.cu - >wrapped.cu
    sed 's/(scale,/(wrapped,/' kernels.def >wrapped.def
    sed -i -e '1a int call_old(void);' -e 's/return 0/return call_old() != 7/' own_table.c
    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu ${KIND})
add_library(callers OBJECT own_table.c caller.c)
target_link_libraries(callers PRIVATE mykernels)
add_library(object OBJECT old.c)
add_library(archive STATIC old.c)
add_library(shared SHARED old.c)
foreach(old IN ITEMS object archive shared)
  add_executable(${old}_first.run $<TARGET_OBJECTS:callers>)
  add_executable(${old}_last.run $<TARGET_OBJECTS:callers>)
  target_link_libraries(${old}_first.run PRIVATE ${old} mykernels)
  target_link_libraries(${old}_last.run PRIVATE mykernels ${old})
endforeach()
PROJECT
    for kind in '' SHARED; do
        passes configure -DKIND=$kind
        passes build
        for program in build/{object,archive,shared}_{first,last}.run; do
            prints '2 4 6' "$program"
        done
    done

    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE wrapped.def SOURCES wrapped.cu)
add_executable(in_source own_table.c caller.c)
target_link_libraries(in_source PRIVATE mykernels)
PROJECT
    passes configure
    passes build
    prints '2 4 6' build/in_source
}

# Dynamic shared memory is not what another source has under its name, nor the profiler's thread-local variable.
dynamic_shared_names() {
    cat >scale.cu <<'SOURCE'
__global__ void scale(int n, float factor, float *values) {
    extern __shared__ float tile[], table[], other[];
    if (threadIdx.x == 0) {
        for (int i = 0; i < n; i++)
            tile[i] = values[i];
    }
    __syncthreads();
    if (threadIdx.x == 0)
        values[0] = table[0] * factor, values[1] = other[1] * factor, values[2] = tile[2] * factor;
}
SOURCE
    printf '%s\n' '__shared__ float tile[3];' '__constant__ float table[3];' \
        'extern "C" __global__ void other() { tile[0] = table[0]; }' >namesakes.cu
    sed -i 's/cuk_over(3, NULL)/((cuk_config){.grid = CUK_DIM(1), .block = CUK_DIM(4), .shmem = 12})/' own_table.c
    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu namesakes.cu)
target_compile_options(mykernels PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fprofile-generate>)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels -fprofile-generate)
PROJECT
    passes configure
    passes build
    prints '2 4 6' build/own_table
}

# One source's private device variable leaves another's host variable of that name to the program.
device_and_host_variable() {
    printf '%s\n' 'static __device__ int first;' 'namespace { __device__ int second; }' \
        '__global__ void count(int *out) { *out = ++first + ++second; }' >namesakes.cu
    echo 'int first = 1, second = 2;' >>scale.cu
    sed -i -e '1a extern int first, second;' -e 's/return 0/return first + second != 3/' own_table.c
    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu namesakes.cu)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels)
PROJECT
    passes configure
    passes build
    prints '2 4 6' build/own_table
}

"$1"
