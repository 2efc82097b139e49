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
}

shared_tables() {
    for first in SHARED ''; do
        start_from
        write_rival "$first" SHARED
        passes build
        prints $'2 4 6\n3 4 5' build/forwards
        prints $'2 4 6\n3 4 5' build/backwards
    done
}

users_function() {
    echo 'int launch_scale(void) { return 7; } int call_old(void) { return launch_scale(); }' >old.c
    sed -e '1a int call_old(void);' -e 's/return 0/return call_old() != 7/' own_table.c >calls_both.c
    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu ${KIND})
add_library(old STATIC old.c)
add_executable(in_object own_table.c old.c)
add_executable(in_archive own_table.c)
target_link_libraries(in_object PRIVATE mykernels)
target_link_libraries(in_archive PRIVATE old mykernels)
add_library(old_shared SHARED old.c)
add_executable(in_shared calls_both.c)
target_link_libraries(in_shared PRIVATE old_shared mykernels)
PROJECT
    passes configure
    passes build in_shared
    prints '2 4 6' build/in_shared
    for program in in_object in_archive; do
        fails build $program
        says '(multiple definition|duplicate symbol).*launch_scale'
    done
    passes configure -DKIND=SHARED
    passes build in_object
    prints '2 4 6' build/in_object
}

# Unoptimised, the CPU's runner calls the kernel and its helpers by name, and nvcc's object has stubs of those names.
archive_order() {
    sed -i -e '1i template <class T> __device__ T times(T a, T b) { return a * b; }' \
        -e '1i __device__ float product(float a, float b) { return times(a, b); }' \
        -e 's/\*= factor/= product(values[i], factor)/' scale.cu
    project <<<'cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu)'
    passes configure -DCMAKE_BUILD_TYPE=Debug
    passes build

    local flags members
    read -ra flags <<<"$(PKG_CONFIG_PATH=$(echo "$PACKAGE"/lib*/pkgconfig) pkg-config --cflags --libs cudakernels-runtime)"
    ar x build/libmykernels.a
    for order in cat tac; do
        mapfile -t members < <(ar t build/libmykernels.a | $order)
        ar qcs "$order.a" "${members[@]}"
        passes "$CC" own_table.c -Ibuild/mykernels.cudakernels/include "$order.a" "${flags[@]}" -o program
        prints '2 4 6' ./program
    done
}

"$1"
