#!/usr/bin/env bash
# What the sanitizers, valgrind and gdb say of kernels, in a project that is built as docs/mistakes.md says.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"
export CUDAKERNELS_CPU_THREADS=2
here=$SOURCE_DIR/tests/cpu

needs() {
    "$@" >/dev/null || skip "this fails here: $*"
}

# debug_build FLAGS TARGET... builds `planted` or `correct`. The runtime comes from the package, without these flags.
debug_build() {
    echo 'int main(void) { return 0; }' >empty.c
    # shellcheck disable=SC2086
    needs "$CC" $1 empty.c -o empty
    needs ./empty
    project <<'END'
set(here "$ENV{SOURCE_DIR}/tests/cpu")
cudakernels_add_library(planted_kernels TABLE "${here}/planted/planted.def" SOURCES "${here}/planted/planted.cu")
add_executable(planted "${here}/planted/main.c")
target_link_libraries(planted PRIVATE planted_kernels)

file(GLOB kernels "${here}/correct/*.cu")
file(GLOB tests "${here}/correct/*.c")
cudakernels_add_library(correct_kernels TABLE "${here}/correct/correct.def" SOURCES ${kernels})
add_executable(correct ${tests} "${here}/../support/support.c" "${here}/../support/fixtures.c")
target_include_directories(correct PRIVATE "${here}/../support" "$ENV{CMOCKA_INCLUDE_DIR}")
target_link_libraries(correct PRIVATE correct_kernels "$ENV{CMOCKA_LIBRARY}")
END
    passes configure -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_C_FLAGS=$1" "-DCMAKE_CXX_FLAGS=$1"
    passes build "${@:2}"
}

# place COMMENT prints planted.cu:LINE.
place() {
    echo "planted.cu:$(grep -n "// $1" "$here/planted/planted.cu" | cut -d: -f1)"
}

# blames KERNEL ERROR COMMENT: the innermost frame is the line with that comment.
blames() {
    fails build/planted "$1"
    says "AddressSanitizer: $2 .* #0 0x[0-9a-f]+ in $1[^#]*$(place "$3")[: ]"
}

address() {
    debug_build -fsanitize=address,bounds planted correct
    blames scale heap-buffer-overflow 'past the allocation'
    says '0 bytes (to the right of|after) 400-byte region'
    blames pad_dynamic use-after-poison 'past dynamic'
    blames look_up stack-buffer-overflow 'past a local'
    blames pad_static use-after-poison 'past static'
    says "$(place 'past static'):[0-9]+: runtime error: index 64 out of bounds"
    passes build/correct
    ! grep -q 'runtime error' "$log" || fail "the bounds check objects to a correct kernel"
}

thread() {
    debug_build -fsanitize=thread planted correct
    fails build/planted difference
    says 'ThreadSanitizer: data race'
    says "[Rr]ead of size 4 [^#]*#0 difference[^#]*$(place 'the read')[: ]"
    says "[Ww]rite of size 4 [^#]*#0 difference[^#]*$(place 'the write')[: ]"
    fails build/planted in_lockstep
    says "data race .* #0 in_lockstep[^#]*$(place 'with no __syncwarp')[: ]"
    passes build/correct
}

valgrind() {
    needs_programs valgrind
    debug_build '' planted
    local memcheck=(command valgrind --quiet --error-exitcode=1 --leak-check=full)
    fails "${memcheck[@]}" build/planted scale
    says "Invalid read of size 4 [^(]*scale\(int, int\*\) \($(place 'past the allocation')\)"
    passes "${memcheck[@]}" build/planted reverse
    # This build's, which switches inline if it is optimised.
    CUDAKERNELS_BACKEND=cpu passes "${memcheck[@]}" "$BINARY_DIR/tests/cpu/correct/cpu_correct"
}

gdb() {
    needs_programs gdb
    debug_build '' planted
    needs command gdb -nx -batch -ex run -ex 'quit $_exitcode' ./empty
    local chosen='blockIdx.x == 1 && threadIdx.x == 5'
    CUDAKERNELS_CPU_THREADS=1 passes command gdb -nx -batch -ex "break $(place 'the barrier') if $chosen" -ex run \
        -ex 'print i' -ex 'print mirror' -ex 'print tile[5]' -ex backtrace \
        -ex next -ex 'print threadIdx' -ex 'print tile[35]' -ex 'print tile[mirror]' --args build/planted reverse
    says "Breakpoint 1[.0-9]*, reverse \(n=100, .*[$]1 = 69 [$]2 = 58 [$]3 = 69 #0 reverse "
    says 'after the barrier [$]4 = \{x = 5, y = 0, z = 0\} [$]5 = 99 [$]6 = 0'
}

"$1"
