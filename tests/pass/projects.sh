#!/usr/bin/env bash
# The compiler launcher. A source sees the headers and the macros that plain nvcc would show it.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

start_from find_package

# The project's own header wins over our stand-in, and that over a toolkit's, wherever the toolkit is named.
include_order() {
    mkdir -p own {listed,in_cpath}/crt
    echo '#define GAIN 10' >own/device_functions.h
    for toolkit in listed in_cpath; do
        echo '#error this is for nvcc' | tee $toolkit/{cuda_runtime.h,cuda_fp16.h} >$toolkit/crt/host_defines.h
        echo "#define FROM_$toolkit 1" >$toolkit/$toolkit.h
    done
    printf '#include <%s.h>\n' cuda_runtime cuda_fp16 device_functions listed in_cpath | cat - scale.cu >source.cu
    sed 's/\*= factor/& * GAIN + FROM_listed + FROM_in_cpath/' source.cu >scale.cu
    echo 'target_include_directories(mykernels PRIVATE listed own)' >>CMakeLists.txt
    passes configure
    CPATH=$PWD/in_cpath passes build
    prints '22 44 66' build/own_table
}

# -Werror holds for a source, and not for the headers in its table's folders.
quiet_headers() {
    mkdir 'my headers'
    echo '#include "inner.h"' >'my headers/outer.h'
    echo 'inline void inner() { int unused_in_header; }' >'my headers/inner.h'
    sed -i '1i #include <outer.h>' scale.cu
    cat >>CMakeLists.txt <<'PROJECT'
target_include_directories(mykernels PRIVATE . "my headers")
target_compile_options(mykernels PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Werror>")
PROJECT
    passes configure
    passes build
    echo 'void own() { int unused_in_source; }' >>scale.cu
    fails build
    says 'scale.cu:[0-9:]* error: unused variable .*unused_in_source'
}

# nvcc splits its own -D at commas. Then, on whichever back ends there are, nesting that would crash a compiler.
whole_definitions() {
    sed -i 's/values.i. \*= factor;/{ const float taps[] = {TAPS}; values[i] *= factor * taps[2] + sizeof TEXT; }/' scale.cu
    echo 'target_compile_definitions(mykernels PUBLIC "TAPS=1,2,3" "TEXT=\"a, b\"")' >>CMakeLists.txt
    passes configure
    passes build
    prints '11 22 33' build/own_table
    printf 'int deep = %s0%s;\n' "$(printf '(%.0s' {1..100000})" "$(printf ')%.0s' {1..100000})" >>scale.cu
    fails build
    says 'scale.cu:[0-9]+: error: brackets are nested more than 1000 deep'
}

# The stand-in prints what cl.exe does: the source's name, and then the headers.
echoed_names() {
    cat >cl <<'END'
#!/usr/bin/env bash
printf '%s\r\n' "$(basename "${!#}")"
for word; do
    [[ $word != -Fi* ]] || cp "${!#}" "${word#-Fi}"
    [[ $word != /showIncludes ]] || printf 'Note: including file: a.h\r\n'
done
END
    printf '%s\n' 'cpu_compiler cl' 'microsoft 1' 'gpu cuda' 'device ours' >manifest
    echo 'int unused;' >scale.cpu.cpp
    prints $'Note: including file: a.h\r' \
        "$BINARY_DIR/tests/pass/pass_program" compile manifest bash cl /showIncludes /Foscale.obj -c ./scale.cpu.cpp
}

"$1"
