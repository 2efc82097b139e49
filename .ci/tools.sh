# Installs what the steps of .ci/run need. What does not come from apt goes in build-tools/.
# shellcheck shell=bash
. scripts/lib/packages.sh

tools=$PWD/build-tools
mkdir -p "$tools"

# one_at_a_time LOCK COMMAND... is for what steps that run side by side share.
one_at_a_time() {
    (
        flock 9
        "${@:2}" 9>&-
    ) 9>"$tools/$1.lock"
}

create_environment() {
    [[ -d $1/bin ]] && return
    command -v micromamba >/dev/null || {
        echo "This step needs micromamba, to install from conda-forge: ${*:2}" >&2
        return 1
    }
    echo "Installing with micromamba: ${*:2}"
    micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# from_conda_forge NAME PACKAGE... fills build-tools/NAME.
from_conda_forge() {
    one_at_a_time micromamba create_environment "$tools/$1" "${@:2}"
}

# install_cuda VERSION fills build-tools/cuda-VERSION with nvcc, the runtime, NVRTC and nvJitLink.
install_cuda() {
    from_conda_forge "cuda-$1" "cuda-version=$1" cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-nvrtc \
        "libnvjitlink=$1"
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
    one_at_a_time apt fetch_cmocka_source
    cmake -S "$tools/cmocka-source" -B "$prefix/build" -G Ninja --toolchain "$PWD/cmake/toolchains/$1.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DWITH_STATIC_LIB=ON -DWITH_EXAMPLES=OFF -Wno-dev >/dev/null
    cmake --build "$prefix/build" --target cmocka-static >/dev/null
    install -D "$tools/cmocka-source/include/cmocka.h" "$prefix/include/cmocka.h"
    install -D -t "$prefix/lib" "$prefix"/build/src/*cmocka-static.*
}

# A Wine of our own, which stays up between tests and neither offers downloads nor opens a debugger.
start_wine_for() {
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d'
    mkdir -p "$WINEPREFIX"
    wineserver --persistent </dev/null &>/dev/null || true # it fails if one is up already
    trap 'wineserver --kill' EXIT
    wine cmd /c exit </dev/null &>/dev/null
    "$@"
}

# with_wine COMMAND...
with_wine() {
    one_at_a_time wine start_wine_for "$@"
}
