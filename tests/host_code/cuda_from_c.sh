#!/usr/bin/env bash
# A C project that calls CUDA's runtime, against a package for the CPU alone.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

write_project() {
    cat >twice.cu <<'SOURCE'
__global__ void twice(int *value) { *value *= 2; }
extern "C" void twice_on_device(int *value) { twice<<<1, 1>>>(value); }
SOURCE
    touch kernels.def
    cat >main.c <<'SOURCE'
#include <cuda_runtime.h>
#include <stdio.h>
void twice_on_device(int *value);
int main(void) {
    int value = 21, *device;
    if (cudaMalloc((void **)&device, sizeof value)) /* the leak */
        return 1;
    cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
    twice_on_device(device);
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    return printf("%d\n", value) < 0;
}
SOURCE
    mkdir own
    echo 'extern int our_own_header;' >own/cuda.h
    printf '%s\n' '#include <cuda.h>' 'int *proof = &our_own_header, our_own_header;' >own.c
    project <<'CMAKE'
cudakernels_add_library(wrappers TABLE kernels.def SOURCES twice.cu)
add_executable(app main.c own.c)
target_include_directories(app PRIVATE own)
target_link_libraries(app PRIVATE wrappers)
CMAKE
    passes configure
    passes build
}

with_our_headers() {
    local flags module compiler
    write_project
    prints 42 build/app
    for module in cudakernels-shared-runtime cudakernels-runtime; do
        read_flags $module
        passes "$CC" -std=c99 -g main.c own.c build/libwrappers.a "${flags[@]}" -Iown -o app
        LD_LIBRARY_PATH=$(echo "$PACKAGE"/lib*) prints 42 ./app
    done
    CUDAKERNELS_CHECK=1 passes ./app
    # shellcheck disable=SC2046
    passes addr2line -i -e app $(grep -o '0x[0-9a-f]*' "$log")
    says "main.c:$(grep -n 'the leak' main.c | cut -d: -f1)"

    printf '%s\n' '#include <cuda_runtime.h>' 'static int apply(cudaError_t (*call)(void *)) { return call(0); }' \
        'int release(void) { return apply(cudaFree); }' >indirect.c
    passes "$CC" -O1 -c indirect.c "${flags[@]:0:2}"

    # Each header stands alone. cuRAND's device API is for sources.
    (cd "$PACKAGE/share/cudakernels/device/cpu/no_toolkit" && ls -- *.h */*.h) | grep -v curand_kernel |
        while read -r header; do printf '#include <%s>\nint value;\n' "$header" >"header_${header//[\/.]/_}.c"; done
    for compiler in "$CC -xc -std=c99" "$CXX -xc++ -std=c++11"; do
        read -ra compiler <<<"$compiler"
        passes "${compiler[@]}" -Wall -Wextra -Wpedantic -Wconversion -Wundef -Werror -fsyntax-only header_*.c \
            "${flags[@]:0:2}"
    done
}

with_the_toolkit() {
    [[ -n ${CUDAToolkit_ROOT-} ]] || skip 'there is no toolkit'
    local flags toolkit=-I$CUDAToolkit_ROOT/include
    export LIBRARY_PATH=$CUDAToolkit_ROOT/lib64:$CUDAToolkit_ROOT/lib
    export LD_LIBRARY_PATH=$LIBRARY_PATH
    write_project
    read_flags cudakernels-runtime
    link() { "$CC" main.c build/libwrappers.a "$@" "${flags[@]}" -o app; }

    # Its headers, with our runtime.
    passes link "$toolkit"
    prints 42 ./app
    passes link "$toolkit" -DCUDA_API_PER_THREAD_DEFAULT_STREAM
    prints 42 ./app
    printf '%s\n' '#include <cuda_runtime.h>' \
        'int ask(struct cudaDeviceProp *to) { return cudaGetDeviceProperties(to, 0); }' >properties.c
    fails link "$toolkit" properties.c
    says 'undefined .*cudaGetDeviceProperties'

    # Each row declares its call as the toolkit does, except the two that differ between toolkits.
    {
        printf '%s\n' '#include <cuda_runtime.h>' '#define CUK__OR(value)' \
            '#define CUK__FUNCTION(Type, name, parameters, arguments) Type name parameters;' \
            '#define CUK__CALL(name, parameters, ...) cudaError_t name parameters;'
        grep -vF -e ', ...)' -e CUK__LACKS "$SOURCE_DIR/device/cpu/include/cuk_cpu/runtime/calls.def"
    } >rows.c
    passes "$CC" "$toolkit" -fsyntax-only rows.c

    # Our headers, with its runtime left on the link line.
    for runtime in -lcudart_static -lcudart; do
        passes link -Wl,--no-as-needed $runtime
        prints 42 ./app
    done

    # Its headers and its runtime would be a mixture.
    fails link "$toolkit" -lcudart_static
    says '(multiple definition|duplicate symbol).*cudaMalloc'
    passes link "$toolkit" -lcudart
    fails ./app
    says 'cudaMalloc: this program has two CUDA runtimes'
}

"$1"
