#!/usr/bin/env bash
# cudakernels-table, by itself and from Meson.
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

    passes table
    cp "$log" output
    fails grep -E 'Building|again' output

    CXXFLAGS=-DEXTRA=10 passes table
    says 'again, because these have changed: CXXFLAGS --'
    gives '12 24 36'

    # Another compiler under the same name.
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$CXX" >compiler
    chmod +x compiler
    export CXX=$PWD/compiler
    passes table -U NDEBUG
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
    start_from makefile
    fails cudakernels-table . mykernels TABLE kernels.def SOURCES scale.cu
    says 'would overwrite its Makefile'
    passes cmp Makefile "$SOURCE_DIR/tests/packages/makefile/Makefile"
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
