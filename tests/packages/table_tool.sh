#!/usr/bin/env bash
# cudakernels-table, by itself and from Make, Meson and libtool.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"
use_pkg_config

table() {
    cudakernels-table table mykernels TABLE kernels.def SOURCES scale.cu "$@"
}

# gives OUTPUT links the table into a shared library, whose main a program then runs.
gives() {
    passes "$CC" -shared -fPIC -Wl,-z,defs own_table.c -Itable/include table/libmykernels.a "${flags[@]}" -o libown.so
    passes "$CC" "$PWD/libown.so" -o own_table
    prints "$1" ./own_table
}

settings() {
    start_from
    read_flags cudakernels-runtime
    sed -i -e '1i #ifndef NDEBUG\n#define EXTRA 100\n#elif !defined(EXTRA)\n#define EXTRA 0\n#endif' \
        -e 's/\*= factor/& + EXTRA/' scale.cu
    passes table
    gives '2 4 6'
    read_flags cudakernels-shared-runtime
    LD_LIBRARY_PATH=$(echo "$PACKAGE"/lib*/) gives '2 4 6'
    passes nm -D libown.so
    says ' U cuk_launch'
    read_flags cudakernels-runtime

    CXXFLAGS=-DEXTRA=10 passes table
    says 'again, because these have changed: CXXFLAGS '
    gives '12 24 36'

    # Another compiler under the same name.
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$CXX" >compiler
    chmod +x compiler
    export CXX=$PWD/compiler
    # Three runs at once in one folder, of which one is for another table.
    { table -U NDEBUG || echo failed; } >1.run 2>&1 &
    { table -U NDEBUG || echo failed; } >2.run 2>&1 &
    cudakernels-table table other TABLE kernels.def SOURCES scale.cu >3.run 2>&1 || echo failed >>3.run
    wait
    passes cat ./?.run
    [[ $(<"$log") != *failed* && $(grep -c 'Building CXX' "$log") == 2 ]] || fail "each table should be built once"
    passes ls table/{libother.a,include/other.h}
    gives '102 204 306'
    sed -i '1a [ "$1" != --version ] || exec echo 2.0' compiler
    CUDAARCHS=121 fails table -O2
    says 'have changed: CUDAARCHS [^=]*/compiler .*but not -O2.*CUDAFLAGS'
}

misuse() {
    passes cudakernels-table table --help
    says 'NDEBUG is defined.*-UNDEBUG.*CUDAARCHS'
    fails cudakernels-table
    says '^usage: '
    start_from
    touch Makefile
    fails cudakernels-table . mykernels TABLE kernels.def SOURCES scale.cu
    says 'has a Makefile, and its files could be overwritten'
    fails table -I 'a;b'
    says "cannot take the ';' in the path"
}

# save FILE writes the block of docs/building.md that starts with `# FILE`.
save() {
    awk -v first="# $1" '/^```/ { inside = 0 } $0 == first { inside = 1 } inside' "$SOURCE_DIR/docs/building.md" >"$1"
}

makefile() {
    start_from
    use_link_to_package
    mv own_table.c app.c
    mkdir headers
    echo '__device__ float times(float a, float b);' >headers/times.cuh
    cat >times.cu <<'SOURCE'
#include <string_view>
static_assert(std::string_view(TEXT) == "a;b #c $<0:d> ${e} `f`, [g \\", "a definition arrives as it was given");
__device__ float times(float a, float b) { return a * b + PLUS(0, 1); }
SOURCE
    sed -i -e '1i #include <times.cuh>' -e 's/\*= factor/= times(values[i], factor)/' scale.cu
    printf '%s\n' '#if defined(PLUS) != defined(__cplusplus)' '#error PLUS is for the sources alone' '#endif' >>kernels.def
    export TEXT='"a;b #c $<0:d> ${e} `f`, [g \\"'
    save Makefile
    sed -i 's/scale.cu/& times.cu RELOCATABLE -Iheaders "-DTEXT=$$TEXT" SOURCES_ONLY "-DPLUS(a,b)=a+b"/' Makefile

    passes make -n
    fails test -e table
    passes make -j2
    prints '3 5 7' ./app
    passes make
    [[ ! -s $log ]] || fail "a run with nothing to do is not silent"

    sed -i 's/a \* b/a + b/' times.cu
    passes make
    [[ $(<"$log") != *@(app.c|table.c|scale.)* ]] || fail "an edited kernel recompiles other files"
    prints '4 5 6' ./app
    touch kernels.def
    passes make
    says app.c
    [[ $(<"$log") != *.gpu.cu* ]] || fail "a change to the table recompiles sources whose rows are the same"

    # One object holds the table and its device link.
    read_flags cudakernels-runtime
    ar rcs libmine.a app.o table/mykernels.o
    passes "$CC" libmine.a "${flags[@]}" -o from_archive
    prints '4 5 6' ./from_archive
}

# The project's own static library holds the table.
one_archive() {
    needs_programs autoreconf automake libtoolize
    start_from
    use_link_to_package
    mv own_table.c mine.c
    save Makefile.am
    printf '%s\n' 'AC_INIT([mine], [1])' 'AM_INIT_AUTOMAKE([foreign])' AC_PROG_CC LT_INIT \
        'PKG_CHECK_MODULES([RUNTIME], [cudakernels-runtime])' 'AC_CONFIG_FILES([Makefile])' AC_OUTPUT >configure.ac
    passes autoreconf --install
    passes ./configure
    passes make
    read_flags cudakernels-runtime
    for library in "$PWD"/.libs/libmine.{a,so}; do
        passes "$CC" "$library" "${flags[@]}" "-Wl,-rpath,$PWD/.libs" -o app
        prints '2 4 6' ./app
    done

    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu)
target_sources(mykernels PRIVATE mine.c)
set_target_properties(mykernels PROPERTIES OUTPUT_NAME mine)
PROJECT
    passes cmake -B build "-DCMAKE_PREFIX_PATH=$PACKAGE"
    passes build
    passes "$CC" build/libmine.a "${flags[@]}" -o app
    prints '2 4 6' ./app
}

with_meson() {
    needs_programs meson ninja
    start_from meson
    passes meson setup build
    passes ninja -C build
    prints '2 4 6' build/own_table
    sed -i 's/\*=/+=/' scale.cu
    passes ninja -C build
    prints '3 4 5' build/own_table
}

"$1"
