# Makes a library <name>_table of `files` sources with ten kernels each. Kernel k adds k a x to y.
function(add_generated_table name files)
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(parameters "(int n, float a, const float *x, float *y)")
  set(rows "")
  set(sources "")
  foreach(file RANGE 1 ${files})
    math(EXPR last "${file} * 10")
    math(EXPR first "${last} - 9")
    set(kernels "")
    foreach(k RANGE ${first} ${last})
      string(APPEND rows "CUK_KERNEL(part${file}, add${k}, ${parameters})\n")
      string(APPEND kernels "static __global__ void add${k}${parameters} {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i] * ${k};
}
")
    endforeach()
    file(CONFIGURE OUTPUT "${dir}/part${file}.cu" CONTENT "${kernels}")
    list(APPEND sources "${dir}/part${file}.cu")
  endforeach()
  file(CONFIGURE OUTPUT "${dir}/kernels.def" CONTENT "${rows}")
  cudakernels_add_library(${name}_table TABLE "${dir}/kernels.def" GPU_SOURCES ${sources} PREFIX ${name}_)
endfunction()

add_generated_table(small 1)
add_generated_table(large 100)

add_benchmark(large_table SOURCES large_table.c LINK small_table large_table)

# The compiler's arguments for a C file that only includes the large header. The benchmark times that command.
set(includer "${CMAKE_CURRENT_BINARY_DIR}/includer")
file(CONFIGURE OUTPUT "${includer}.c" CONTENT "#include <large_table.h>\n")
file(GENERATE OUTPUT "${includer}.rsp" CONTENT
  "-O2 \"-I$<JOIN:$<TARGET_PROPERTY:large_table,INCLUDE_DIRECTORIES>,\" \"-I>\" -c \"${includer}.c\" -o \"${includer}.o\"\n")
target_compile_definitions(bench_large_table PRIVATE "COMPILER=\"${CMAKE_C_COMPILER}\"" "ARGUMENTS=\"@${includer}.rsp\"")
