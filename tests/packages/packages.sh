#!/usr/bin/env bash
# Each way to get the library, as a small project would use it.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

# These two make the PACKAGE that the other tests use. Neither stays where it was installed.
install_this_build() {
    rm -rf "$PACKAGE"
    passes cmake --install "$BINARY_DIR" --prefix "$work/first"
    mv "$work/first" "$PACKAGE"
    fails grep -rIlF -e "$work/first" -e "$SOURCE_DIR/" -e "$BINARY_DIR/" "$PACKAGE"
}

unpack_cpu_archive() {
    rm -rf "$PACKAGE"
    passes cmake -S "$SOURCE_DIR" -B build -DCUDAKERNELS_CUDA=OFF -DCUDAKERNELS_BUILD_TESTS=OFF \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_SKIP_INSTALL_ALL_DEPENDENCY=ON
    passes build cudakernels cudakernels_shared_runtime --parallel 2
    passes cpack --config build/CPackConfig.cmake
    tar -xzf cudakernels-*.tar.gz
    mv cudakernels-*/ "$PACKAGE"
}

find_package() {
    start_from find_package
    # The table may reuse a name of the library's.
    sed -i 's/void scale/void saxpy/; s/scale, (/saxpy, (/; s/launch_scale/launch_saxpy/' scale.cu kernels.def own_table.c
    passes configure
    passes build
    prints '2 4 6' build/own_table
    prints '14 28 42' build/stock_table
    passes nm build/own_table
    ! grep -q heat_step "$log" || fail "a table of one's own drags in the library's"
}

fetch_content() {
    mkdir ../upstream
    cp -r "$SOURCE_DIR"/{CMakeLists.txt,kernels.def,cmake,device,host,include,tools} ../upstream
    git -C ../upstream init --quiet --initial-branch=main
    git -C ../upstream add .
    git -C ../upstream -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Copy
    start_from fetch_content
    mkdir -p headers/base
    echo '#error the runtime took this for its own header' >headers/base/error.h
    passes cmake -S . -B build "-DREPOSITORY=file://$work/upstream" "-DCUDAKERNELS_CUDA=$WITH_CUDA"
    passes build all --parallel 2
    prints '2 4 6' build/own_table
    [[ -z $(find build -name libcudakernels.a) ]] || fail "the project built a table that it does not link"
}

# As docs/building.md tells it. The table's sources are gone by the time that it is used.
installed_table() {
    start_from
    echo 'typedef float real;' | tee types.h >>scale.cu
    echo '#include "types.h"' >mykernels_types.h
    sed -i 's/float factor/real factor/' kernels.def
    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu HEADERS types.h)
install(TARGETS mykernels EXPORT mine INCLUDES DESTINATION include)
install(EXPORT mine DESTINATION cmake)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/mykernels.cudakernels/include/mykernels.h" types.h mykernels_types.h TYPE INCLUDE)
install(FILES kernels.def TYPE INCLUDE RENAME mykernels_rows.def)
PROJECT
    passes configure
    passes build
    passes cmake --install build --prefix ../prefix
    rm -r build kernels.def scale.cu ./*.h
    project <<'PROJECT'
include(../prefix/cmake/mine.cmake)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels)
PROJECT
    passes configure
    passes build
    prints '2 4 6' build/own_table
}

exports_of() {
    nm --dynamic --defined-only --format=just-symbols "$1" | sort
}

plugin() {
    start_from plugin
    cat >>scale.cu <<'SOURCE'
#include <vector>
std::vector<int> a_global_with_templates(3);
extern "C" void a_host_function() {}
SOURCE
    passes configure
    passes build
    prints '120 240 360' build/host build/libmykernels.so
    (($(readelf -lW build/libmykernels.so | awk '$1 == "TLS" { size = $6 } END { print size }') < 65536)) ||
        fail "a table with no dynamic shared memory costs each thread the room for it"

    passes diff <(exports_of build/libmykernels.so) - <<'NAMES'
KERNEL_scale
KERNEL_scale__mykernels
TABLE_mykernels
launch_scale__mykernels
NAMES
}

functions_in() {
    sed -nE 's/^CUK__API[^(]*\b(\w+)\(.*/\1/p' "$@" | sort
}

# The shared runtime exports the public headers' functions, and those that a table's own code and hooks call. The
# archives define no other name outside cuk__, except NVTX's weak ones, which every user of its header shares. Only a
# build for the CPU alone adds CUDA's runtime.
exports() {
    local cudart='^$'
    grep -q '_CUK_GPU "[a-z]' "$PACKAGE"/lib*/cmake/cudakernels/cudakernelsConfig.cmake || cudart='^(cuk__)?cuda'
    functions_in "$PACKAGE"/include/cudakernels/*.h >declared
    functions_in "$PACKAGE"/include/cudakernels/{,detail/}*.h "$PACKAGE"/share/cudakernels/device/cpu/*.h >exported
    passes grep -x invoke_kernel declared
    passes diff exported <(exports_of "$PACKAGE"/lib*/libcudakernels_shared_runtime.so | grep -Ev "$cudart|^cuk__hook_")
    passes diff declared <(nm --extern-only --defined-only --format=just-symbols "$PACKAGE"/lib*/libcudakernels_runtime.a |
        grep -Ev '^(cuk__|nvtx.*_v3|InitializeInjectionNvtx)' | grep -Ev "$cudart" | sort)
}

# The stock program, and the header of every form of row, in each language that may call.
strict_callers() {
    local flags options=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wcast-qual -Wredundant-decls -Werror)
    read_flags cudakernels
    start_from
    cat >forms.c <<'SOURCE'
#include <table_forms.h>
#include <table_shared.h>
/* The header has taken none of these names. */
extern int half, float4, dim3, cuComplex, complex;
SOURCE
    for compiler in "$CC -xc -std=c99" "$CC -xc -std=c11" "$CXX -xc++ -std=c++11" "$CXX -xc++ -std=c++20"; do
        read -ra compiler <<<"$compiler"
        passes "${compiler[@]}" "${options[@]}" stock_table.c -xnone "${flags[@]}" -o caller
        prints '14 28 42' ./caller
        passes "${compiler[@]}" "${options[@]}" -fsyntax-only forms.c "-I$PACKAGE/include" \
            "-I$BINARY_DIR/tests/table/table_"{forms,shared}.cudakernels/include
    done
}

"$1"
