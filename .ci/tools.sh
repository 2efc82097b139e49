# Installs what the steps of .ci/run need. What does not come from apt goes in build-tools/.
# shellcheck shell=bash
. scripts/lib/packages.sh

tools=$PWD/build-tools
mkdir -p "$tools"

# Steps run side by side, and neither apt nor micromamba can.
one_at_a_time() {
    (
        flock 9
        "$@" 9>&-
    ) 9>"$tools/install.lock"
}

from_apt() {
    one_at_a_time install_missing "$@"
}

# from_conda_forge NAME PACKAGE... fills build-tools/NAME.
from_conda_forge() {
    local prefix=$tools/$1
    shift
    [[ -d $prefix/bin ]] && return
    command -v micromamba >/dev/null || {
        echo "This step needs micromamba, to install from conda-forge: $*" >&2
        return 1
    }
    echo "Installing with micromamba: $*"
    one_at_a_time micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# install_cuda VERSION fills build-tools/cuda-VERSION with nvcc and the runtime.
install_cuda() {
    from_conda_forge "cuda-$1" "cuda-version=$1" cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static
}

# Unpacks the distribution's source of cmocka, with package lists of its own so that the system's stay as they are.
fetch_cmocka_source() {
    local dir=$tools/cmocka-source
    [[ -f $dir/CMakeLists.txt ]] && return
    mkdir -p "$dir/lists/partial"
    as_root apt-get -qq update
    apt-cache madison libcmocka-dev | awk '{ sub("/", " ", $6); print "deb-src", $5, $6 }' >"$dir/sources.list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$dir/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$dir/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o APT::Sandbox::User=root)
    "${apt[@]}" update
    (cd "$dir" && "${apt[@]}" source --download-only cmocka && tar -xf cmocka_*.orig.tar.xz --strip-components=1)
}

# cross_build_cmocka TOOLCHAIN fills build-tools/cmocka-TOOLCHAIN with a static cmocka.
cross_build_cmocka() {
    local prefix=$tools/cmocka-$1
    [[ -d $prefix/lib ]] && return
    one_at_a_time fetch_cmocka_source
    cmake -S "$tools/cmocka-source" -B "$prefix/build" -G Ninja --toolchain "$PWD/cmake/toolchains/$1.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DWITH_STATIC_LIB=ON -DWITH_EXAMPLES=OFF -Wno-dev >/dev/null
    cmake --build "$prefix/build" --target cmocka-static >/dev/null
    install -D "$tools/cmocka-source/include/cmocka.h" "$prefix/include/cmocka.h"
    install -D -t "$prefix/lib" "$prefix"/build/src/*cmocka-static.*
}

# A Wine of our own, which stays up between tests and neither offers downloads nor opens a debugger.
start_wine() {
    from_apt wine wine64
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d'
    mkdir -p "$WINEPREFIX"
    wineserver -p60 </dev/null &>/dev/null || true # it fails if one is up already
    one_at_a_time wine cmd /c exit </dev/null &>/dev/null
}
