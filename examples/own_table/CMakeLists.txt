# A whole project: copy this folder, then cmake -B build -DCMAKE_PREFIX_PATH=<where cudakernels is installed>.
cmake_minimum_required(VERSION 3.25)
project(own_table C)

if(NOT COMMAND cudakernels_add_library)
  find_package(cudakernels REQUIRED)
endif()

cudakernels_add_library(curve_kernels TABLE kernels.def SOURCES curve.cu HEADERS range.h)

add_executable(own_table main.c)
target_link_libraries(own_table PRIVATE curve_kernels)
