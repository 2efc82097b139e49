#!/usr/bin/env bash
# nvcc.sh CASE CMAKE [NVCC] configures the project on a machine whose nvcc is missing or unusable.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"
cmake=$2 nvcc=${3-}
mkdir "$work/bin"
PATH=$work/bin:$PATH
unset CUDACXX CUDAHOSTCXX

# program NAME makes a shell script of standard input, and puts it first on PATH.
program() {
    { echo '#!/bin/sh' && cat; } >"$work/bin/$1"
    chmod +x "$work/bin/$1"
}

configure() {
    "$cmake" -S "$SOURCE_DIR" -B build -DCUDAKERNELS_BUILD_TESTS=OFF "$@"
}

missing() {
    local hidden
    hidden="/usr/local/cuda/bin;${CUDA_PATH-}/bin;$(type -ap nvcc | sed 's|/nvcc$||' | tr '\n' ';' || true)"
    [[ ! -e /usr/bin/nvcc ]] || skip 'hiding /usr/bin would hide the other tools too'
    passes configure "-DCMAKE_IGNORE_PATH=$hidden"
    says 'CUDA OFF, HIP OFF, CPU ON'
    fails configure -DCUDAKERNELS_CUDA=ON
    says 'There is no nvcc'
    fails configure -DCUDAKERNELS_CUDA=OFF -DCUDAKERNELS_CPU=OFF
    says 'Every back end is off'
    fails configure -DCUDAKERNELS_CUDA=ON -DCUDAKERNELS_HIP=ON
    says 'one GPU back end'
    fails configure -DCUDAKERNELS_CUDA=OFF -DCUDAKERNELS_HIP_PLATFORM=intel
    says 'must be amd or nvidia'
    fails configure -DAPPLE=ON
    says 'does not support macOS'
}

broken() {
    program nvcc <<<'echo "cicc: not found" >&2; exit 127'
    fails configure -DCMAKE_CUDA_COMPILER="$work/bin/nvcc"
    says 'cicc: not found'
    says '-DCUDAKERNELS_CUDA=OFF'
    passes configure -DCUDAKERNELS_CUDA=OFF
    says 'CUDA OFF, HIP OFF, CPU ON'

    program nvcc <<<'exec c++ -E -x c++ -D__CUDACC_VER_MAJOR__=11 probe.cu'
    fails configure -DCUDAKERNELS_CUDA=ON
    says 'needs nvcc from CUDA 12\.0 or later'
}

new_gcc() {
    local real
    real=$(type -p g++)
    # To nvcc, and to nobody else, gcc is version 99. The real one goes by the name g++-20.
    program gcc <<END
case "\$*" in *-D__NVCC__*) set -- "\$@" -U__GNUC__ -D__GNUC__=99 ;; esac
exec "$(type -p gcc)" "\$@"
END
    program g++-20 <<<"exec \"$real\" \"\$@\""
    passes configure -DCMAKE_C_COMPILER="$work/bin/gcc" -DCMAKE_CUDA_COMPILER="$nvcc" -DCMAKE_CUDA_ARCHITECTURES=90-real \
        -DCUDAKERNELS_CPU=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    says 'CUDA ON'
    passes grep "\"command\": .*$work/bin/gcc.*/table\.c" build/compile_commands.json
    passes grep "\"command\": .*-ccbin=.*$work/bin/g++-20.*/vector\.gpu\.cu" build/compile_commands.json
}

"$1"
