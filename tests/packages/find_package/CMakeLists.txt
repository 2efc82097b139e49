cmake_minimum_required(VERSION 3.25)
project(app C)
find_package(cudakernels 1.0 REQUIRED)

cudakernels_add_library(mykernels TABLE kernels.def SOURCES scale.cu)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels)

add_executable(stock_table stock_table.c)
target_link_libraries(stock_table PRIVATE cudakernels::cudakernels)
