cmake_minimum_required(VERSION 3.25)
project(app C)

# These reach libcudakernels' own files too.
add_compile_options(-std=c99 -pedantic -Wall -Wconversion -Werror)
include_directories(headers)
set(CMAKE_UNITY_BUILD ON)

include(FetchContent)
FetchContent_Declare(cudakernels GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
FetchContent_MakeAvailable(cudakernels)

# This folder never has a language but C.
add_subdirectory(kernels)
add_executable(own_table own_table.c)
target_link_libraries(own_table PRIVATE mykernels)
