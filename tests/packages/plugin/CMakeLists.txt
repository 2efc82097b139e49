cmake_minimum_required(VERSION 3.25)
project(app C)
find_package(cudakernels REQUIRED)

cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu SHARED)

add_executable(host host.c)
target_link_libraries(host PRIVATE cudakernels::cudakernels cudakernels::shared_runtime ${CMAKE_DL_LIBS})
