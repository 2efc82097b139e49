#!/usr/bin/env bash
# What is wrong does not build, and the first error says where and why.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

start_from find_package

# refuses TARGET ROW [PATTERN] makes ROW the table's second line. The build notices by itself.
refuses() {
    printf '%s\n' "$good_row" "$2" >kernels.def
    fails build "$1"
    first_error 'kernels\.def[:(]2[:)]' "${3-}"
}

prepare_rows() {
    good_row=$(<kernels.def)
    cat >>scale.cu <<'SOURCE'
struct owner { int *data; __host__ __device__ ~owner() {} };
__global__ void consume(owner) {}
struct plain { int value; };
__global__ void consume_plain(plain) {}
__global__ void clear(float *values, size_t n) {}
template <class... Values> __global__ void any(Values...) {}
__constant__ float taps[9];
SOURCE
    echo 'struct owner { int *data; };' >types.h
    sed -i 's/scale.cu/& HEADERS types.h/' CMakeLists.txt
    passes configure
}

wrong_rows() {
    prepare_rows
    refuses mykernels 'CUK_KERNEL(scale, clear, (float *values, int n))' static_cast
    refuses mykernels 'CUK_KERNEL(scale, clear, (const float *values, size_t n))' static_cast
    refuses mykernels 'CUK_KERNEL(scale, clean, (float *values, size_t n))' clean
    refuses mykernels 'CUK_KERNEL(scael, clear, (float *values, size_t n))' 'scael, which is the stem of no file'
    refuses own_table 'CUK_KERNEL_AS(scale, scale, (clear), (float *values, size_t n))' 'two .*rows have the name scale'
    refuses mykernels 'CUK_KERNEL(scale, clear, float *values, size_t n)' 'lacks inner parentheses'
    refuses mykernels 'CUK_KERNEL(scale, clear, float *values)' 'lacks inner parentheses'
    refuses mykernels 'CUK_KERNEL_AS(scale, wipe, clear, (float *values, size_t n))' 'lacks inner parentheses'
    refuses mykernels 'CUK_KERNEL(scale, clear, (float *values, size_t n,))' 'trailing comma'
    refuses mykernels 'CUK_KERNEL(scale, clear, (float *values, size_t n),)' 'trailing comma'
    refuses mykernels 'CUK_KERNEL(scale, clear, (float *values, size_t n)),' 'trailing comma'
    refuses mykernels 'CUK_KERNEL(scale, clear, (float *values, size_t n = 1))' 'default argument'
    refuses mykernels 'CUK_KERNEL(scale, clear, (float *values, std::size_t n))' 'C cannot spell'
    refuses mykernels $'CUK_KERNEL(scale, clear,\xc2\xa0(float *values, size_t n))' 'no-break space'
    refuses mykernels 'CUK_KERNEL(clear, (float *values, size_t n))' 'a stem and a name'
    refuses mykernels 'CUK_KERNEL(scale, consume_plain, (struct plain data))' 'unknown type .struct plain.*HEADERS'
    refuses mykernels 'CUK_KERNEL(scale, any, (plain a, real *b, plain c))' 'unknown types .plain., .real. in.*HEADERS'
    [[ $(grep -c HEADERS "$log") == 1 && $(<"$log") != *Building* ]] || fail "unknown types need one early message"
    refuses mykernels 'CUK_KERNEL(scale, consume, (struct owner data))' 'not trivially copyable'
    refuses mykernels "CUK_KERNEL(scale, any, ($(printf 'int p%d, ' {1..64})int last))" 'more than 64'
    refuses mykernels 'CUK_VARIABLE(scale, taps, float[8])' static_cast
    refuses mykernels 'CUK_VARIABLE(scale, tap, float[9])' tap
    refuses_swapped_names
    # A row's own choice of other names is no mistake.
    sed -i '2s/(int width, int height)/(int rows, int width)/' kernels.def
    passes build mykernels
}

# nvcc is slow to start, so it gets the rows together.
wrong_rows_for_nvcc() {
    prepare_rows
    refuses_swapped_names
    printf '%s\n' '__managed__ int total;' 'void on_host(int *) {}' '__device__ void on_device(int *) {}' 'int host_taps[9];' >>scale.cu
    printf '%s\n' 'CUK_KERNEL(scale, clear, (float *values, int n))' 'CUK_VARIABLE(scale, taps, double[9])' \
        'CUK_VARIABLE(scale, total, int)' 'CUK_KERNEL(scale, on_host, (int *out))' \
        'CUK_KERNEL(scale, on_device, (int *out))' >kernels.def
    fails build mykernels
    for error in '1.: error' '2.: error' '3.: error.*constant' '4.: error.*host function' '5.: error.*__device__ f'; do
        grep -q "kernels.def.$error" "$log" || fail "there is no error '$error'"
    done
    refuses mykernels 'CUK_VARIABLE(scale, host_taps, int[9])' 'host variable'
}

refuses_swapped_names() {
    # The check reads the source without the C library at first.
    printf '%s\n' '#ifndef M_PI' '#error' '#endif' '__global__ void shape(int height, int width) {}' >>scale.cu
    refuses mykernels 'CUK_KERNEL(scale, shape, (int width, int height))' 'width.*height|height.*width'
}

