#!/usr/bin/env bash
# Builds the code samples of the README and the guides, from the pages' own text. extract.py says which file gets what.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"
needs_programs python3
passes python3 -B "$SOURCE_DIR/tests/docs/extract.py"

# keep_rows NAME leaves only that kernel's row in the table.
keep_rows() {
    sed -i "/^CUK_KERNEL([a-z]*, $1,/!d" kernels.def
}

# The page offers find_package as well, which spares building the runtime again.
readme() {
    keep_rows saxpy
    sed 's/^add_subdirectory(libcudakernels)/find_package(cudakernels REQUIRED)/' README.cmake >CMakeLists.txt
    mv README.c main.c
    passes configure
    passes build
    prints 12 build/app
}

migration_makefile() {
    needs_programs make pkg-config
    keep_rows scale
    use_link_to_package
    sed 's/mykernels/kernels/; s/launch_saxpy.*/launch_scale(cuk_over(1, NULL), 1, 2.0f, y));/' README.c >main.c
    passes make -f migrating.make
    prints 20 ./app
}

# Everything that the fragments use and do not define.
write_context() {
    echo '__global__ void heartbeat() {}' >>vector.cu
    cp "$SOURCE_DIR/examples/denoise/filter.cu" .
    echo 'namespace stats { template <class T, int N> __global__ void sum(const T *, size_t, T *) {} }' >reduce.cu
    cat >blur.cu <<'END'
__constant__ float taps[9];
namespace filter { __device__ const int radius = 4; }
__global__ void blur(int width, int height, const float *in, float *out) {}
struct range { float low, high; };
__global__ void clamp(int n, range limits, float *values) {}
__global__ void prepare(int n, int step, float *x) {}
__device__ int i, n, t, lane, sum, s[64], tile[64], values[64];
#include "fragments.cu"
END
    cat >>kernels.def <<'END'
CUK_KERNEL(blur, blur, (int width, int height, const float *in, float *out))
CUK_KERNEL(blur, prepare, (int n, int step, float *x))
END
    cat >main.c <<'END'
#include <dlfcn.h>
#include <mykernels.h>
#include <pthread.h>
#include <stdio.h>

int n, steps, width, height, blocks;
size_t bytes;
float a, one, zero, *x, *y, *in, *out, *matrix, *values;
void *network;
cuk_stream stream;
cuk_batch batch;
void forward(void *network);

enum { cudaMemcpyDefault };
int cudaMemcpyAsync(void *, const void *, size_t, int, cuk_stream);
int cudaFree(void *);
pthread_t worker;

struct cublasContext *cublas;
enum { CUBLAS_OP_N };
int cublasSetStream(struct cublasContext *, cuk_stream);
int cublasSgemv(struct cublasContext *, int, int, int, const float *, const float *, int, const float *, int,
                const float *, float *, int);

#include "fragments.c"
END
}

fragments() {
    write_context
    project <<'END'
cudakernels_add_library(mykernels TABLE kernels.def SOURCES vector.cu reduce.cu blur.cu filter.cu scale.cu twice.cu)
add_library(fragments OBJECT main.c)
target_include_directories(fragments PRIVATE .)
target_compile_options(fragments PRIVATE -Wall -Wno-unused -Werror)
target_link_libraries(fragments PRIVATE mykernels)
END
    passes configure -DCMAKE_BUILD_TYPE=None
    passes build

    # These are only configured: their options are for particular processors, and tests/packages installs a table.
    cat building.cmake settings.cmake >CMakeLists.txt
    sed -i '1i cmake_minimum_required(VERSION 3.25)' CMakeLists.txt migrating.cmake
    passes configure
    if [[ -n ${CUDAToolkit_ROOT-} ]]; then
        mv migrating.cmake CMakeLists.txt
        passes configure
    fi
}

"$1"
