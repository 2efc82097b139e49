# Programs to copy; README.md lists them, and tests/examples runs them.
set(CMAKE_C_STANDARD 11)
if(UNIX)
  set(math m)
endif()

function(add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK} cudakernels::cudakernels ${math})
  _cuk_enable_warnings(${name})
endfunction()

add_example(minimal SOURCES minimal.c)
add_example(heat SOURCES heat/heat.c heat/plate.c)

cudakernels_add_library(solver_kernels TABLE conjugate_gradients/kernels.def SOURCES conjugate_gradients/solver.cu)
add_example(conjugate_gradients SOURCES conjugate_gradients/main.c LINK solver_kernels)

cudakernels_add_library(denoise_kernels TABLE denoise/kernels.def SOURCES denoise/filter.cu)
add_example(denoise SOURCES denoise/main.c LINK denoise_kernels)

add_subdirectory(own_table)

if(_CUK_GPU STREQUAL "cuda" AND TARGET CUDA::cublas)
  add_example(with_cublas SOURCES with_cublas.c LINK CUDA::cublas)
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  cudakernels_add_library(python_kernels SHARED TABLE python/kernels.def SOURCES python/ramp.cu)

  find_package(MPI QUIET COMPONENTS C)
  if(MPI_FOUND)
    add_example(heat_mpi SOURCES heat/heat_mpi.c heat/plate.c LINK MPI::MPI_C)
  endif()
endif()
