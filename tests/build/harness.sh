# shellcheck shell=bash
# Sourced by the scripts of tests/build and tests/packages. Each works in a new folder outside the checkout, whose path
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

fails() {
    ! "$@" >"$log" 2>&1 || fail "this should not have worked: $*"
}

# says PATTERN looks in the last command's output, as one line, since CMake wraps its messages.
says() {
    [[ $(tr -s ' \n' ' ' <"$log") =~ $1 ]] || fail "the output lacks '$1'"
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
    cp -r "$SOURCE_DIR/tests/packages/common/." "$SOURCE_DIR/tests/packages/${1-common}/." .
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
