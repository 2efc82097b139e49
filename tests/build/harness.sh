# shellcheck shell=bash
# Sourced by the scripts that build other projects. Each works in a new folder outside the checkout, whose path
# has a space, and runs the function that its argument names. add_script_test sets the variables in capitals.
set -euo pipefail
export LC_ALL=C
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/my project"
cd "$work/my project"
log=$work/log

fail() {
    cat "$log"
    echo "FAILED: $1"
    exit 1
}

passes() {
    "$@" >"$log" 2>&1 || fail "$*"
}

# A missing command, or a file that grep cannot read, is not the failure that a test means.
fails() {
    local status=0
    "$@" >"$log" 2>&1 || status=$?
    ((status != 0)) || fail "this should not have worked: $*"
    [[ $status != 12[67] && $1$status != grep2 ]] || fail "this did not run: $*"
}

skip() {
    echo "not run: $1"
    exit 77
}

# needs_programs PROGRAM... skips the test if one is not installed.
needs_programs() {
    local program
    for program; do
        type -P "$program" >/dev/null || skip "there is no $program"
    done
}

# needs_cublas skips the test if there is no cuBLAS. Else it sets CUDA_PATH, and lets the loader find the library.
needs_cublas() {
    [[ -n ${CUDAToolkit_ROOT-} && -e $CUDAToolkit_ROOT/include/cublas_v2.h ]] || skip 'there is no cuBLAS'
    export CUDA_PATH=$CUDAToolkit_ROOT LD_LIBRARY_PATH=$CUDAToolkit_ROOT/lib64${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# says PATTERN looks in the last command's output, as one line, since CMake wraps its messages.
says() {
    [[ $(tr -s ' \n' ' ' <"$log") =~ $1 ]] || fail "the output lacks '$1'"
}

# first_error PLACE [PATTERN]
first_error() {
    local line
    line=$(grep -m 1 -E '\berror\b.*:|: error' "$log") || fail "there is no compiler error"
    [[ $line =~ $1 && $line =~ ${2-} ]] || fail "the first error is not '${2-}' at $1"
}

# prints TEXT COMMAND... runs it on the back end that it would choose, and on the CPU.
prints() {
    local backend output
    for backend in auto cpu; do
        output=$(CUDAKERNELS_BACKEND=$backend "${@:2}" 2>"$log" | tee -a "$log") && [[ $output == "$1" ]] ||
            fail "${*:2} did not print '$1' with the back end $backend"
    done
}

# start_from [PROJECT] copies in the common sources of tests/packages, and one of its projects.
start_from() {
    cp -r "$SOURCE_DIR/tests/packages/common/." ${1:+"$SOURCE_DIR/tests/packages/$1/."} .
}

# use_pkg_config lets pkg-config, and the shell, find the package.
use_pkg_config() {
    PKG_CONFIG_PATH=$(echo "$PACKAGE"/lib*/pkgconfig)
    export PKG_CONFIG_PATH PATH=$PACKAGE/bin:$PATH
}

# make would split the package's path at its space.
use_link_to_package() {
    ln -s "$PACKAGE" "$work/package"
    PACKAGE=$work/package use_pkg_config
}

# read_flags MODULE fills the array `flags`. There is no -r, since pkg-config writes a space in a path as "\ ".
read_flags() {
    use_pkg_config
    # shellcheck disable=SC2034,SC2162
    read -a flags <<<"$(pkg-config --cflags --libs "$1")"
}

# project writes a CMakeLists.txt, in C alone, that ends with standard input.
project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(app C)' 'find_package(cudakernels REQUIRED)' >CMakeLists.txt
    cat >>CMakeLists.txt
}

configure() {
    cmake -S . -B build "-DCMAKE_PREFIX_PATH=$PACKAGE" "$@"
}

build() {
    cmake --build build ${1:+--target} "$@"
}
