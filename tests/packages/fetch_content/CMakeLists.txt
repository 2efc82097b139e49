cmake_minimum_required(VERSION 3.25)
project(app C)

include(FetchContent)
FetchContent_Declare(cudakernels GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
FetchContent_MakeAvailable(cudakernels)

# This folder never has a language but C.
add_subdirectory(kernels)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels)