# A shared table hears of a caller's macro too, and forgets it with the caller. Its header needs no linking.
caller_of_shared_table() {
    printf '%s\n' '#ifndef real' '#define real float' '#endif' >types.h
    sed -i 's/float factor/real factor/' kernels.def
    sed -i '1i #define real float' scale.cu
    echo '#include <mykernels.h>' >plugin.c
    cat - plugin.c >host.c <<'SOURCE'
#include <dlfcn.h>
int main(int count, char **words) { return dlclose(dlopen(words[count - 1], RTLD_NOW)); }
SOURCE
    sed -e '1a #include <dlfcn.h>' -e 's/int main(void) {/& dlclose(dlopen("build\/libplugin.so", RTLD_NOW));/' own_table.c >unloads.c
    project <<'PROJECT'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu HEADERS types.h SHARED)
add_executable(own_table own_table.c)
add_executable(unloads unloads.c)
add_library(plugin MODULE plugin.c)
foreach(caller IN ITEMS own_table unloads plugin)
  target_link_libraries(${caller} PRIVATE mykernels ${CMAKE_DL_LIBS})
endforeach()
target_compile_definitions(own_table PRIVATE real=double)
target_compile_definitions(plugin PRIVATE real=double)
PROJECT
    passes configure
    passes build
    fails build/own_table
    says 'parameter .factor.* has size 8 and alignment 8 in .*own_table.c, but size 4'
    CUDAKERNELS_CHECK=1 prints '2 4 6' build/unloads
    passes "$CC" host.c -Ibuild/mykernels.cudakernels/include "-I$PACKAGE/include" -ldl -o host
    passes ./host build/libplugin.so
}

refuses_call() {
    printf '%s\n' '#include <cudakernels.h>' "cuk_status call(cuk_config config, float *x, double *d) { return $1; }" >call.c
    fails "$CC" -Werror -fsyntax-only "-I$PACKAGE/include" call.c
    first_error 'call\.c:2:' "$2"
}

wrong_calls() {
    refuses_call 'launch_saxpy(config, 1, 2, x)' 'too few arguments'
    refuses_call 'launch_saxpy(config, 1, 2, x, x, x)' 'too many arguments'
    refuses_call 'launch_saxpy(config, 1, 2, x, d)' 'incompatible pointer'
    refuses_call 'launch_saxpy(config, 1, x, 2, x)' 'incompatible'
    refuses_call 'invoke_kernel(KERNEL_saxpi, CUK_DIM(1), CUK_DIM(1), 0, NULL, NULL)' 'KERNEL_saxpi'
}

refuses_arguments() {
    project <<<"$1"
    fails configure
    says "$2"
}

wrong_arguments() {
    local call='cudakernels_add_library(k TABLE kernels.def SOURCES scale.cu'
    mkdir other
    touch other/scale.cu a-b.cu a_b.cu
    iconv -t UTF-16 kernels.def >wide.def
    refuses_arguments "$call other/scale.cu)" 'scale.cu and .*other/scale.cu both have the stem scale'
    refuses_arguments "$call a-b.cu GPU_SOURCES a_b.cu)" 'both have the stem a_b'
    refuses_arguments "$call absent.cu)" 'SOURCES names .*absent.cu, which is not a file'
    refuses_arguments "$call \$<1:other.cu>)" 'SOURCES takes no generator expression'
    refuses_arguments "$call PREFIX 2d)" "PREFIX '2d' is not"
    refuses_arguments 'cudakernels_add_library(k TABLE kernels.def SOURCE scale.cu)' "unknown argument 'SOURCE"
    refuses_arguments 'cudakernels_add_library(math TABLE kernels.def SOURCES scale.cu)' "hide the system's <math.h>"
    refuses_arguments 'cudakernels_add_library(k SOURCES scale.cu)' 'TABLE is missing'
    refuses_arguments 'cudakernels_add_library(k TABLE kernels.def)' 'SOURCES is missing'
    refuses_arguments 'cudakernels_add_library(k TABLE wide.def SOURCES scale.cu)' 'Save it as UTF-8'
    mkdir ab:c
    cp scale.cu ab:c
    [[ $CMAKE_GENERATOR != *Makefiles ]] || refuses_arguments "$call HEADERS ab:c/scale.cu)" "make cannot take the ':'"
    refuses_arguments "$(printf '%s\n' 'function(wrapper)' "$call)" 'endfunction()' 'wrapper()')" cudakernels_enable_languages
}

call_between_sources() {
    echo '__device__ int lane() { return threadIdx.x; }' >callee.cu
    sed -i -e '1i __device__ int lane();' -e 's/\*= factor/& + lane()/' scale.cu
    project <<<'cudakernels_add_library(k TABLE kernels.def SOURCES scale.cu callee.cu)'
    passes configure
    fails build
    says 'error: the source scale uses .*lane.*, which is in the source callee.* RELOCATABLE'

    # A row's loop would not set that source's threadIdx either.
    start_from
    mv scale.cu callee.cu
    echo '__global__ void scale(int, float, float *);' >scale.cu
    fails build
    says 'error: the source scale uses .*scale.*, which is in the source callee.* RELOCATABLE'

    # Nothing tells this comparison from a template's arguments, and the kernel must not go without its stub.
    start_from
    echo 'enum { A = 1 }; template <bool B = A<2, int C = 0> __global__ void unread() {}' >callee.cu
    fails build
    says 'callee.cu:1: error: .*parentheses'

    # With no GPU back end, there is nowhere else for a row to run.
    start_from
    echo '#include <no_such_library.h>' >callee.cu
    fails build
    says 'no_such_library.h.*If the kernels of callee need a GPU, list it under GPU_SOURCES'
}

"$1"
